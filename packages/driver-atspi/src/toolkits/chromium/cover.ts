import type { Cover, Point } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { RELATION } from '../../atspi/protocol.js';
import { nameOf } from '../../tree/names.js';
import { roleOf } from '../../tree/roles.js';
import { ChromiumAccessible } from './accessible.js';
import { pageOf, realParent } from './ancestry.js';
import { objectAt } from './hit-test.js';
import { viewportOf } from './scrolling.js';

/** A wrapper up to this many times as tall as a control is a part of it, as the box around a styled check box is. */
const SNUG = 3;
/** Bounds are rounded outwards. */
const INSET = 2;

/** The page's own hit test, since neither order nor bounds tell what lies on top. Nothing for the other objects. */
export async function coverOf(node: Accessible, point: Point): Promise<{ cover?: Cover } | undefined> {
  const page = await pageOf(node);
  if (!page || node.frame.window?.info.kind === 'popup') return undefined;
  const isMenuItem = (await node.role()).endsWith('menu item');
  const edge = await edgeOf(node, point);
  // The text of a menu item, and of some other controls, is hit as the page. The edge above it then tells.
  const first = await objectAt(page, isMenuItem ? edge : point);
  const top = first.path === page.path && !isMenuItem ? await objectAt(page, edge) : first;
  if (top.path === page.path && isMenuItem) return {};
  const [hit, own, labels] = await Promise.all([
    lineage(top, page),
    lineage(node, page),
    node.related(RELATION.labelledBy),
  ]);
  const targets = [await pathOf(node), ...labels.map(({ path }) => path)];
  if (node.path === page.path || hit.some(({ path }) => targets.includes(path))) return {};

  const holder = (await top.role()) === 'static' && hit[1] ? hit[1] : top;
  if (own.some(({ path }) => path === holder.path) && (await isPartOf(node, holder))) return {};
  const named = (await holder.name()) ? holder : top;
  const role = await roleOf(named);
  return { cover: { role, name: await nameOf(named, role) } };
}

async function edgeOf(node: Accessible, { x, y }: Point): Promise<Point> {
  const [bounds, viewport] = await Promise.all([node.bounds(), viewportOf(node)]);
  return { x, y: bounds ? Math.min(y, Math.max(bounds.y, viewport?.y ?? bounds.y) + INSET) : y };
}

function pathOf(node: Accessible): Promise<string> | string {
  return node instanceof ChromiumAccessible ? node.realPath() : node.path;
}

/** The object and those around it, up to the page and without it. */
async function lineage(node: Accessible, page: Accessible): Promise<Accessible[]> {
  const all: Accessible[] = [];
  for (let next: Accessible | undefined = node; next && next.path !== page.path; next = await realParent(next)) {
    if (all.some(({ path }) => path === next?.path)) break;
    all.push(next);
  }
  return all;
}

/** What accessibility ignores is hit as its nearest ancestor, be it a control's decoration or a backdrop over it. */
async function isPartOf(node: Accessible, ancestor: Accessible): Promise<boolean> {
  const [role, inner, outer] = await Promise.all([node.role(), node.extents(), ancestor.extents()]);
  if (role === 'static' && (await realParent(node))?.path === ancestor.path) return true;
  return inner !== undefined && outer !== undefined && outer.height <= SNUG * inner.height;
}
