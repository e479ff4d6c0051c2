import { invalid, messageOf, PaneproofError } from '@paneproof/model';
import { checkArgument, checkOptions, Rule } from '../arguments.js';
import { atCallSite, captureCallSite, pointAt } from '../calls/call-site.js';
import type { App } from '../objects/app.js';
import { type BatchStep, checkStep, runBatchStep } from './batch-steps.js';
import { checkpoint } from './guard.js';
import { GUARD_RULES, type GuardOptions } from './options.js';

/** The other options are for the rollback, as for `guard`. */
export interface BatchOptions extends GuardOptions {
  /** When a step fails, restores the state from before the first. */
  rollback?: boolean;
}

/** What became of one step. It holds nothing that was typed. */
export interface BatchResult {
  action: BatchStep['action'];
  selector?: string;
  status: 'passed' | 'failed' | 'skipped';
  /** What `textContent`, `inputValue` or `selectOption` returned. */
  value?: string | string[];
  error?: Error;
}

/** What a batch throws when a step fails. It has that step's code, or `RESTORE_FAILED` if the rollback failed too. */
export interface BatchError extends PaneproofError {
  results: BatchResult[];
}

export async function batch(app: App, given: readonly BatchStep[], options?: BatchOptions): Promise<BatchResult[]> {
  const site = captureCallSite();
  checkBatch(given, options);
  // What was checked is what runs, whatever the caller does to its array meanwhile.
  const steps = given.map((step) => ({ ...step }));
  const { rollback, ...guarding } = options ?? {};
  const restore = rollback ? await checkpoint(app, guarding) : undefined;
  const results = steps.map(({ action, ...step }): BatchResult => {
    return { action, ...('selector' in step && { selector: step.selector }), status: 'skipped' };
  });

  for (const [at, step] of steps.entries()) {
    try {
      const value = await runBatchStep(app, step);
      Object.assign(results[at] ?? {}, { status: 'passed' }, value === undefined ? {} : { value });
    } catch (error) {
      Object.assign(results[at] ?? {}, { status: 'failed', error });
      const failure = await restore?.().then(() => undefined, messageOf);
      const outcome = !restore
        ? `stopped after ${at} that passed`
        : failure
          ? 'the rollback failed too'
          : 'the batch was rolled back';
      const lines = [`app.batch: step ${at + 1} of ${steps.length} failed; ${outcome}.`, messageOf(error), failure];
      const own = error instanceof PaneproofError ? error : undefined;
      const code = failure ? 'RESTORE_FAILED' : (own?.code ?? 'NOT_SUPPORTED');
      // A rollback cannot undo what a button did.
      const retry = at === 0 && own ? own.retry : 'unsafe';
      const thrown = new PaneproofError(code, lines.filter(Boolean).join('\n\n'), { cause: error, retry });
      throw pointAt(Object.assign(thrown, { results }), site);
    }
  }
  return results;
}

function checkBatch(steps: readonly unknown[], options: BatchOptions | undefined): void {
  atCallSite(() => {
    checkArgument('the steps', steps, { ...Rule.of('an array', Array.isArray), secret: true });
    checkOptions(options, { ...GUARD_RULES, timeout: Rule.timeout, rollback: Rule.boolean });
    const [unused] = Object.entries(options ?? {}).filter(
      ([name, value]) => name !== 'rollback' && value !== undefined,
    );
    if (unused && !options?.rollback) {
      const message = `the option ${unused[0]} is for the rollback, and needs { rollback: true }. A step has its own options.`;
      throw invalid(message);
    }
  }, 'app.batch');
  for (const [at, step] of steps.entries())
    atCallSite(() => checkStep(step), `app.batch: step ${at + 1} of ${steps.length}`);
}
