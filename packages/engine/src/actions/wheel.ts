import {
  center,
  describeElement,
  type LiveElement,
  type PaneproofError,
  type Point,
  type Rect,
  rowsOf,
  unsupported,
  visiblePart,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, pause } from '../calls/retry.js';
import { type Resolved, refresh } from '../lookup.js';
import { turnWheelEvenly } from '../scrolling/turn-wheel.js';
import { TIMEOUTS } from '../timeouts.js';
import { bringToFront } from './foreground.js';
import { BOUNDS, isInView, TWO_FRAMES } from './view.js';

/** More in one go would keep the app busy for seconds. */
export const MOST_NOTCHES = 1000;

/** A search goes by this many, which is less than a page. */
const SEARCH_NOTCHES = 3;
const REWIND_NOTCHES = 50;
/** There and back, and once more since the first turn may have started from between two notches. */
const MOST_OVERSHOOTS = 3;

interface Sighting {
  element: LiveElement;
  /** From the middle of the viewport to the element's, along the axis that is to be scrolled; nothing if unknown. */
  gap: Point | undefined;
  /** Changes whenever the pane scrolls. */
  mark: string;
}

/** Turns the wheel until the element is in view or the pane stops moving. The caller holds the pointer. */
export async function wheelIntoView(call: Call, found: Resolved, start: LiveElement): Promise<LiveElement> {
  const { input } = call.desktop.driver;
  if (!start.viewport) return start;
  await bringToFront(call, found);
  await input.movePointer(center(start.viewport), call.signal);

  const pane = start.bounds ? undefined : await scrollingAncestor(call, found);
  let now = await look(call, found, pane);
  // Where the toolkit gives no position, the pane is wound back and then searched from its top.
  let search = -REWIND_NOTCHES;
  let notches = 1;
  let overshoots = 0;
  const hasMomentum = start.input?.wheelHasMomentum;
  while (!isInView(now.element)) {
    const before = now;
    const [dx, dy] = before.gap ? [Math.sign(before.gap.x) * notches, Math.sign(before.gap.y) * notches] : [0, search];
    call.checkTime();
    await turnWheelEvenly(call, start, dx, dy);
    const comesToRest = async (): Promise<void> => {
      const last = now;
      await found.app.driver.sync(call.signal);
      await pause(call, TWO_FRAMES);
      now = await look(call, found, pane);
      if (now.mark === before.mark || now.mark !== last.mark) throw new NotYet('scrolling into view');
    };
    const isLate = (await keepTrying(call, comesToRest, TIMEOUTS.scroll)) instanceof NotYet;
    if (isLate && hasMomentum && now.mark !== before.mark) await keepTrying(call, comesToRest, call.remaining);
    if (now.mark === before.mark) {
      if (before.gap || search > 0) break;
      search = SEARCH_NOTCHES;
    }
    if (notches === 1 && isPast(before.gap, now.gap)) {
      if (visiblePart(now.element)) break;
      if (++overshoots === MOST_OVERSHOOTS) throw skippedByWheel(now.element);
    }
    notches = notchesFor(before.gap, now.gap, notches);
    if (hasMomentum) notches = Math.ceil(notches / 2);
  }
  return now.element;
}

function isPast(before: Point | undefined, after: Point | undefined): boolean {
  return before !== undefined && after !== undefined && before.x * after.x + before.y * after.y < 0;
}

function skippedByWheel(element: LiveElement): PaneproofError {
  const problem = `one notch of the wheel scrolls past ${describeElement(element)}, since its pane is so small`;
  return unsupported(`${problem}. Pass { input: 'auto' }, or make the window larger.`);
}

async function look(call: Call, found: Resolved, pane: Resolved | undefined): Promise<Sighting> {
  const element = await refresh(call, found, BOUNDS);
  const bounds = element.bounds ?? (await placeByRow(call, found));
  const gap = bounds && element.viewport && gapBetween(element.viewport, bounds);
  return { element, gap, mark: JSON.stringify(bounds ?? (pane && (await refresh(call, pane, BOUNDS)).scroll)) };
}

/** Where a row without a position would be, going by one that is in view. */
async function placeByRow(call: Call, found: Resolved): Promise<Rect | undefined> {
  const { row } = found.element;
  const container = found.index.ancestors(found.element).find(({ rowCount }) => rowCount !== undefined);
  if (row === undefined || !container) return undefined;
  const shown = rowsOf(await refresh(call, { ...found, element: container }, { ...BOUNDS, deep: true })).find(
    visiblePart,
  );
  return shown?.bounds && { ...shown.bounds, y: shown.bounds.y + (row - (shown.row ?? 0)) * shown.bounds.height };
}

async function scrollingAncestor(call: Call, found: Resolved): Promise<Resolved | undefined> {
  for (const element of found.index.ancestors(found.element).slice(0, -1)) {
    // The row around a far cell is made up by the lookup, and cannot be read again.
    if (element.role !== 'row' && (await refresh(call, { ...found, element }, BOUNDS)).scroll)
      return { ...found, element };
  }
  return undefined;
}

/** Up and down comes first, and sideways only when that is right. */
function gapBetween(viewport: Rect, bounds: Rect): Point {
  const [from, to] = [center(viewport), center(bounds)];
  const [x, y] = [to.x - from.x, to.y - from.y];
  return Math.abs(y) * 2 < viewport.height && Math.abs(x) * 2 >= viewport.width ? { x, y: 0 } : { x: 0, y };
}

/** The last turn tells how far a notch scrolls. */
function notchesFor(before: Point | undefined, after: Point | undefined, turned: number): number {
  const axis = before?.y ? 'y' : 'x';
  const perNotch = before && after?.[axis] ? Math.abs(before[axis] - after[axis]) / turned : 0;
  return perNotch ? Math.min(MOST_NOTCHES, Math.max(1, Math.floor(Math.abs(after?.[axis] ?? 0) / perNotch))) : 1;
}
