import { messageOf, PaneproofError } from '@paneproof/model';
import type { AppState } from '@paneproof/state';
import { checkArgument, checkOptions, Rule } from '../arguments.js';
import { atCallSite, type CallSite, captureCallSite, pointAt } from '../calls/call-site.js';
import type { App } from '../objects/app.js';
import { GUARD_RULES, type GuardOptions } from './options.js';

export async function guard<T>(app: App, body: () => T | Promise<T>, options?: GuardOptions): Promise<T> {
  const site = captureCallSite();
  atCallSite(() => {
    checkArgument('the body', body, Rule.function);
    checkOptions(options, { ...GUARD_RULES, timeout: Rule.timeout });
  }, 'app.guard');
  const restore = await checkpoint(app, options);
  let result: T;
  try {
    result = await body();
  } catch (error) {
    await restore().catch((failure: unknown) => Promise.reject(bothFailed(error, failure, site)));
    throw error;
  }
  await restore();
  return result;
}

/** Captures the state, and returns what restores it. */
export async function checkpoint(app: App, options: GuardOptions = {}): Promise<() => Promise<unknown>> {
  const { input, files, registry, timeout, ...reading } = options;
  const state: AppState = await app.captureState({ files, registry, timeout, ...reading });
  return () => app.restoreState(state, { files, registry, timeout, input });
}

/** Not every reporter prints a cause, so the message holds both. */
function bothFailed(error: unknown, failure: unknown, site: CallSite): PaneproofError {
  const message = `app.guard: the body failed, and so did the restore.\n\n${messageOf(error)}\n\n${messageOf(failure)}`;
  return pointAt(new PaneproofError('RESTORE_FAILED', message, { cause: error, retry: 'unsafe' }), site);
}
