import { PaneproofError } from '@paneproof/model';
import { ERROR_ACCESS_DENIED, GWL_ID, SMTO_NORMAL } from '../bindings/constants.js';
import { WM_COMMAND, WM_GETTEXT, WM_GETTEXTLENGTH } from '../bindings/messages.js';
import { kernel32, outValue, type Pointer, user32 } from '../native/ffi.js';
import { textBuffer, textIn } from '../native/struct.js';
import { MOST_CHARACTERS_ASKED } from '../tree/content.js';
import { parentOf } from '../win32/hwnd.js';

/** The parent process holds the real deadline. */
const TIMEOUT = 300_000;
const WORD_BITS = 16;
const WORD = 0xffff;

export const lowWord = (value: number): number => value & WORD;
export const highWord = (value: number): number => (value >>> WORD_BITS) & WORD;
export const makeLong = (low: number, high: number): number => ((high << WORD_BITS) | lowWord(low)) >>> 0;

function gone(): PaneproofError {
  return new PaneproofError('STALE_REF', 'the control went away');
}

function refused(): PaneproofError {
  if (kernel32.GetLastError() !== ERROR_ACCESS_DENIED) return gone();
  return new PaneproofError(
    'ACCESS_DENIED',
    'Windows keeps messages from an elevated app. Run the tests as administrator, or the app without.',
  );
}

/** Sends a message and gives its result. Windows copies the buffers of its own controls' messages between processes. */
export function send(hwnd: number, message: number, wParam: Pointer = 0, lParam: Pointer = 0): number {
  return outValue((result) => {
    if (!user32.SendMessageTimeoutW(hwnd, message, wParam, lParam, SMTO_NORMAL, TIMEOUT, result)) throw refused();
  });
}

/** For a result that is an `int`: a 32-bit app's -1 does not arrive widened. */
export function sendForInt(hwnd: number, message: number, wParam: Pointer = 0, lParam: Pointer = 0): number {
  return send(hwnd, message, wParam, lParam) | 0;
}

/** For a message that makes the app run a handler, which may not return. */
export function sendInBackground(hwnd: number, message: number, wParam: Pointer, lParam: Pointer): Promise<unknown> {
  if (!user32.IsWindow(hwnd)) throw gone();
  return user32.SendMessageTimeoutW.background(hwnd, message, wParam, lParam, SMTO_NORMAL, TIMEOUT, 0);
}

export function post(hwnd: number, message: number, wParam = 0, lParam = 0): true {
  if (!user32.PostMessageW(hwnd, message, wParam, lParam)) throw refused();
  return true;
}

export function idOf(hwnd: number): number {
  return user32.GetWindowLongW(hwnd, GWL_ID);
}

/** Tells the control's parent what the control would have told it, had the user made the change. */
export function notifyParent(hwnd: number, code: number): true {
  const parent = parentOf(hwnd);
  // To post to no window would be to post to this thread.
  if (!parent) throw gone();
  return post(parent, WM_COMMAND, makeLong(idOf(hwnd), code), hwnd);
}

export function textOfControl(hwnd: number): string {
  const length = Math.min(Math.max(0, sendForInt(hwnd, WM_GETTEXTLENGTH)), MOST_CHARACTERS_ASKED);
  const text = textBuffer(length);
  if (length > 0) send(hwnd, WM_GETTEXT, length + 1, text);
  return textIn(text);
}

/** The item may grow between the two messages, and the second is not told how much room there is. */
const SPARE_ROOM = 1024;

/** The text of an item of a list box or combo box. */
export function textOfItem(hwnd: number, lengthMessage: number, textMessage: number, index: number): string {
  const length = sendForInt(hwnd, lengthMessage, index);
  if (length <= 0) return '';
  const text = textBuffer(length + SPARE_ROOM);
  send(hwnd, textMessage, index, text);
  return textIn(text);
}
