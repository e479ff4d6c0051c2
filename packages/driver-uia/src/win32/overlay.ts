/** Paint above all windows: plain windows of one colour, which input passes through. */
import type { Rect } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { addressOf, dwmapi, gdi32, kernel32, user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { succeeded } from './handle.js';

/** How the name of each overlay's class starts. */
export const OVERLAY_CLASS = 'PaneproofOverlay';

/** Only a layered window lets another thread's clicks through. */
const STYLE = C.WS_EX_LAYERED | C.WS_EX_TRANSPARENT | C.WS_EX_TOPMOST | C.WS_EX_TOOLWINDOW | C.WS_EX_NOACTIVATE;
const OPAQUE = 0xff;
const COLOUR_BYTES = 3;
/** A window that takes no messages holds up every program that sends one to all windows. */
const PUMP_INTERVAL = 15;

const classNames = new Map<number, Buffer>();
const shown = new Set<number>();
let pump: NodeJS.Timeout | undefined;

/** The class's background is all that an overlay draws, so each colour has a class. */
function classFor(colour: number): Buffer {
  const known = classNames.get(colour);
  if (known) return known;
  const name = Buffer.from(`${OVERLAY_CLASS}${colour}\0`, 'utf16le');
  // Windows has red in the lowest byte.
  const bytes = Buffer.alloc(COLOUR_BYTES);
  bytes.writeUIntBE(colour, 0, COLOUR_BYTES);
  const description = new Struct('WNDCLASSW', {
    lpfnWndProc: kernel32.GetProcAddress(kernel32.GetModuleHandleW('user32.dll'), Buffer.from('DefWindowProcW\0')),
    hInstance: kernel32.GetModuleHandleW(0),
    hbrBackground: gdi32.CreateSolidBrush(bytes.readUIntLE(0, COLOUR_BYTES)),
    lpszClassName: addressOf(name),
  });
  succeeded('RegisterClass', user32.RegisterClassW(description.bytes));
  classNames.set(colour, name);
  return name;
}

function takeMessages(): void {
  const message = new Struct('MSG');
  while (user32.PeekMessageW(message.bytes, 0, 0, 0, C.PM_REMOVE)) user32.DispatchMessageW(message.bytes);
}

/** A window for each area: Wine draws a single window that is cut to shape with its narrow parts out of place. */
export function showOverlay(areas: readonly Rect[], colour: number): number[] {
  const [name, module] = [classFor(colour), kernel32.GetModuleHandleW(0)];
  const windows: number[] = [];
  try {
    for (const { x, y, width, height } of areas) {
      const hwnd = user32.CreateWindowExW(STYLE, name, '', C.WS_POPUP, x, y, width, height, 0, 0, module, 0);
      windows.push(succeeded('CreateWindowEx', hwnd));
      shown.add(hwnd);
      user32.SetLayeredWindowAttributes(hwnd, 0, OPAQUE, C.LWA_ALPHA);
      user32.ShowWindow(hwnd, C.SW_SHOWNOACTIVATE);
      user32.UpdateWindow(hwnd);
    }
  } catch (error) {
    hideOverlay(windows);
    throw error;
  }
  pump ??= setInterval(takeMessages, PUMP_INTERVAL);
  takeMessages();
  dwmapi.DwmFlush();
  return windows;
}

export function hideOverlay(windows: readonly number[]): void {
  for (const hwnd of windows) if (shown.delete(hwnd)) user32.DestroyWindow(hwnd);
  takeMessages();
  dwmapi.DwmFlush();
  if (shown.size > 0) return;
  clearInterval(pump);
  pump = undefined;
}
