import { type Command, describeElement, isPainted, type NativeWindow, PaneproofError, within } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';
import type { Resolved } from '../lookup.js';

/** An app whose handler runs longer has taken the action all the same; the next call waits for it. */
const CATCH_UP = 500;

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
    return new PaneproofError(
      'NOT_SUPPORTED',
      "this needs real pointer or key events, but input is 'semantic'. Pass { input: 'auto' }.",
    );
  }
  return focusRefusal(call) ?? (await call.desktop.driver.input.obstacle(window, call.signal));
}

/** Runs `body` with the pointer and keyboard to itself, or throws why it may not. */
export async function withRealInput<T>(
  call: Call,
  window: NativeWindow | undefined,
  body: () => Promise<T>,
): Promise<T> {
  const refusal = await realInputRefusal(call, window);
  if (refusal) throw refusal;
  return call.desktop.hands.take(call.signal, body);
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
export async function sendCommand(call: Call, { app, element }: Resolved, ...commands: Command[]): Promise<boolean> {
  if (isPainted(element)) return false;
  call.aimAt(element);
  for (const command of commands) {
    if (await call.send('semantic', () => app.driver.perform(element, command, call.signal))) return true;
  }
  return false;
}

/** Waits a little for the app to handle what was sent. An app that ends or blocks on it is no failure of the action. */
export async function catchUp(call: Call, app: AppContext): Promise<void> {
  const caughtUp = app.driver.sync(call.signal).catch(() => {});
  await within(Math.min(CATCH_UP, call.remaining), caughtUp);
}

/** The error for an element that offers no accessibility action for the job. */
export function notOffered(call: Call, { element }: Resolved, job: string, refusal?: Error): Error {
  const problem = `${describeElement(element)} offers no accessibility action to ${job}`;
  if (call.input === 'semantic')
    return new PaneproofError('NOT_SUPPORTED', `${problem}. Pass { input: 'auto' } to use real input.`);
  if (refusal instanceof PaneproofError) return new PaneproofError(refusal.code, `${problem}, and ${refusal.message}`);
  return refusal ?? new PaneproofError('NOT_SUPPORTED', `${problem}, and real input cannot reach it.`);
}
