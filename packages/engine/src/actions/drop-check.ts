/** Where a toolkit does not tell whether a drop is taken, the app has to show it. */
import { describeElement, flatten, hasCode, PaneproofError } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import type { Resolved } from '../lookup.js';

/** Returns what to run after the drop. */
export async function watchDrop(
  call: Call,
  source: Resolved,
  { app, element }: Resolved,
): Promise<(() => Promise<void>) | undefined> {
  if (source.app !== app || !source.element.input?.hidesDrops) return undefined;
  const before = await contentOf(call, app);
  const attempt = async (): Promise<void> => {
    await app.driver.sync(call.signal);
    if ((await contentOf(call, app)) === before) throw new NotYet('nothing has changed');
  };
  return async () => {
    const result = await keepTrying(call, attempt, Number.POSITIVE_INFINITY).catch((error: unknown) =>
      hasCode(error, 'APP_EXITED') && !app.ending.crash ? undefined : Promise.reject(error),
    );
    if (!(result instanceof NotYet)) return;
    const message =
      `dropped it on ${describeElement(element)}, and nothing in the tree has changed. The toolkit does not tell ` +
      'whether a drop is taken. To drop it there all the same, pass { force: true } and assert the effect.';
    throw new PaneproofError('NO_EFFECT', message, { retry: 'unsafe' });
  };
}

/** Places do not count: what is dragged may stay where it was let go, with nothing there to take it. */
async function contentOf(call: Call, app: AppContext): Promise<string> {
  const root = await app.driver.read({ facets: ['text'], hidden: false }, call.signal);
  return JSON.stringify(
    flatten(root).map(({ role, name, value, text, children }) => [role, name, value, text, children.length]),
  );
}
