import { describeElement, flatten, hasState, PaneproofError, unsupported, type WindowCommand } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import { type Resolved, refresh, windowOf } from '../lookup.js';
import { waitOut } from './actionability.js';
import { raiseChildWindow } from './child-windows.js';
import { sendInput, withRealInput } from './delivery.js';
import { bringToFront } from './foreground.js';
import { pressChord } from './keys.js';
import { menuProblem, modalProblem } from './problems.js';
import { hasNewWindow, ignoreQuit } from './setter.js';

/** Closes a window that lies inside another, with the key that its toolkit has for that. */
export async function controlChildWindow(call: Call, found: Resolved, { type }: WindowCommand): Promise<void> {
  const { app, element } = found;
  const name = describeElement(element);
  const key = element.input?.close;
  if (type !== 'close' || !key) throw unsupported(`${name} lies inside another window, and cannot ${type} as one.`);
  await retry(call, () =>
    withRealInput(call, windowOf(found), async () => {
      waitOut(modalProblem(found) ?? menuProblem(found));
      await bringToFront(call, found);
      // The key closes whichever child window has the focus.
      await raiseChildWindow(call, found, element);
      const now = await refresh(call, found, { facets: [], deep: true });
      if (!flatten(now).some((each) => hasState(each, 'focused'))) throw new NotYet(`${name} does not have the focus`);
      await sendInput(call, app, () => pressChord(call, key));
    }),
  );
  const isClosed = async (): Promise<void> => {
    const now = await app.driver.reread(element.key, { facets: [], deep: false }, call.signal);
    if (now && !hasState(now, 'hidden') && !(await hasNewWindow(call, found))) throw new NotYet('it is still open');
  };
  if ((await keepTrying(call, isClosed, Number.POSITIVE_INFINITY).catch(ignoreQuit(app))) instanceof NotYet)
    throw new PaneproofError('NO_EFFECT', `${name} did not close at ${key}`, { retry: 'unsafe' });
}
