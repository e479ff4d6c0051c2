/**
 * Tells when an edit control has taken a typed character. Windows 11's Notepad garbles text that comes sooner
 * (rustdesk/rustdesk#15243). An answer to WM_NULL would not do: an app may take messages while it holds keys back.
 */
import { abortable } from '@paneproof/model';
import { SMTO_NORMAL } from '../bindings/constants.js';
import { EM_GETSEL, ES_MULTILINE, ES_READONLY } from '../bindings/messages.js';
import { user32 } from '../native/ffi.js';
import { focusedWindow, hasStyle } from '../win32/hwnd.js';
import { controlOf } from './controls.js';
import { edit } from './text.js';

/** A field that is full, or that refuses the character, never moves its caret. */
const MOVE_TIMEOUT = 500;

/**
 * Calls `type`, and then waits for the caret to move if a classic or rich edit control has the focus. False if the
 * control did not answer, or the caret stayed.
 */
export async function typeAtCaret(character: string, type: () => void, signal: AbortSignal): Promise<boolean> {
  const hwnd = focusedWindow();
  const movesCaret = takes(hwnd, character);
  const place = movesCaret ? await placeIn(hwnd, signal) : undefined;
  type();
  return !movesCaret || (place !== undefined && (await leaves(hwnd, place, signal)));
}

/** Enter and Tab put nothing in a field of one line. */
function takes(hwnd: number, character: string): boolean {
  if (controlOf(hwnd) !== edit || hasStyle(hwnd, ES_READONLY)) return false;
  return hasStyle(hwnd, ES_MULTILINE) || !/\p{Cc}/u.test(character);
}

async function leaves(hwnd: number, place: string, signal: AbortSignal): Promise<boolean> {
  const deadline = performance.now() + MOVE_TIMEOUT;
  while (performance.now() < deadline) {
    if (focusedWindow() !== hwnd) return true;
    const now = await placeIn(hwnd, signal);
    if (now !== undefined && now !== place) return true;
  }
  return false;
}

/** The two ends of the selection. Nothing if the control does not answer. */
async function placeIn(hwnd: number, signal: AbortSignal): Promise<string | undefined> {
  const [start, end] = [Buffer.alloc(Uint32Array.BYTES_PER_ELEMENT), Buffer.alloc(Uint32Array.BYTES_PER_ELEMENT)];
  const asking = user32.SendMessageTimeoutW.background(hwnd, EM_GETSEL, start, end, SMTO_NORMAL, MOVE_TIMEOUT, 0);
  return (await abortable(asking, signal)) ? `${start.readUInt32LE()}-${end.readUInt32LE()}` : undefined;
}
