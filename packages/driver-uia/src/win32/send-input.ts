import { PaneproofError } from '@paneproof/model';
import { INPUT_KEYBOARD, INPUT_MOUSE } from '../bindings/constants.js';
import { STRUCTS } from '../bindings/structs.js';
import { user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { desktopObstacle } from './access.js';

export type InputEvent = Struct<'INPUT'>;

export function mouseEvent(flags: number, { x = 0, y = 0, data = 0 } = {}): InputEvent {
  return new Struct('INPUT', { type: INPUT_MOUSE, 'mi.dx': x, 'mi.dy': y, 'mi.mouseData': data, 'mi.dwFlags': flags });
}

export function keyEvent(virtualKey: number, scanCode: number, flags: number): InputEvent {
  return new Struct('INPUT', { type: INPUT_KEYBOARD, 'ki.wVk': virtualKey, 'ki.wScan': scanCode, 'ki.dwFlags': flags });
}

/** No other input comes between the events of one call. */
export function sendInput(events: readonly InputEvent[]): void {
  if (events.length === 0) return;
  const sent = user32.SendInput(events.length, Buffer.concat(events.map(({ bytes }) => bytes)), STRUCTS.INPUT.size);
  if (sent === events.length) return;
  const retry = sent === 0 ? 'safe' : 'unsafe';
  const cause = desktopObstacle();
  if (cause) throw new PaneproofError(cause.code, cause.message, { retry });
  throw new PaneproofError('ACCESS_DENIED', 'Windows refused the input: another program has blocked it.', { retry });
}
