import { SIGNALS } from '../protocol.js';

/** npm passes on the Ctrl+C that the terminal has already sent us, so one press may arrive twice. */
const SAME_PRESS = 1000;

/** Calls `first` on Ctrl+C or another of `SIGNALS`, and `again` on any later one, until the returned function is called. */
export function onInterrupt(first: (signal: string) => void, again: () => void): () => void {
  let firstAt: number | undefined;
  const listener = (signal: string): void => {
    if (firstAt === undefined) {
      firstAt = performance.now();
      first(signal);
    } else if (performance.now() - firstAt > SAME_PRESS) again();
  };
  for (const signal of SIGNALS) process.on(signal, listener);
  return () => {
    for (const signal of SIGNALS) process.off(signal, listener);
  };
}
