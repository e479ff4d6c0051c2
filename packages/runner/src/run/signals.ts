import { SIGNALS } from '../protocol.js';

/** npm passes on the Ctrl+C that the terminal has already sent us, so one press may arrive twice. */
const SAME_PRESS = 1000;

/** Calls `first` on Ctrl+C or its like, and `again` on any later one, until the returned function is called. */
export function onInterrupt(first: () => void, again: () => void): () => void {
  let firstAt: number | undefined;
  const listener = (): void => {
    if (firstAt === undefined) {
      firstAt = performance.now();
      first();
    } else if (performance.now() - firstAt > SAME_PRESS) again();
  };
  for (const signal of SIGNALS) process.on(signal, listener);
  return () => {
    for (const signal of SIGNALS) process.off(signal, listener);
  };
}
