/** Works out what cuts an element off, and whether scrolling would help. */
import {
  areaOf,
  CONTAINER_ROLES,
  describeElement,
  hasState,
  intersect,
  type LiveElement,
  type Rect,
  sameRect,
  visiblePart,
} from '@paneproof/model';
import type { Problem } from '../actions/problems.js';
import type { Call } from '../calls/call.js';
import { type Resolved, windowOf } from '../lookup.js';

/** A frame or a focus ring may lie over an element's edge by this many pixels. */
const EDGE = 2;
const PERCENT = 100;

/** The element carries its bounds, and `shown` is the part of them that is on screen. */
export async function clippingProblem(
  call: Call,
  found: Resolved,
  element: LiveElement,
  shown: Rect | undefined,
): Promise<Problem | undefined> {
  const { bounds } = element;
  const subject = describeElement(element);
  if (!bounds && !hasState(element, 'offscreen')) return undefined;
  if (bounds && areaOf(bounds) === 0)
    return { kind: 'clipped', message: `${subject} has no size`, blocking: true, visible: 0, scrollingHelps: false };
  if (bounds && fills(shown, bounds)) return undefined;

  const share = bounds && shown ? areaOf(shown) / areaOf(bounds) : 0;
  const percent = shown ? Math.min(PERCENT - 1, Math.max(1, Math.round(share * PERCENT))) : 0;
  const { cause, scrollingHelps } = await findCause(call, found, element);
  const by = cause ? describeAncestor(found, cause) : 'the edge of the screen';
  const remedy = !cause ? 'Move its window.' : 'Scrolling does not help; a larger window may.';
  return {
    kind: 'clipped',
    message: `${subject} is clipped by ${by}: ${shown ? `${percent}%` : 'none'} of it shows`,
    advice: scrollingHelps ? 'Scrolling helps, and an action does that by itself.' : remedy,
    blocking: !shown && !scrollingHelps,
    by,
    visible: percent / PERCENT,
    scrollingHelps,
  };
}

function fills(part: Rect | undefined, whole: Rect): boolean {
  return part !== undefined && whole.width - part.width <= EDGE && whole.height - part.height <= EDGE;
}

/** A table, tree or list scrolls its items, also where the toolkit gives no position for that. */
function scrolls({ scroll, role, partial }: LiveElement): boolean {
  return scroll !== undefined || partial === true || CONTAINER_ROLES.includes(role);
}

/** The nearest ancestor that cuts the element off; none if only the screen does. */
async function findCause(
  call: Call,
  found: Resolved,
  now: LiveElement,
): Promise<{ cause?: LiveElement; scrollingHelps: boolean }> {
  const { app, element, index } = found;
  const { bounds } = now;
  const window = windowOf(found)?.bounds;
  const inPanes = visiblePart(now);
  if (bounds && inPanes && window && fills(intersect(inPanes, window), bounds)) return { scrollingHelps: false };

  // The row around a far cell is made up by the lookup, and cannot be read again.
  const above = index
    .ancestors(element)
    .filter(({ role, window }) => !window && role !== 'application' && role !== 'row');
  const reads = above.map((each) => app.driver.reread(each.key, { facets: ['bounds'], deep: false }, call.signal));
  const ancestors = (await Promise.all(reads)).filter((each) => each !== undefined);
  const cuts = (ancestor: LiveElement): boolean => {
    if (!bounds) return scrolls(ancestor);
    return ancestor.bounds !== undefined && !fills(intersect(bounds, ancestor.bounds), bounds);
  };
  const at = ancestors.findIndex(cuts);
  // A pane scrolls a viewport inside itself; and its bars and headers hide a little of what its bounds hold.
  const suspects = at < 0 ? ancestors : ancestors.slice(at, at + 2);
  const isCutByWindow = at < 0 && sameRect(inPanes, bounds);
  const scroller = isCutByWindow ? undefined : suspects.find(scrolls);
  return { cause: scroller ?? ancestors[at] ?? index.topLevel(element), scrollingHelps: scroller !== undefined };
}

/** A pane has no name, so it is told by its kind and place. */
function describeAncestor({ element, index }: Resolved, ancestor: LiveElement): string {
  if (ancestor.role !== 'generic' || ancestor.name) return describeElement(ancestor);
  const kind = scrolls(ancestor) ? 'a scrolling pane' : 'a pane';
  const place = ancestor.bounds ? ` at ${ancestor.bounds.x}, ${ancestor.bounds.y}` : '';
  return `${kind}${place} in ${describeElement(index.topLevel(element))}`;
}
