import { abortable, type ErrorCode, hasCode, ignoreError, within } from '@paneproof/model';
import type { Call } from './call.js';

/** Thrown by a try that may succeed later. It is no `Error`, since it needs no stack and never reaches the user. */
export class NotYet {
  constructor(
    /** A line for the call's log. */
    readonly reason: string,
    readonly options: {
      /** The code of the error if time runs out. */
      code?: ErrorCode;
      /** More lines for that error. It runs only near the end, so it may be costly. */
      explain?: () => Promise<string[]> | string[];
    } = {},
  ) {}
}

/** Pauses between tries when no event ends them sooner. Several toolkits announce nothing, so polling never stops. */
const BACKOFF = [5, 10, 20, 40, 60];
const USUAL_PAUSE = 100;
/** After those, a pause is this share of the time waited so far, so that a long wait costs the app next to nothing. */
const PAUSE_SHARE = 1 / 8;
const LONGEST_PAUSE = 500;
/** However many events come, the app gets this long, and as long as a try took, for its own work. */
const SHORTEST_PAUSE = 4;
const SLOWEST_TRY = 10_000;

/** The one retry loop: tries until `attempt` stops throwing `NotYet`, the app ends or the deadline passes. */
export async function retry<T>(call: Call, attempt: () => Promise<T>): Promise<T> {
  const afresh = (): Promise<T> => {
    call.diagnosis = undefined;
    return attempt();
  };
  const result = await keepTrying(call, afresh, Number.POSITIVE_INFINITY);
  if (!(result instanceof NotYet)) return result;
  const diagnosing = call.diagnosis && orBeforeAbort(call, call.diagnosis(), []);
  const [hints, diagnosis = []] = await Promise.all([explain(call, result), diagnosing]);
  const news = hints.filter((hint) => !diagnosis.some((line) => line.trim() === hint));
  throw call.timedOut([...news, ...diagnosis], result.options.code);
}

/** As `retry`, but for at most `timeout` milliseconds, and it returns the last reason in place of an error. */
export async function keepTrying<T>(call: Call, attempt: () => Promise<T>, timeout: number): Promise<T | NotYet> {
  const start = performance.now();
  const end = start + Math.min(timeout, call.remaining);
  let watching: AbortController | undefined;
  let wake = (): void => {};
  try {
    for (let tries = 0, last: NotYet | undefined; ; tries++) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const started = performance.now();
      const trying = tryOnce(call, attempt);
      // A try that is too slow to finish must not cost the error what the one before it found.
      const result: T | NotYet = await (last && call.remaining < SLOWEST_TRY
        ? orBeforeAbort(call, trying, last)
        : trying);
      if (!(result instanceof NotYet)) return result;
      if (result !== last) call.noteTry(started);
      last = result;
      call.log.add(result.reason);
      const left = end - performance.now();
      // A try that the app held up says little about the time after it, so only the deadline ends the loop early.
      if (started >= end || call.remaining === 0) return result;
      if (timeout === Number.POSITIVE_INFINITY) explainEarly(call, result);

      // Most first tries succeed. What happens during one is found by the second, which follows at once.
      if (!watching) {
        watching = new AbortController();
        call.app?.watch(() => wake(), watching.signal);
      }
      const rest = Math.min(Math.max(SHORTEST_PAUSE, performance.now() - started), USUAL_PAUSE, left);
      await pause(call, rest);
      const slowPause = Math.max(USUAL_PAUSE, Math.min((started - start) * PAUSE_SHARE, LONGEST_PAUSE));
      const longest = Math.min(BACKOFF[tries] ?? slowPause, left) - rest;
      if (longest > 0) await abortable(within(longest, woken), call.signal);
    }
  } finally {
    watching?.abort();
  }
}

function orBeforeAbort<T, U>(call: Call, answer: Promise<T>, fallback: U): Promise<T | U> {
  return Promise.race([answer, call.beforeAbort.then(() => fallback)]);
}

async function tryOnce<T>(call: Call, attempt: () => Promise<T>): Promise<T | NotYet> {
  call.signal.throwIfAborted();
  call.app?.assertRunning();
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof NotYet) return error;
    if (hasCode(error, 'STALE_REF'))
      return new NotYet('the app changed while it was being read', {
        explain: () => [`The last cause: ${error.message}`],
      });
    throw error;
  }
}

/** A large app on a busy machine takes longer to explain than is left after the deadline, so it starts this early. */
const HEAD_START = 1500;
const earlyExplanations = new WeakMap<Call, { reason: string; lines: string[] }>();

function explainEarly(call: Call, notYet: NotYet): void {
  const isTime = call.remaining < Math.min(HEAD_START, call.timeout / 2);
  if (!isTime || !notYet.options.explain || earlyExplanations.has(call)) return;
  const early = { reason: notYet.reason, lines: [] as string[] };
  earlyExplanations.set(call, early);
  void explain(call, notYet).then((lines) => early.lines.push(...lines));
}

/** An explanation is a courtesy: if the app cannot give one in time, an earlier one will do, or else none. */
export async function explain(call: Call, { reason, options }: NotYet): Promise<string[]> {
  const attempt = async (): Promise<string[] | undefined> => options.explain?.();
  const fresh = await orBeforeAbort(call, attempt(), undefined).catch(ignoreError('explaining a miss'));
  const early = earlyExplanations.get(call);
  return fresh ?? (early?.reason === reason ? [...early.lines] : []);
}

/** Lets time pass where time itself is what counts: between frames, tries or the user's own `delay`. */
export function pause(call: Call, milliseconds: number): Promise<void> {
  if (milliseconds <= 0) return Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, milliseconds);
  });
  return abortable(elapsed, call.signal).finally(() => clearTimeout(timer));
}
