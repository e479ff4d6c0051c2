/** Where the tree does not show all that may take a press, the element itself has to show that it got it. */
import { describeElement, hasCode, type LiveElement, PaneproofError, type State } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet } from '../calls/retry.js';
import { hasOpenPopup, type Resolved } from '../lookup.js';
import type { ClickOptions } from '../options.js';
import { TIMEOUTS } from '../timeouts.js';

export interface WhileDown {
  /** Runs after the first press, and the button stays down until it ends. */
  whileDown?: () => Promise<void>;
}

/** An item that handles the pointer itself is never held down, but may answer with one of these. */
const ANSWERS: State[] = ['checked', 'pressed', 'selected', 'expanded', 'hidden'];

export function watchPress(
  call: Call,
  { app, element, index }: Resolved,
  { button = 'left', force, trial }: ClickOptions,
): (Required<WhileDown> & { confirm(): Promise<void> }) | undefined {
  if (!element.input?.showsPress || button !== 'left' || force || trial) return undefined;
  const hasAnswered = (now: LiveElement): boolean =>
    now.isHeldDown === true ||
    now.name !== element.name ||
    ANSWERS.some((state) => now.states.includes(state) !== element.states.includes(state));
  const attempt = async (): Promise<void> => {
    await app.driver.sync(call.signal);
    const now = await app.driver.reread(element.key, { facets: [], deep: false }, call.signal);
    if (!now || hasAnswered(now)) return;
    // A button that opens its menu on the press is released at once.
    const root = await app.driver.read(
      { facets: [], hidden: false, wanted: [{ roles: ['menu', 'tooltip'] }] },
      call.signal,
    );
    if (hasOpenPopup(index.root) || !hasOpenPopup(root)) throw new NotYet('it has not taken the press');
  };
  let isTaken = false;
  const waitForAnswer = async (timeout: number): Promise<void> => {
    try {
      isTaken ||= !((await keepTrying(call, attempt, timeout)) instanceof NotYet);
    } catch (error) {
      // An app that ends on a press has taken it.
      if (!hasCode(error, 'APP_EXITED')) throw error;
      isTaken = true;
    }
  };
  return {
    whileDown: () => waitForAnswer(TIMEOUTS.press),
    async confirm() {
      await waitForAnswer(TIMEOUTS.firstTry);
      if (isTaken) return;
      const message =
        `clicked ${describeElement(element)}, which neither went down nor changed. It may be disabled, cut off, or under ` +
        'something that is not in the tree. If it handles the pointer itself, pass { force: true } and assert the effect.';
      throw new PaneproofError('NO_EFFECT', message, { retry: 'unsafe' });
    },
  };
}
