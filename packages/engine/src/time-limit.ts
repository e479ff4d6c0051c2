/** Matching is synchronous, so no timer or signal can end it. V8 can, from the thread that `node:vm` keeps watch on. */
import { type Context, createContext, Script } from 'node:vm';
import {
  type LiveElement,
  MATCH_TIME_LIMIT,
  matchSelector,
  mayRunLong,
  PaneproofError,
  type Selector,
  type TreeIndex,
} from '@paneproof/model';
import { type Call, formatDuration } from './calls/call.js';

/** A match that starts at the deadline still gets this much of the grace. */
const LAST_CHANCE = 250;
const RUN_WORK = new Script('work()');
let context: Context | undefined;

/** Runs `work`, or if that takes too long, `instead`. The work must leave nothing half done that is used afterwards. */
export function runAtMost<T>(milliseconds: number, work: () => T, instead: () => T): T {
  context ??= createContext();
  context.work = work;
  try {
    return RUN_WORK.runInContext(context, { timeout: Math.max(1, Math.ceil(milliseconds)) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return instead();
  } finally {
    context.work = undefined;
  }
}

/** Runs `work`, but not past the call's deadline. */
export function withinTime<T>(call: Call, work: () => T): T {
  const allowed = Math.min(MATCH_TIME_LIMIT, Math.max(call.remaining, LAST_CHANCE), call.remainingWithGrace);
  return runAtMost(allowed, work, () => {
    // With so little time, a slow machine is as likely a cause.
    if (allowed < LAST_CHANCE) throw call.timedOut();
    throw new PaneproofError(
      'LIMIT_EXCEEDED',
      `matching was stopped after ${formatDuration(Math.round(allowed))}, while waiting for ${call.waitingFor}\n` +
        'A regular expression with a repetition inside a repetition, such as /(a+)+$/, can take for ever.',
    );
  });
}

/** Runs `work`, which matches this selector. Only one that could run away pays for being watched. */
export function whileMatching<T>(call: Call, selector: Selector, work: () => T): T {
  if (call.remainingWithGrace === 0) throw call.timedOut();
  return mayRunLong(selector) ? withinTime(call, work) : work();
}

/** `matchSelector`, within the call's time. */
export function matchInTime(
  call: Call,
  selector: Selector,
  index: TreeIndex<LiveElement>,
  scope?: LiveElement,
): LiveElement[] {
  return whileMatching(call, selector, () => matchSelector(selector, index, scope));
}
