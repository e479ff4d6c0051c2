/** Toolkits hang an open menu or drop-down list under what opened it. In our tree it stands in its own window. */
import { hasState, intersect, type LiveElement, type Rect, type Role, union } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import type { XWindow } from '../x11/windows.js';
import { roleOf } from './roles.js';
import { madeUp, origins, type Scan } from './scan.js';

const OPENERS = new Set<Role>(['menuitem', 'combobox', 'button']);

export function opensPopup(role: Role): boolean {
  return OPENERS.has(role);
}

/** Reads what is inside a menu item, combo box or button. What is open goes to `scan.lifted`. */
export async function buildOpened(scan: Scan, node: Accessible, element: LiveElement): Promise<void> {
  const hidden = hasState(element, 'hidden');
  const children = await node.children();
  const isOwnMenu = element.role === 'menuitem' && element.nativeRole === 'menu';
  if (children.length === 0 && !isOwnMenu) return;
  const roles = await Promise.all(children.map(roleOf));
  const menus = isOwnMenu ? children : children.filter((_, at) => roles[at] === 'menu' || roles[at] === 'list');
  const content = menus[0] && (await node.peer.toolkit.opensInPlace?.(menus[0])) ? [] : menus;
  if (scan.deep)
    element.children = await scan.build.children(
      scan,
      children.filter((child) => !content.includes(child)),
      hidden,
    );
  if (content.length === 0 && !isOwnMenu) return;

  const popup = hidden ? undefined : await popupShowing(scan, content);
  element.states = [
    ...element.states.filter((state) => state !== 'expanded' && state !== 'collapsed'),
    popup ? 'expanded' : 'collapsed',
  ];
  if (!scan.deep || (!popup && !scan.hidden)) return;

  const [first] = content;
  const menu = isOwnMenu
    ? await buildOwnMenu(scan, node, popup)
    : first && scan.enter(first) && (await buildList(scan, first, popup));
  if (menu && popup) scan.lifted.set(popup.info.id, menu);
  else if (menu) element.children.push(menu);
}

/** Reads the popups that the object owns into `scan.lifted`, so that they are not met again among its children. */
export async function liftOwnedPopups(scan: Scan, owner: Accessible): Promise<void> {
  const owned = scan.deep ? await owner.peer.toolkit.popupsOwnedBy?.(owner, scan.popups) : undefined;
  for (const [node, popup] of owned ?? [])
    if (scan.enter(node)) scan.lifted.set(popup.info.id, await buildList(scan, node, popup));
}

export function buildList(scan: Scan, node: Accessible, popup: XWindow | undefined): Promise<LiveElement> {
  if (popup) node.ownFrame = { window: popup, scale: node.frame.scale };
  return scan.build.element(scan, node, popup ? 'shown' : 'hidden');
}

/** GTK has no object for the menu that an item opens: the entries are the item's children. */
async function buildOwnMenu(scan: Scan, item: Accessible, popup: XWindow | undefined): Promise<LiveElement> {
  // The entries are drawn in the popup while the item is not, so they get a parent of their own.
  const holder = popup ? item.renew() : item;
  if (popup) holder.ownFrame = { window: popup, scale: item.frame.scale };
  const entries = scan.deep ? await scan.build.children(scan, await holder.children(), !popup) : [];
  const menu = madeUp(`${item.key}/menu`, 'menu', '', popup ? [] : ['hidden'], entries);
  if (scan.facets.includes('bounds')) menu.bounds = popup?.info.bounds;
  origins.set(menu, {
    node: holder,
    rebuild: async (again, fresh) => fresh && buildOwnMenu(again, fresh, fresh.ownFrame?.window),
  });
  return menu;
}

/** The popup window that these objects are drawn in, if they are. */
export async function popupShowing(scan: Scan, nodes: Accessible[]): Promise<XWindow | undefined> {
  if (scan.popups.length === 0) return undefined;
  const boxes = await Promise.all(
    nodes.map(async (node) => ((await node.states()).has('showing') ? node.bounds() : undefined)),
  );
  const [first, ...rest] = boxes.filter((box) => box !== undefined);
  if (!first) return undefined;
  const area = rest.reduce(union, first);
  const misfit = (window: Rect): number =>
    Math.abs(window.x - area.x) + Math.abs(window.width - area.width) + Math.abs(window.y - area.y) / 2;
  return scan.popups
    .filter(({ info, tooltip }) => !tooltip && intersect(info.bounds, area))
    .sort((a, b) => misfit(a.info.bounds) - misfit(b.info.bounds))[0];
}
