import { type Cover, intersect, type Point } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { type NativeRole, RELATION } from '../../atspi/protocol.js';
import { nameOf } from '../../tree/names.js';
import { roleOf } from '../../tree/roles.js';
import { pageOf, realParent } from './ancestry.js';
import { engineOf } from './engine.js';
import { realObject } from './placed.js';
import { viewportOf } from './scrolling.js';

/** Pages draw these anew inside their label, which takes the click for them and which accessibility ignores. */
const STYLED = new Set<NativeRole>(['check box', 'radio button', 'toggle button']);
/** A wrapper up to this many times as tall as one of those may be its label's. */
const SNUG = 3;
/** Bounds are rounded outwards. */
const INSET = 3;

/** The page's own hit test, since neither order nor bounds tell what lies on top. Nothing for the other objects. */
export async function coverOf(node: Accessible, point: Point): Promise<{ cover?: Cover } | undefined> {
  const page = await pageOf(node);
  if (!page || node.frame.window?.info.kind === 'popup') return undefined;
  // The text of a menu item or option, and of some other controls, is hit as the page. Its edge then tells.
  const isItem = (await node.role()).endsWith(' item') && (await node.childCount()) === 0;
  const { objectAt } = engineOf(node);
  const edge = await edgeOf(node, point);
  const first = await objectAt(page, isItem ? edge : point);
  const top = first.path === page.path && !isItem ? await objectAt(page, edge) : first;
  if (top.path === page.path && isItem) return {};
  const [hit, own, labels] = await Promise.all([
    lineage(top, page),
    realObject(node).then((real) => lineage(real, page)),
    node.related(RELATION.labelledBy),
  ]);
  const targets = [(await realObject(node)).path, ...labels.map(({ path }) => path)];
  if (node.path === page.path || hit.some(({ path }) => targets.includes(path))) return {};

  const holder = (await top.role()) === 'static' && hit[1] ? hit[1] : top;
  const isAncestor = own.some(({ path }) => path === holder.path);
  if (isAncestor && (await isHitAsParent(node, holder))) return {};
  const named = (await holder.name()) ? holder : top;
  const role = await roleOf(named);
  const cover: Cover = { role, name: await nameOf(named, role) };
  if (isAncestor && (await mayBeLabel(node, holder))) cover.mayBeLabel = true;
  return { cover };
}

/** Where the text is least likely to reach: at the right end. */
async function edgeOf(node: Accessible, point: Point): Promise<Point> {
  const [bounds, viewport] = await Promise.all([node.bounds(), viewportOf(node)]);
  const part = bounds && intersect(bounds, viewport ?? bounds);
  return part ? { x: Math.max(point.x, part.x + part.width - INSET), y: point.y } : point;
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

/** Text is, and so is an option of a <select>. */
async function isHitAsParent(node: Accessible, ancestor: Accessible): Promise<boolean> {
  const role = await node.role();
  return (role === 'static' || role === 'list item') && (await realParent(node))?.path === ancestor.path;
}

/** What accessibility ignores is hit as its nearest ancestor, be it a control's decoration or a backdrop over it. */
async function mayBeLabel(node: Accessible, ancestor: Accessible): Promise<boolean> {
  const [role, inner, outer] = await Promise.all([node.role(), node.extents(), ancestor.extents()]);
  return STYLED.has(role) && inner !== undefined && outer !== undefined && outer.height <= SNUG * inner.height;
}
