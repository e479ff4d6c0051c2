import type { Command } from '@paneproof/model';
import * as M from '../bindings/messages.js';
import { kernel32, user32 } from '../native/ffi.js';
import { classOf, isEnabled, threadOf } from '../win32/hwnd.js';
import type { Sent } from './control.js';
import { controlOf } from './controls.js';
import { highWord, lowWord, makeLong, post, send } from './messages.js';
import { barsOf } from './scrolling.js';

/** Windows' default for a notch of the wheel. */
export const LINES_A_NOTCH = 3;
const DIALOG_CLASS = '#32770';

/** Carries out a command with the messages of the window's class, or with those that any window takes. */
export function performByMessage(hwnd: number, item: number | undefined, command: Command): Sent {
  const sent = controlOf(hwnd)?.perform?.(hwnd, item, command);
  if (sent || item !== undefined) return sent ?? false;
  if (command.type === 'focus') return focus(hwnd);
  if (command.type === 'submit') return submit(hwnd);
  return command.type === 'scroll' && scroll(hwnd, command);
}

/** SetFocus works only among threads that share their input. */
function focus(hwnd: number): boolean {
  const [own, theirs] = [kernel32.GetCurrentThreadId(), threadOf(hwnd)];
  if (!user32.AttachThreadInput(own, theirs, 1)) return false;
  user32.SetFocus(hwnd);
  user32.AttachThreadInput(own, theirs, 0);
  return true;
}

/** What Enter does in a dialog box. */
function submit(dialog: number): boolean {
  if (classOf(dialog) !== DIALOG_CLASS) return false;
  const answer = send(dialog, M.DM_GETDEFID);
  const id = highWord(answer) === M.DC_HASDEFID ? lowWord(answer) : M.IDOK;
  const button = user32.GetDlgItem(dialog, id);
  return (!button || isEnabled(button)) && post(dialog, M.WM_COMMAND, makeLong(id, M.BN_CLICKED), button);
}

function scroll(hwnd: number, { dx, dy }: { dx: number; dy: number }): boolean {
  const notches = { x: dx, y: dy };
  const bars = barsOf(hwnd).filter(({ axis }) => notches[axis] !== 0);
  for (const { axis, message, control } of bars) {
    for (let line = 0; line < Math.abs(notches[axis]) * LINES_A_NOTCH; line++)
      send(hwnd, message, notches[axis] > 0 ? M.SB_LINEDOWN : M.SB_LINEUP, control);
    send(hwnd, message, M.SB_ENDSCROLL, control);
  }
  return bars.length > 0;
}
