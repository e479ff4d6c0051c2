/** Scrolling without the wheel. Neither GTK 3 nor Qt has a working `ScrollTo`, but both let their scroll bars be set. */
import type { LiveElement, Point } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import { scrollBarsOf } from '../tree/geometry.js';
import { Grid } from '../tree/grid.js';
import { rangeOf } from '../tree/text.js';

type Axis = 'x' | 'y';
/** Where the target is from what is in view: before it, in it, or after it; nothing if the toolkit does not say. */
type Direction = -1 | 0 | 1 | undefined;

const SCROLL_ANYWHERE = 6;
const MOST_HALVINGS = 32;
/** A wheel notch scrolls about this part of what is in view. */
const NOTCH = 1 / 5;
const SIDE = { x: 'width', y: 'height' } as const;

export async function scrollIntoView(
  element: LiveElement,
  node: Accessible,
  row: number | undefined,
): Promise<boolean> {
  const container = element.nativeRole ? node.parent : node;
  const grid = row !== undefined && container ? await Grid.of(container) : undefined;
  const target = element.nativeRole ? node : await grid?.item(row ?? 0, 0);
  if (!target) return false;
  if (await target.command('Component', 'ScrollTo', 'u', SCROLL_ANYWHERE)) return true;

  let scrolled = false;
  for (let scroller = target.parent; scroller; scroller = scroller.parent) {
    const bars = await scrollBarsOf(scroller);
    const pane = scroller;
    const where = (axis: Axis): Promise<Direction> =>
      directionOf(target.renew(), pane.renew(), axis, grid?.isTable ? row : undefined);
    if (!bars.x && !bars.y) continue;
    scrolled = true;
    if ((await where('y')) === undefined)
      await sweep(pane, [bars.x, bars.y], async () => (await where('y')) !== undefined);
    for (const axis of ['y', 'x'] as const) if (bars[axis]) await homeIn(bars[axis], () => where(axis));
  }
  return scrolled;
}

async function directionOf(
  target: Accessible,
  pane: Accessible,
  axis: Axis,
  row: number | undefined,
): Promise<Direction> {
  const grid = row !== undefined && target.parent ? await Grid.of(target.parent) : undefined;
  const [own, view] = await Promise.all([target.bounds(), grid ? grid.body() : pane.bounds()]);
  if (own && view) {
    const before = own[axis] < view[axis];
    const after = own[axis] + own[SIDE[axis]] > view[axis] + view[SIDE[axis]];
    return before === after ? 0 : before ? -1 : 1;
  }
  if (!grid || row === undefined || axis === 'x') return undefined;
  const { first, last } = await grid.inView();
  return row < first ? -1 : row > last ? 1 : undefined;
}

/** Halves the bar's range until the target is in view. */
async function homeIn(bar: Accessible, where: () => Promise<Direction>): Promise<void> {
  const range = await rangeOf(bar.renew());
  if (!range) return;
  let { min, max, now } = range;
  let direction = await where();
  for (let halving = 0; direction && max - min >= 1 && halving < MOST_HALVINGS; halving++) {
    if (direction < 0) max = now;
    else min = now;
    now = (direction < 0 ? Math.floor : Math.ceil)((min + max) / 2);
    await bar.setCurrentValue(now);
    // Out of sight again, it has been passed.
    direction = (await where()) ?? (direction < 0 ? 1 : -1);
  }
}

/** GTK 3 gives no position for a widget that is scrolled away, so the pane is paged through until it has one. */
async function sweep(
  pane: Accessible,
  [across, down]: (Accessible | undefined)[],
  found: () => Promise<boolean>,
): Promise<void> {
  const size = await pane.extents();
  for (const x of await stops(across, size?.width)) {
    await across?.setCurrentValue(x);
    for (const y of await stops(down, size?.height)) {
      await down?.setCurrentValue(y);
      if (await found()) return;
    }
  }
}

async function stops(bar: Accessible | undefined, page = 0): Promise<number[]> {
  const range = bar && (await rangeOf(bar));
  if (!range) return [0];
  const step = Math.max(1, page * (1 - NOTCH));
  return Array.from({ length: Math.ceil((range.max - range.min) / step) + 1 }, (_, at) =>
    Math.min(range.max, range.min + at * step),
  );
}

/** Scrolls the object, or the nearest ancestor that scrolls, as the wheel would. */
export async function scrollBy(node: Accessible, { dx, dy }: { dx: number; dy: number }): Promise<boolean> {
  for (let scroller: Accessible | undefined = node; scroller; scroller = scroller.parent) {
    const [bars, size] = await Promise.all([scrollBarsOf(scroller), scroller.extents()]);
    if (!bars.x && !bars.y) continue;
    for (const [axis, notches] of [
      ['x', dx],
      ['y', dy],
    ] as const) {
      const range = notches ? await (bars[axis] && rangeOf(bars[axis])) : undefined;
      const step = (size?.[SIDE[axis]] ?? 0) * NOTCH;
      if (range)
        await bars[axis]?.setCurrentValue(
          Math.round(Math.min(range.max, Math.max(range.min, range.now + notches * step))),
        );
    }
    return true;
  }
  return false;
}

/** Sets the object's own scroll bars, each to a share of its range. */
export async function setScroll(node: Accessible, to: Point): Promise<boolean> {
  const bars = await scrollBarsOf(node);
  for (const axis of ['x', 'y'] as const) {
    const range = await (bars[axis] && rangeOf(bars[axis]));
    if (range) await bars[axis]?.setCurrentValue(range.min + to[axis] * (range.max - range.min));
  }
  return Boolean(bars.x ?? bars.y);
}
