import {
  type Command,
  describeElement,
  hasCode,
  isPainted,
  type NativeWindow,
  PaneproofError,
  unsupported,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { NotYet } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { type Resolved, windowOf } from '../lookup.js';
import { catchUp } from './catch-up.js';
import { bringToFront } from './foreground.js';

export function focusRefusal(call: Call): PaneproofError | undefined {
  if (call.desktop.allowFocus) return undefined;
  const message =
    'this would move the pointer, send keys or take the foreground, which this desktop does not allow. ' +
    'Open it with { allowFocus: true }.';
  return new PaneproofError('FOCUS_NOT_ALLOWED', message);
}

/** Why this call cannot use real input; nothing if it can. */
export async function realInputRefusal(call: Call, window?: NativeWindow): Promise<Error | undefined> {
  if (call.input === 'semantic') {
    return unsupported("this needs real pointer or key events, but input is 'semantic'. Pass { input: 'auto' }.");
  }
  return focusRefusal(call) ?? inputObstacle(call, window);
}

async function inputObstacle(call: Call, window: NativeWindow | undefined): Promise<Error | undefined> {
  const refusal = await call.desktop.driver.input.obstacle(window, call.signal);
  return refusal && new PaneproofError(refusal.code, refusal.message);
}

/** Runs `body` with the pointer and keyboard to itself, or throws why it may not. */
export async function withRealInput<T>(
  call: Call,
  window: NativeWindow | undefined,
  body: () => Promise<T>,
): Promise<T> {
  const refusal = await realInputRefusal(call, window);
  if (refusal) throw refusal;
  return call.desktop.inputLock.take(call.signal, body);
}

/** Sends real input as the call's action, and lets the app catch up with it. */
export async function sendInput(
  call: Call,
  app: AppContext | undefined,
  events: () => Promise<unknown>,
): Promise<void> {
  await call.send('physical', events);
  if (app) await catchUp(call, app);
}

/** Sends the first of the commands that the element offers. False if it offers none. */
export async function sendCommand(call: Call, found: Resolved, ...commands: Command[]): Promise<boolean> {
  const { app, element } = found;
  if (isPainted(element)) return false;
  call.aimAt(element);
  for (const command of commands) {
    const send = (): Promise<boolean> =>
      call.send('semantic', () => app.driver.perform(element.key, command, call.signal));
    if (await send().catch((error: unknown) => sendInFront(call, found, error, send))) return true;
  }
  return false;
}

/** A driver sends nothing where the app would take the command only in the active window, and says why. */
async function sendInFront(
  call: Call,
  found: Resolved,
  error: unknown,
  send: () => Promise<boolean>,
): Promise<boolean> {
  if (!hasCode(error, 'FOCUS_NOT_ALLOWED')) throw error;
  const problem = `${describeElement(found.element)} is in a background window, and ${error.message}`;
  if (!call.desktop.allowFocus) {
    const advice = 'Bring the window to the front, or open the desktop with { allowFocus: true }.';
    throw new PaneproofError('FOCUS_NOT_ALLOWED', `${problem}. ${advice}`);
  }
  const obstacle = await inputObstacle(call, windowOf(found));
  if (obstacle) throw obstacle;
  return call.desktop.inputLock.take(call.signal, async () => {
    await bringToFront(call, found, { raise: true });
    return send().catch((again: unknown) => {
      throw hasCode(again, 'FOCUS_NOT_ALLOWED') ? new NotYet(problem) : again;
    });
  });
}

/** The error for an element that offers no accessibility action for the job. */
export function notOffered(call: Call, { element }: Resolved, job: string, refusal?: Error): Error {
  const problem = `${describeElement(element)} offers no accessibility action to ${job}`;
  if (call.input === 'semantic') return unsupported(`${problem}. Pass { input: 'auto' } to use real input.`);
  if (refusal instanceof PaneproofError) return new PaneproofError(refusal.code, `${problem}, and ${refusal.message}`);
  return refusal ?? unsupported(`${problem}, and real input cannot reach it.`);
}
