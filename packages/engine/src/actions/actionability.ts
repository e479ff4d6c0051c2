import type { Call } from '../calls/call.js';
import { NotYet } from '../calls/retry.js';
import type { Target } from '../context.js';
import { quoteDiagnosis } from '../diagnosis/diagnose.js';
import { findOne, type Resolved } from '../lookup.js';
import { assertPageDrawn } from '../undrawn.js';
import { unreportedDisabledProblem } from './offer-focus.js';
import { disabledProblem, hiddenProblem, modalProblem, type Problem } from './problems.js';

/** One try at finding the element that an action is for. */
export type Find = () => Promise<Resolved>;

/** Finds the target once it is unique, shown, enabled and not behind a modal dialog. */
export function actionable(call: Call, target: Target, { force = false, enabled = true } = {}): Find {
  return async () => {
    const found = await findOne(call, target);
    diagnoseOnTimeout(call, found);
    if (force) return found;
    waitOut(hiddenProblem(found.element));
    await assertPageDrawn(call, found);
    // This comes first, since Windows calls much that is behind a modal dialog disabled.
    waitOut(modalProblem(found));
    if (enabled) waitOut(disabledProblem(found.element) ?? (await unreportedDisabledProblem(call, found)));
    return found;
  };
}

/** If this try turns out to be the last, its error quotes the element's diagnosis. */
export function diagnoseOnTimeout(call: Call, found: Resolved): void {
  call.diagnosis = () => quoteDiagnosis(call, found);
}

/** Ends this try, if there is a problem. */
export function waitOut(problem: Problem | undefined): void {
  if (problem) throw new NotYet(problem.message, { explain: () => (problem.advice ? [problem.advice] : []) });
}
