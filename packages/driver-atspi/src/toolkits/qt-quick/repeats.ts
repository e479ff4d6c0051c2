/** A view that has neither a role nor a scroll bar shows only in its items, which repeat. */
import { grow, intersect, type Rect, sameRect, union } from '@paneproof/model';
import { isNear, type Placed, ROUNDING } from './item.js';

/** A view makes items this far beyond its edges, unless the app sets its `cacheBuffer`. */
const CACHE_BUFFER = 320;
export const FEWEST_REPEATS = 3;
/** A delegate is taken to hold up to this many listed items. */
const MOST_PARTS = 8;
/** These lie over or under other items in any layout. */
const LAYERS = new Set(['dialog', 'popup menu', 'tool tip', 'scroll bar', 'panel', 'filler', 'page tab', 'image']);

export const shapeOf = ({ item, box }: Placed): string => `${item.role} ${box.x} ${box.height}`;

/** Neighbours that are alike and stand in a column may be a view's items, if it is as high as a view makes them. */
export function tallStacks(siblings: Placed[]): Placed[][] {
  const runs: Placed[][] = [];
  for (const each of siblings) {
    const run = runs.at(-1);
    if (run?.[0] && shapeOf(run[0]) === shapeOf(each)) run.push(each);
    else runs.push([each]);
  }
  const isTall = (run: Placed[]): boolean => run.map(({ box }) => box).reduce(union).height > CACHE_BUFFER;
  return runs.filter((run) => run.length >= FEWEST_REPEATS && isTall(run));
}

/** So may any that repeat, in a column, a line or a grid, if they go on beyond the scene or under a neighbour. */
export function cutOffRuns(siblings: Placed[], neighbours: Placed[], scene: Rect): Placed[][] {
  const isCutOff = (run: Placed[]): boolean => {
    const outside = run.filter(({ box }) => !intersect(box, scene));
    if (outside.length > 0) return outside.length < run.length;
    const others = neighbours.filter((each) => !run.includes(each) && !LAYERS.has(each.item.role));
    // What lies over only the last one, or over exactly one, is a cover. A view goes on beyond its edge.
    const liesUnder = (other: Placed): boolean =>
      run.slice(0, -1).some(({ box }) => intersect(grow(box, -ROUNDING), other.box) && !sameRect(box, other.box));
    // Qt gives a label without text the size of its parent.
    return others.some((other) => other.item.role !== 'label' && liesUnder(other));
  };
  const runs: Placed[][] = [];
  for (let start = 0; start < siblings.length; start++) {
    const run = longestRun(siblings.slice(start));
    if (run.length === 0 || !isCutOff(run)) continue;
    runs.push(run);
    start += run.length - 1;
  }
  return runs;
}

/** The longest start of the list in which each item is like the one a delegate before it. */
function longestRun(siblings: Placed[]): Placed[] {
  let longest = 0;
  for (let parts = 1; parts <= MOST_PARTS; parts++) {
    let end = parts;
    while (areAlike(siblings[end - parts], siblings[end])) end++;
    end -= end % parts;
    if (end >= parts * FEWEST_REPEATS) longest = Math.max(longest, end);
  }
  return siblings.slice(0, longest);
}

function areAlike(a: Placed | undefined, b: Placed | undefined): boolean {
  if (!a || !b || a.item.role !== b.item.role || LAYERS.has(a.item.role)) return false;
  const isSameSize = isNear(a.box.width, b.box.width) && isNear(a.box.height, b.box.height);
  return (
    (isSameSize || isNear(a.box.x, b.box.x) || isNear(a.box.y, b.box.y)) && !intersect(grow(a.box, -ROUNDING), b.box)
  );
}
