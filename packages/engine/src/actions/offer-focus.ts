import { describeElement, hasState } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { Resolved } from '../lookup.js';
import { menuProblem, type Problem } from './problems.js';

/**
 * Finds out whether a control that does not say so is disabled, by offering it the focus. That is for actions only,
 * which would give it the focus anyway.
 */
export async function unreportedDisabledProblem(call: Call, found: Resolved): Promise<Problem | undefined> {
  const { app, element } = found;
  // An open menu would close, and the action waits for that first.
  if (!element.input?.focusShowsEnabled || hasState(element, 'hidden') || menuProblem(found)) return undefined;
  call.signal.throwIfAborted();
  if (await app.driver.perform(element.key, { type: 'focus', isTrial: true }, call.signal)) return undefined;
  const message = `${describeElement(element)} is disabled, since it does not take the focus`;
  return { kind: 'disabled', message, blocking: true };
}
