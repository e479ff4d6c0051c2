import { center, describeElement, hasState, intersect, type LiveElement, type Rect, sameRect } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, pause } from '../calls/retry.js';
import { type Resolved, refresh } from '../lookup.js';
import { catchUp, realInputRefusal } from './delivery.js';
import { bringToFront } from './foreground.js';

const BOUNDS = { facets: ['bounds'] } as const;
/** Two frames at 60 Hz: whatever is being animated moves within this time. */
export const TWO_FRAMES = 34;
/** How long a toolkit may take to start scrolling. */
const SCROLL_PATIENCE = 300;

/** The part of the element that scrolling leaves visible. */
export function visiblePart({ bounds, viewport, states }: LiveElement): Rect | undefined {
  if (!bounds || states.includes('offscreen')) return undefined;
  return intersect(bounds, viewport ?? bounds);
}

/** Whether at least half of it shows in each direction, or as much as the viewport has room for. */
function isInView(element: LiveElement): boolean {
  const { bounds, viewport = bounds } = element;
  if (hasState(element, 'offscreen')) return false;
  if (!bounds || !viewport || bounds.width === 0 || bounds.height === 0) return true;
  const part = visiblePart(element);
  const enough = (side: 'width' | 'height'): boolean =>
    (part?.[side] ?? 0) * 2 >= Math.min(bounds[side], viewport[side]);
  return enough('width') && enough('height');
}

/** Scrolls the element into view if it is not, and returns it with its bounds. The caller holds the pointer. */
export async function reveal(call: Call, found: Resolved): Promise<LiveElement> {
  let element = await refresh(call, found, BOUNDS);
  if (isInView(element)) return element;

  call.checkTime();
  if (call.input !== 'physical' && (await found.app.driver.perform(element, { type: 'scrollIntoView' }, call.signal))) {
    const shown = await keepTrying(
      call,
      async () => {
        element = await refresh(call, found, BOUNDS);
        if (!isInView(element)) throw new NotYet('scrolling into view');
      },
      SCROLL_PATIENCE,
    );
    if (!(shown instanceof NotYet)) return element;
  }
  if (!(await realInputRefusal(call))) element = await revealByWheel(call, found, element);
  if (isInView(element) || visiblePart(element)) return element;
  throw new NotYet(`${describeElement(element)} is scrolled out of view, and scrolling did not bring it back`);
}

async function revealByWheel(call: Call, found: Resolved, start: LiveElement): Promise<LiveElement> {
  const { input } = call.desktop.driver;
  if (!start.viewport) return start;
  await bringToFront(call, found);
  await input.movePointer(center(start.viewport), call.signal);

  const scroller = await scrollerOf(call, found);
  const progress = async (): Promise<{ element: LiveElement; mark: string }> => {
    const element = await refresh(call, found, BOUNDS);
    const position = scroller && (await refresh(call, { ...found, element: scroller }, BOUNDS)).scroll;
    return { element, mark: JSON.stringify([element.bounds, position]) };
  };

  let now = await progress();
  // Some toolkits give no bounds for what is scrolled away: then it is sought downwards, and from the end upwards.
  let guess = 1;
  let notches = 1;
  while (!isInView(now.element)) {
    const before = now;
    const gap = gapToViewport(before.element);
    call.checkTime();
    await input.turnWheel(
      gap?.y ? 0 : Math.sign(gap?.x ?? 0) * notches,
      gap ? Math.sign(gap.y) * notches : guess,
      call.signal,
    );
    await catchUp(call, found.app);
    const moved = await keepTrying(
      call,
      async () => {
        const last = now;
        await pause(call, TWO_FRAMES);
        now = await progress();
        if (now.mark === before.mark || now.mark !== last.mark) throw new NotYet('scrolling into view');
      },
      SCROLL_PATIENCE,
    );
    if (moved instanceof NotYet && now.mark === before.mark) {
      if (gap || guess < 0) break;
      guess = -1;
    }
    notches = notchesFor(gap, gapToViewport(now.element), notches);
  }
  return now.element;
}

async function scrollerOf(call: Call, found: Resolved): Promise<LiveElement | undefined> {
  for (const element of found.index.ancestors(found.element).slice(0, -1)) {
    if ((await found.app.driver.reread(element, { ...BOUNDS, deep: false }, call.signal))?.scroll) return element;
  }
  return undefined;
}

/** How far the element's middle is from the viewport's, in each direction in which it is out of view. */
function gapToViewport({ bounds, viewport }: LiveElement): { x: number; y: number } | undefined {
  if (!bounds || !viewport || sameRect(bounds, viewport)) return undefined;
  const [from, to] = [center(viewport), center(bounds)];
  const outside = (distance: number, room: number): number => (Math.abs(distance) * 2 > room ? distance : 0);
  const y = outside(to.y - from.y, viewport.height);
  const x = outside(to.x - from.x, viewport.width);
  return { x, y: x || y ? y : to.y - from.y };
}

const MOST_NOTCHES = 200;

/** The last turn tells how far a notch scrolls. */
function notchesFor(before: ReturnType<typeof gapToViewport>, after: typeof before, turned: number): number {
  if (!before || !after) return 1;
  const axis = before.y ? 'y' : 'x';
  const perNotch = Math.abs(before[axis] - after[axis]) / turned;
  return perNotch ? Math.min(MOST_NOTCHES, Math.max(1, Math.floor(Math.abs(after[axis]) / perNotch))) : 1;
}
