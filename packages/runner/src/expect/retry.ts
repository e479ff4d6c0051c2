import { LONGEST_TIMER } from '../protocol.js';
import { now } from '../worker/clock.js';

/** Tests may fake the global ones. */
const { setTimeout, clearTimeout } = globalThis;
/** Playwright's. The last is repeated. */
const INTERVALS = [100, 250, 500, 1000];

/** The work's value, or nothing if `timeout` passes first; 0 is no limit. */
export async function settleWithin<T>(
  timeout: number,
  work: Promise<T>,
  { keepAlive = true } = {},
): Promise<{ value: T } | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    if (timeout > 0 && timeout < LONGEST_TIMER) timer = setTimeout(() => resolve(undefined), timeout);
    if (!keepAlive) timer?.unref();
  });
  try {
    return await Promise.race([work.then((value) => ({ value })), late]);
  } finally {
    clearTimeout(timer);
  }
}

export interface Retrying {
  /** In milliseconds; 0 is no limit. */
  timeout: number;
  intervals: number[] | undefined;
  /** Whether the test has ended, so that nobody waits for the answer. */
  isAbandoned(): boolean;
}

/** Tries until `attempt` gives no failure message. Resolves to the last one if time runs out, else to nothing. */
export async function keepTrying(
  { timeout, intervals = INTERVALS, isAbandoned }: Retrying,
  attempt: () => Promise<string | undefined>,
): Promise<string | undefined> {
  const deadline = now() + (timeout || Number.POSITIVE_INFINITY);
  let failure = 'The function did not return in time.';
  for (let tries = 0; ; tries++) {
    const outcome = await settleWithin(Math.max(1, deadline - now()), attempt());
    if (!outcome) return failure;
    if (outcome.value === undefined) return undefined;
    failure = outcome.value;
    const interval = intervals[tries] ?? intervals.at(-1) ?? 0;
    if (now() + interval >= deadline || isAbandoned()) return failure;
    await new Promise((resolve) => setTimeout(resolve, interval));
  }
}
