import { WM_CANCELMODE, WM_NCMBUTTONDOWN } from '../bindings/messages.js';
import { user32 } from '../native/ffi.js';
import { classOf, threadStateOf } from './hwnd.js';

/** A point on no screen, as the two halves of a message's parameter. */
const NOWHERE = 0x7000_7000;

/**
 * After Alt, or after Escape has closed a menu, the menu bar takes all keys while the control with the focus keeps it.
 * Returns whether a message has been posted.
 */
export function leaveMenuMode(hwnd: number): boolean {
  if (threadStateOf(hwnd).inMenu) return Boolean(user32.PostMessageW(hwnd, WM_CANCELMODE, 0, 0));
  // WinForms does not say that it is in that mode, but leaves it on any press outside the bar (ModalMenuFilter in
  // dotnet/winforms). A window ignores this one.
  return classOf(hwnd).startsWith('WindowsForms') && Boolean(user32.PostMessageW(hwnd, WM_NCMBUTTONDOWN, 0, NOWHERE));
}
