import { hasState, type LiveElement, type Point } from '@paneproof/model';
import { itemsIn } from '@paneproof/state';
import type { Find } from '../actions/actionability.js';
import { realInputRefusal, sendCommand } from '../actions/delivery.js';
import { scroll } from '../actions/pointer.js';
import { TWO_FRAMES } from '../actions/view.js';
import { MOST_NOTCHES } from '../actions/wheel.js';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, pause, retry } from '../calls/retry.js';
import { refresh } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';

/** Sets the position where the toolkit takes that, and otherwise scrolls by notches. */
export async function restoreScroll(call: Call, find: Find, to: Point): Promise<void> {
  const command = { type: 'setScroll', ...to } as const;
  if (call.input !== 'physical' && (await retry(call, async () => sendCommand(call, await find(), command)))) return;
  for (const axis of ['y', 'x'] as const)
    await scrollByNotches(call, find, axis, to[axis], (element) => element.scroll?.[axis]);
}

/** For a list or table that has no scroll position, and so can only be scrolled with the wheel. */
export async function restoreTopRow(call: Call, find: Find, row: number): Promise<void> {
  const refusal = await realInputRefusal(call);
  if (refusal) throw refusal;
  await scrollByNotches(call, find, 'y', row, (container) => {
    const items = itemsIn(container);
    const top = items.findIndex((item) => !hasState(item, 'offscreen'));
    return container.truncated ? items[top]?.row : top;
  });
}

/** Each turn tells how far a notch goes. It ends where no whole notch comes nearer. */
async function scrollByNotches(
  call: Call,
  find: Find,
  axis: keyof Point,
  goal: number,
  positionOf: (element: LiveElement) => number | undefined,
): Promise<void> {
  const found = await retry(call, find);
  const look = async (): Promise<number> =>
    positionOf(await refresh(call, found, { facets: ['values'], deep: true })) ?? goal;
  let now = await retry(call, look);
  for (let notches = Math.sign(goal - now); notches !== 0; ) {
    const before = now;
    await scroll(call, find, axis === 'x' ? notches : 0, axis === 'y' ? notches : 0);
    const comesToRest = async (): Promise<void> => {
      const last = now;
      await pause(call, TWO_FRAMES);
      now = await look();
      if (now === before || now !== last) throw new NotYet('scrolling');
    };
    await keepTrying(call, comesToRest, TIMEOUTS.scroll);
    if (now === before) return;
    const needed = (goal - now) / Math.abs((now - before) / notches);
    // The start cannot be overshot.
    const whole = goal === 0 ? Math.floor(needed) : Math.round(needed);
    if (whole === -notches) return;
    notches = Math.max(-MOST_NOTCHES, Math.min(MOST_NOTCHES, whole));
  }
}
