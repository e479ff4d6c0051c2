import { parseChord, printSelector } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { runStep, type StepSpec } from '../calls/step.js';
import type { Target } from '../context.js';

type TargetStepSpec = Pick<StepSpec, 'kind' | 'api' | 'options' | 'rules' | 'defaultTimeout'> & { verb: string };

/** Runs a step on a locator or an app, titled as `Click button:Save`. */
export function targetStep<T>(
  { desktop, app, selector }: Target,
  { verb, ...spec }: TargetStepSpec,
  body: (call: Call) => Promise<T>,
): Promise<T> {
  const printed = printSelector(selector) || undefined;
  return runStep({ ...spec, desktop, app, selector: printed, title: `${verb} ${printed ?? app.name}` }, body);
}

/** A character, or text that is no key at all, may be part of a password, so a step's title does not show it. */
export function describeChord(chord: string): string {
  try {
    const keys = parseChord(chord);
    return keys.some((key) => 'name' in key && !key.name.startsWith('Shift')) ? chord : 'a key';
  } catch {
    return 'a key';
  }
}
