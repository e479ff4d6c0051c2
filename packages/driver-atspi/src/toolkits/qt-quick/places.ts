/** What cuts an item off, and what lies over it. */
import { type Cover, contains, intersect, type Point, type Rect } from '@paneproof/model';
import { type Accessible, unlessGone } from '../../atspi/accessible.js';
import type { NativeRole } from '../../atspi/protocol.js';
import { nameOf } from '../../tree/names.js';
import { roleOf } from '../../tree/roles.js';
import { asScene, inScene, type QuickAccessible } from './accessible.js';
import { bottomOf } from './item.js';
import { popupAround } from './popups.js';

const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };
/** These let a press through. */
const PASSIVE = new Set<NativeRole>(['label', 'image', 'separator', 'filler', 'progress bar', 'scroll bar']);
/** A window draws these over its content, and lists them before it. */
const BARS = new Set<NativeRole>(['tool bar', 'menu bar']);

/** An item does not cut its children off unless it is told to, as a view nearly always is. */
export async function viewportIn(node: Accessible): Promise<Rect | undefined> {
  const { parent } = node;
  if (!parent) return undefined;
  const holder = await inScene(parent);
  if (!holder) return parent.bounds();
  const outer = await viewportIn(holder);
  const own = (await holder.isView()) ? await ((await isHeader(node)) ? holder.bounds() : bodyOf(holder)) : undefined;
  return own && outer ? (intersect(own, outer) ?? NOWHERE) : outer;
}

/** The part of a view in which its items scroll. */
export async function bodyOf(view: Accessible): Promise<Rect | undefined> {
  const [bounds, [first]] = await Promise.all([view.bounds(), view.children()]);
  const header = first && (await isHeader(first)) ? await first.bounds() : undefined;
  if (!bounds || !header) return bounds;
  const y = Math.max(bounds.y, bottomOf(header));
  return { ...bounds, y, height: bottomOf(bounds) - y };
}

export async function isHeader(row: Accessible): Promise<boolean> {
  const [cell] = (await row.role()) === 'table row' ? await row.children() : [];
  return (await cell?.role())?.endsWith('column header') ?? false;
}

/** Qt's hit test goes by the order of painting. It knows only listed items, and not what an unlisted view cuts off. */
export async function coverIn(node: QuickAccessible, point: Point): Promise<Cover | undefined> {
  const line: Accessible[] = [];
  let scene: Accessible = node;
  for (; scene.parent && (await inScene(scene)); scene = scene.parent) line.push(scene);
  const root = await (await asScene(scene))?.scene();
  const { scale } = scene.frame;
  const path =
    root &&
    (await root.node.childAtPoint({ x: point.x / scale - root.shift.x, y: point.y / scale - root.shift.y }))?.path;
  if (!path || line.some((each) => each.path === path) || (await find(node, path))) return undefined;
  const hit = await find(scene, path);
  if (!hit || !(await takesPress(hit, point)) || (await isAbove(node, line, hit))) return undefined;
  const role = await roleOf(hit);
  return { role, name: await nameOf(hit, role) };
}

async function takesPress(hit: Accessible, point: Point): Promise<boolean> {
  const viewport = await viewportIn(hit);
  if (PASSIVE.has(await hit.role()) || (viewport && !contains(viewport, point))) return false;
  const view = hit.parent && (await inScene(hit.parent));
  return !(await view?.group())?.isGuessed;
}

/** The window itself asks its children in their order, and not by their `z`. */
async function isAbove(node: QuickAccessible, line: Accessible[], hit: Accessible): Promise<boolean> {
  const [own, other] = await Promise.all([node.item(), inScene(hit).then((each) => each?.item())]);
  if (other && (await popupAround(other))) return false;
  if (own && (await popupAround(own))) return true;
  const top = line.at(-1);
  return top !== undefined && BARS.has(await top.role()) && !(await find(top, hit.path));
}

async function find(node: Accessible, path: string): Promise<Accessible | undefined> {
  if (node.path === path) return node;
  const found = await Promise.all((await node.children()).map((child) => unlessGone(find(child, path))));
  return found.find((each) => each !== undefined);
}
