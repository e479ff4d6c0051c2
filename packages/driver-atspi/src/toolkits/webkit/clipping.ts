/** A box that scrolls may have no object. Then it shows only in its children: some are not showing, although they are in view. */
import { center, intersect, type Point, type Rect, union } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { pageOf, realParent } from '../web/ancestry.js';
import { hitTest } from '../web/changes.js';
import { scrollPosition as ownScrollPosition, viewportOf as viewportInPage } from '../web/scrolling.js';

/** Further siblings are not looked at. */
const MOST_SIBLINGS = 300;

interface Sibling {
  node: Accessible;
  box: Rect;
  shows: boolean;
}

export async function viewportOf(node: Accessible): Promise<Rect | undefined> {
  const around = await viewportInPage(node);
  const box = around && (await boxAround(node, around));
  return (box && intersect(box, around)) ?? around;
}

/** Where the box that scrolls has no object, its nearest ancestor stands for it. */
export async function scrollPosition(node: Accessible): Promise<Point | undefined> {
  const [own, view, children] = await Promise.all([ownScrollPosition(node), viewportInPage(node), siblingsIn(node)]);
  const cutOff = children.find(({ box, shows }) => !shows && view && intersect(box, view));
  if (own || !cutOff) return own;
  const column = children.filter(({ box }) => box.x === cutOff.box.x && box.width === cutOff.box.width);
  const before = column.findIndex(({ shows }) => shows);
  return before < 0 ? undefined : { x: 0, y: before / column.filter(({ shows }) => !shows).length };
}

/** The area of the siblings that show, where the object is cut off by a box that has no object. */
async function boxAround(node: Accessible, view: Rect): Promise<Rect | undefined> {
  const siblings = node.parent ? await siblingsIn(node.parent) : [];
  const at = siblings.findIndex((each) => each.node.path === node.path);
  const own = siblings[at];
  if (!own) return undefined;
  const isInColumn = (other: Sibling | undefined): boolean =>
    other?.box.x === own.box.x && other.box.width === own.box.width;
  let [first, last] = [at, at];
  while (isInColumn(siblings[first - 1])) first--;
  while (isInColumn(siblings[last + 1])) last++;
  const isCutOff = (other: Sibling | undefined): boolean =>
    other?.shows === false && intersect(other.box, view) !== undefined;
  const column = siblings.slice(first, last + 1);
  if (!column.some(isCutOff)) return undefined;
  // One at the edge says that it shows even if only a line of it does.
  const isAtEdge = isCutOff(siblings[at - 1]) || isCutOff(siblings[at + 1]);
  if (own.shows && (!isAtEdge || (await isHit(node)))) return undefined;
  const [one, ...more] = column.filter((each) => each.shows && each !== own).map(({ box }) => box);
  return one && more.reduce(union, one);
}

function siblingsIn(parent: Accessible): Promise<Sibling[]> {
  return parent.once(siblingsIn, async () => {
    // The items of a long list come and go, and the list cuts them off itself.
    const children = (await parent.states()).has('manages descendants') ? [] : await parent.children();
    const all = (children.length > MOST_SIBLINGS ? [] : children).map(async (node) => {
      const [box, states] = await Promise.all([node.bounds(), node.states()]);
      return box && states.has('visible') ? [{ node, box, shows: states.has('showing') }] : [];
    });
    return (await Promise.all(all)).flat();
  });
}

async function isHit(node: Accessible): Promise<boolean> {
  const [page, bounds] = await Promise.all([pageOf(node), node.bounds()]);
  let hit = page && bounds && (await hitTest(page, center(bounds)));
  while (hit && hit.path !== node.path && hit.path !== page?.path) hit = await realParent(hit);
  return hit?.path === node.path;
}
