/** A page's scroll bars are not in its tree: how far something is scrolled shows only in where its children are. */
import { intersect, type Point, type Rect, union } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import type { NativeRole } from '../../atspi/protocol.js';
import { ownRole, pageOf } from './ancestry.js';
import { engineOf } from './engine.js';
import { headerRows } from './rows.js';

const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };
export const NOTCHES_A_PAGE = 5;

export const SCROLLERS = new Set<NativeRole>([
  'article',
  'document web',
  'form',
  'landmark',
  'list',
  'list box',
  'log',
  'panel',
  'popup menu',
  'scroll pane',
  'section',
  'table',
  'tree',
  'tree table',
]);

function scrolls(node: Accessible): Promise<boolean> {
  return engineOf(node).scrolls(node);
}

/** The object, or its nearest ancestor that scrolls. */
export async function scrollerOf(node: Accessible | undefined): Promise<Accessible | undefined> {
  if (!node || !(await pageOf(node))) return undefined;
  return (await scrolls(node)) ? node : scrollerOf(node.parent);
}

/** The area that a page leaves visible of an object in it. Nothing for the other objects. */
export async function viewportOf(node: Accessible): Promise<Rect | undefined> {
  const { parent } = node;
  const page = parent && node.frame.window?.info.kind !== 'popup' ? await pageOf(parent) : undefined;
  return page && parent ? clipOf(node, parent, page) : undefined;
}

async function clipOf(node: Accessible, parent: Accessible, page: Accessible): Promise<Rect | undefined> {
  const [inside, bounds, states, role] = await Promise.all([
    areaInside(parent, page),
    node.bounds(),
    node.states(),
    ownRole(node),
  ]);
  // What shows outside its ancestors has a fixed position, or is in the top layer.
  if (inside && bounds && states.has('showing') && !intersect(bounds, inside)) return page.bounds();
  const isData = role === 'table cell' || (role === 'table row' && !(await isHeader(node, parent)));
  return isData && inside && (await ownRole(parent)) !== 'table row' ? belowHeader(parent, inside) : inside;
}

function areaInside(node: Accessible, page: Accessible): Promise<Rect | undefined> {
  return node.once(areaInside, async () => {
    if (node === page || !node.parent) return node.bounds();
    const [outer, role] = await Promise.all([clipOf(node, node.parent, page), ownRole(node)]);
    const clips = role === 'document web' || role === 'list box' || (await scrolls(node));
    const own = clips ? await node.bounds() : undefined;
    return own && outer ? (intersect(own, outer) ?? NOWHERE) : (own ?? outer);
  });
}

async function isHeader(row: Accessible, table: Accessible): Promise<boolean> {
  return (await headerRows(table)).some(({ path }) => path === row.path);
}

/** A header may stick to the top, and the rows pass under it. */
export async function belowHeader(table: Accessible, area: Rect): Promise<Rect> {
  const header = await (await headerRows(table)).at(-1)?.bounds();
  const top = Math.max(area.y, header ? header.y + header.height : area.y);
  return { ...area, y: top, height: Math.max(0, area.y + area.height - top) };
}

/** From 0 to 1. */
export async function scrollPosition(node: Accessible): Promise<Point | undefined> {
  if (!(await scrolls(node))) return undefined;
  const children = await node.children();
  // The first may be a header that sticks.
  const ends = [children[0], children[1], children.at(-1)];
  const [view, ...boxes] = await Promise.all([node, ...ends].map((each) => each?.bounds()));
  if (!view) return undefined;
  const all = boxes.filter((box) => box !== undefined).reduce(union, view);
  const share = (before: number, beyond: number): number => (beyond > 0 ? before / beyond : 0);
  return { x: share(view.x - all.x, all.width - view.width), y: share(view.y - all.y, all.height - view.height) };
}
