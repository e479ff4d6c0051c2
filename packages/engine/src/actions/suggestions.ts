/** A field may open a list of suggestions a moment after its text has changed. That list would swallow the next press. */
import { parseChord } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { NotYet } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { type Resolved, windowOf } from '../lookup.js';
import { catchUp } from './catch-up.js';

/** By app, for the field whose text was changed last. */
const expected = new WeakMap<AppContext, { due: number; closeKey: string }>();

/** Runs `send`, which may change the element's text. */
export async function mayOpenSuggestions<T>({ app, element }: Resolved, send: () => Promise<T>): Promise<T> {
  const result = await send();
  const { suggestsAfter, closeSuggestions } = element.input ?? {};
  if (suggestsAfter && closeSuggestions)
    expected.set(app, { due: performance.now() + suggestsAfter, closeKey: closeSuggestions });
  return result;
}

/** The milliseconds until it is known whether a list opens. */
export function untilSuggestions({ app }: Resolved): number {
  return (expected.get(app)?.due ?? 0) - performance.now();
}

/** Closes the list, unless the press is for an item of it. The caller holds the keyboard, and has let the app catch up. */
export async function closeSuggestions(call: Call, found: Resolved): Promise<void> {
  const { app } = found;
  const key = expected.get(app)?.closeKey;
  expected.delete(app);
  if (!key || windowOf(found)?.kind === 'popup') return;
  if (!(await app.driver.windows(call.signal)).some(({ kind }) => kind === 'popup')) return;
  call.checkTime();
  await call.desktop.inputLock.holding(parseChord(key), call.signal, async () => {});
  await catchUp(call, app);
  throw new NotYet('closed a list of suggestions');
}
