import { describeElement, type LiveElement, visiblePart } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet } from '../calls/retry.js';
import { type Resolved, refresh } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { notOffered, realInputRefusal } from './delivery.js';
import { BOUNDS, isInView } from './view.js';
import { wheelIntoView } from './wheel.js';

/** Scrolls the element into view if it is not, and returns it with its bounds. The caller holds the pointer. */
export async function reveal(call: Call, found: Resolved): Promise<LiveElement> {
  let element = await refresh(call, found, BOUNDS);
  if (isInView(element)) return element;

  await call.aboutToScroll();
  call.checkTime();
  const asked =
    call.input !== 'physical' && (await found.app.driver.perform(element.key, { type: 'scrollIntoView' }, call.signal));
  const arrives = async (): Promise<void> => {
    element = await refresh(call, found, BOUNDS);
    if (!isInView(element)) throw new NotYet('scrolling into view');
  };
  if (asked && !((await keepTrying(call, arrives, TIMEOUTS.scroll)) instanceof NotYet)) return element;

  const refusal = await realInputRefusal(call);
  if (!refusal) element = await wheelIntoView(call, found, element);
  if (isInView(element) || visiblePart(element)) return element;
  if (refusal && !asked) throw notOffered(call, found, 'scroll it into view', refusal);
  throw new NotYet(`${describeElement(element)} is scrolled out of view, and scrolling did not bring it back`);
}
