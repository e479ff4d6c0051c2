import { PaneproofError, type Rect, type WindowCommand } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { WM_SYSCOMMAND } from '../bindings/messages.js';
import { user32 } from '../native/ffi.js';
import { rectOf } from './hwnd.js';
import { mouseEvent, sendInput } from './send-input.js';
import { frameOf } from './window-list.js';

/** Only posts the request, so a frozen app cannot hold the caller. */
export function controlWindow(hwnd: number, command: WindowCommand): void {
  if (!user32.IsWindow(hwnd)) throw new PaneproofError('STALE_REF', 'the window has closed');
  if (command.type === 'activate') activate(hwnd);
  else if (command.type === 'minimize') user32.ShowWindowAsync(hwnd, C.SW_SHOWMINNOACTIVE);
  else if (command.type === 'maximize') user32.ShowWindowAsync(hwnd, C.SW_MAXIMIZE);
  else if (command.type === 'restore') user32.ShowWindowAsync(hwnd, C.SW_SHOWNOACTIVATE);
  else if (command.type === 'move') place(hwnd, { x: command.x, y: command.y }, C.SWP_NOSIZE);
  else if (command.type === 'resize') place(hwnd, { width: command.width, height: command.height }, C.SWP_NOMOVE);
  else user32.PostMessageW(hwnd, WM_SYSCOMMAND, C.SC_CLOSE, 0);
}

/** Gives the visible frame this position or size. Windows wants them with the invisible borders. */
function place(hwnd: number, change: Partial<Rect>, keep: number): void {
  const [frame, outer] = [frameOf(hwnd), rectOf(hwnd)];
  const wanted = { ...frame, ...change };
  const to = (side: keyof Rect): number => wanted[side] + outer[side] - frame[side];
  const flags = keep | C.SWP_NOZORDER | C.SWP_NOACTIVATE | C.SWP_ASYNCWINDOWPOS;
  user32.SetWindowPos(hwnd, 0, to('x'), to('y'), to('width'), to('height'), flags);
}

function activate(hwnd: number): void {
  if (user32.IsIconic(hwnd)) user32.ShowWindowAsync(hwnd, C.SW_RESTORE);
  if (!user32.SetForegroundWindow(hwnd)) {
    // Windows lets the source of the last input event take the foreground. This event moves and presses nothing.
    sendInput([mouseEvent(0)]);
    user32.SetForegroundWindow(hwnd);
  }
  // A window can have the keyboard and still lie under another.
  user32.SetWindowPos(
    hwnd,
    C.HWND_TOP,
    0,
    0,
    0,
    0,
    C.SWP_NOMOVE | C.SWP_NOSIZE | C.SWP_NOACTIVATE | C.SWP_ASYNCWINDOWPOS,
  );
}
