import { captureCallSite, checkArgument, checkOptions, pointAt, Rule, type Step } from '@paneproof/engine';
import { PaneproofError } from '@paneproof/model';
import type { StepOptions } from '../declare/types.js';
import { settleWithin } from '../expect/retry.js';
import type { StepRecord } from '../results.js';
import { type Attempt, Skip } from './attempt.js';
import { send } from './channel.js';
import { now } from './clock.js';
import { currentAttempt, origin } from './current.js';
import { describeError } from './errors.js';

const STEP_RULES = { box: Rule.boolean, location: Rule.object, timeout: Rule.timeout };

/** `test.step`. */
export async function runUserStep<T>(title: string, body: () => T | Promise<T>, options: StepOptions = {}): Promise<T> {
  const site = captureCallSite();
  checkArgument('the title', title, Rule.string);
  checkArgument('the body of a step', body, Rule.function);
  checkOptions(options, STEP_RULES);
  const attempt = currentAttempt('test.step');
  const { step, end } = begin(attempt, { title, category: 'test.step', location: options.location ?? site.location });
  try {
    const { timeout = 0 } = options;
    const outcome = await settleWithin(
      timeout,
      origin.run({ attempt, step }, async () => body()),
    );
    if (!outcome) throw pointAt(new PaneproofError('TIMEOUT', `Step timeout of ${timeout}ms exceeded.`), site);
    end();
    return outcome.value;
  } catch (error) {
    // A boxed step is usually a helper's whole body, and it is the helper's caller that the reader wants.
    if (options.box && error instanceof Error)
      pointAt(error, { ...site, frames: site.frames.slice(site.frames.length > 1 ? 1 : 0) });
    end(error instanceof Skip ? undefined : { thrown: error });
    throw error;
  }
}

export function recordDesktopStep(attempt: Attempt, { kind, title, location, finished }: Step): void {
  const { end } = begin(attempt, { title, category: kind, location });
  void finished.then(({ error }) => end(error && { thrown: error }));
}

function begin(attempt: Attempt, heading: Pick<StepRecord, 'title' | 'category' | 'location'>) {
  const step: StepRecord = { ...heading, duration: -1, steps: [] };
  const startedAt = now();
  (origin.getStore()?.step ?? attempt).steps.push(step);
  void send({ type: 'step', title: step.title });
  const end = (failure?: { thrown: unknown }): void => {
    step.duration = Math.round(now() - startedAt);
    if (failure) step.error = describeError(failure.thrown);
  };
  return { step, end };
}
