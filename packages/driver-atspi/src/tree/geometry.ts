import { type Cover, contains, intersect, type Point, type Rect } from '@paneproof/model';
import { type Accessible, unlessGone } from '../atspi/accessible.js';
import type { NativeRole } from '../atspi/protocol.js';
import { nameOf } from './names.js';
import { roleOf } from './roles.js';
import { rangeOf } from './text.js';

const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };
/** Past this many children, it pays to ask whether they are laid out so that none can lie over another. */
const MANY_CHILDREN = 200;
const WINDOW_PANES = new Set<NativeRole>(['layered pane', 'desktop frame']);
const LISTS = new Set<NativeRole>(['list', 'list box', 'menu', 'popup menu', 'table', 'tree', 'tree table']);

/** The area that the object's ancestors leave visible. */
export function viewportOf(node: Accessible): Promise<Rect | undefined> {
  const { parent } = node;
  if (node.ownFrame || !parent) return Promise.resolve(undefined);
  return node.peer.toolkit.viewportOf?.(node).then((own) => own ?? areaInside(parent)) ?? areaInside(parent);
}

/** The viewport of the object's children. */
export function areaInside(node: Accessible): Promise<Rect | undefined> {
  return node.once(areaInside, async () => {
    if (node.ownFrame) return node.ownFrame.window?.client;
    const [outer, role] = await Promise.all([viewportOf(node), node.role()]);
    const own = node.peer.toolkit.clips(role) ? await node.bounds() : undefined;
    return own && outer ? (intersect(own, outer) ?? NOWHERE) : (own ?? outer);
  });
}

export interface ScrollBars {
  x?: Accessible;
  y?: Accessible;
}

/** The scroll bars of an object that scrolls, also those that are not drawn. */
export function scrollBarsOf(node: Accessible): Promise<ScrollBars> {
  return node.once(scrollBarsOf, async () => {
    const bars: ScrollBars = {};
    const { toolkit } = node.peer;
    for (const bar of toolkit.scrollers.has(await node.role()) ? await toolkit.scrollBars(node) : []) {
      const [states, extents, range] = await Promise.all([bar.states(), bar.extents(), rangeOf(bar)]);
      const upright =
        states.has('vertical') || (!states.has('horizontal') && extents && extents.height > extents.width);
      if (range && range.max > range.min && (extents || states.has('visible'))) bars[upright ? 'y' : 'x'] = bar;
    }
    return bars;
  });
}

export async function scrollPosition(node: Accessible): Promise<Point | undefined> {
  if (node.peer.toolkit.scrollPosition) return node.peer.toolkit.scrollPosition(node);
  const bars = await scrollBarsOf(node);
  if (!bars.x && !bars.y) return undefined;
  const [x = 0, y = 0] = await Promise.all(
    [bars.x, bars.y].map(async (bar) => {
      const range = bar && (await rangeOf(bar));
      return range && (range.now - range.min) / (range.max - range.min);
    }),
  );
  return { x, y };
}

/**
 * What is drawn over the object at this point. Toolkits' own hit tests return the first child that holds the point,
 * which is the lowest; but all of them list a later sibling above an earlier one.
 */
export async function coverOf(node: Accessible, point: Point): Promise<Cover | undefined> {
  const own = await node.peer.toolkit.coverOf?.(node, point);
  if (own) return own.cover;
  const above: Promise<Accessible | undefined>[] = [];
  for (let inner = node; inner.parent && !inner.ownFrame; inner = inner.parent)
    above.push(coveringSibling(inner, inner.parent, point));
  const cover = (await Promise.all(above)).find((each) => each !== undefined);
  if (!cover) return undefined;
  const role = await roleOf(cover);
  const [name, states, isWindow] = await Promise.all([nameOf(cover, role), cover.states(), isChildWindow(cover)]);
  return { role, name, modal: states.has('modal'), ...(isWindow && { isChildWindow: true }) };
}

/** A dock or a web page's frame has the same role, but stands in no pane of windows. */
export async function isChildWindow(node: Accessible): Promise<boolean> {
  return (await node.role()) === 'internal frame' && WINDOW_PANES.has((await node.parent?.role()) ?? 'invalid');
}

async function coveringSibling(node: Accessible, parent: Accessible, point: Point): Promise<Accessible | undefined> {
  const listed = await overlappingChildren(parent);
  const siblings = (await parent.peer.toolkit.stack?.(listed)) ?? listed;
  const later = siblings.slice(siblings.findIndex(({ path }) => path === node.path) + 1 || siblings.length);
  // A modal popover is a child of the window, and takes every press outside itself.
  const states = parent.ownFrame ? await Promise.all(later.map((each) => unlessGone(each.states()))) : [];
  return later.findLast((_, at) => states[at]?.has('modal') && states[at].has('showing')) ?? topmostAt(later, point);
}

async function overlappingChildren(node: Accessible): Promise<Accessible[]> {
  const states = await node.states();
  if (states.has('manages descendants')) return [];
  if ((await node.childCount()) <= MANY_CHILDREN) return node.children();
  const role = await node.role();
  const isBox = role === 'filler' && (states.has('vertical') || states.has('horizontal'));
  return isBox || LISTS.has(role) ? [] : node.children();
}

async function topmostAt(nodes: Accessible[], point: Point): Promise<Accessible | undefined> {
  const hits = nodes.map(async (node) => {
    const bounds = await node.bounds();
    if (!bounds || !contains(bounds, point) || !(await node.states()).has('showing')) return undefined;
    // A pane lets the pointer through, unless something in it is there.
    if ((await roleOf(node)) !== 'generic') return node;
    const inside = await topmostAt(await overlappingChildren(node), point);
    return inside ?? ((await node.peer.toolkit.takesPointer?.(node)) ? node : undefined);
  });
  return (await Promise.all(hits.map(unlessGone))).findLast((hit) => hit !== undefined);
}
