/** One listener a signal serves all its promises: a pipelined read has hundreds at a time. */
const waiting = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

/** Settles as the promise does, or rejects with the signal's reason if that aborts first. */
export function abortable<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const rejects = waiting.get(signal) ?? watch(signal);
    if (signal.aborted) reject(signal.reason);
    else rejects.add(reject);
    promise.then(resolve, reject).then(() => rejects.delete(reject));
  });
}

function watch(signal: AbortSignal): Set<(reason: unknown) => void> {
  const rejects = new Set<(reason: unknown) => void>();
  waiting.set(signal, rejects);
  const abort = (): void => {
    for (const reject of rejects) reject(signal.reason);
  };
  signal.addEventListener('abort', abort, { once: true });
  return rejects;
}

/** Node's timers take no more, and fire at once if they are given more. */
export const LONGEST_TIMER = 2 ** 31 - 1;

/** The promise's value, or `undefined` if it has none after this many milliseconds. */
export function within<T>(milliseconds: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, Math.min(milliseconds, LONGEST_TIMER), undefined);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
