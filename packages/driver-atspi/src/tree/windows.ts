/** The top of the tree: pairs each X window with its accessible object, and reads it. */
import type { LiveElement, Point, Rect, State } from '@paneproof/model';
import { Accessible, unlessGone } from '../atspi/accessible.js';
import type { Peer } from '../atspi/peer.js';
import { ROOT_PATH } from '../atspi/protocol.js';
import type { XWindow } from '../x11/windows.js';
import { withOutline } from './bulk.js';
import { buildChildren } from './elements.js';
import { addFacets } from './facets.js';
import { buildInnerWindows } from './inner-windows.js';
import { buildList, liftOwnedPopups, popupShowing } from './popups.js';
import { roleOf, windowRole } from './roles.js';
import { madeUp, origins, type Scan } from './scan.js';
import { walkAhead } from './walk-ahead.js';

/** A window and an object with different titles are the same only if they are this close, in pixels over all edges. */
const CLOSE_ENOUGH = 160;
const OTHER_TITLE = 1e6;
/** From the corner of GTK's file dialog to a point inside its Open or Save button, in logical pixels. */
const ACCEPT_BUTTON = { x: 40, y: 26 };

export interface Surroundings {
  peers: Peer[];
  /** The desktop's scale, which a toolkit may or may not have applied to its coordinates. */
  scale: number;
  recentlyShown(peer: Peer): string[];
}

/** An element for each window, oldest first, then with `hidden` the windows that are not on screen. */
export async function buildWindows(scan: Scan, surroundings: Surroundings): Promise<LiveElement[]> {
  const roots = surroundings.peers.map((peer) => Accessible.at(peer, ROOT_PATH, undefined, scan.signal));
  const lists = await Promise.all(roots.map((root) => root.children()));
  // Without a parent, a window ends every walk upwards.
  const nodes = lists.flat().map(({ peer, path }) => Accessible.at(peer, path, undefined, scan.signal));
  await Promise.all(
    surroundings.peers.map((peer) => peer.toolkit.readAhead?.(nodes.filter((node) => node.peer === peer))),
  );
  const paired = await pair(scan.windows, nodes, surroundings.scale);

  const build = async (window: XWindow): Promise<LiveElement> =>
    (await scan.tolerate(buildWindow(scan, window, paired.get(window), surroundings.scale))) ??
    buildWindow(scan, window, undefined, surroundings.scale);
  // What opened a popup knows best what is in it, so the ordinary windows go first.
  const withInner = async (window: XWindow): Promise<LiveElement[]> => {
    const inner = (await scan.tolerate(buildInnerWindows(scan, paired.get(window)))) ?? [];
    return [await build(window), ...inner];
  };
  const ordinary = scan.windows.filter((window) => !scan.popups.includes(window));
  const elements = (await Promise.all(ordinary.map(withInner))).flat();
  for (const popup of scan.popups) {
    if (!scan.lifted.has(popup.info.id) && !paired.has(popup)) await liftOrphan(scan, popup, surroundings);
    elements.push(await build(popup));
  }
  const closed = scan.hidden ? nodes.filter((node) => !node.ownFrame) : [];
  const hidden = await Promise.all(closed.map((node) => scan.tolerate(buildClosedWindow(scan, node))));
  return [...elements, ...hidden.filter((element) => element !== undefined)];
}

async function pair(windows: XWindow[], nodes: Accessible[], desktopScale: number): Promise<Map<XWindow, Accessible>> {
  const facts = await Promise.all(
    nodes.map((node) => unlessGone(Promise.all([node.states(), node.name(), node.extents()]))),
  );
  const candidates = nodes.flatMap((node, at) => {
    const [states, name, extents] = facts[at] ?? [];
    if (!states?.has('visible') && !states?.has('iconified')) return [];
    return windows
      .filter(({ info }) => info.pid === node.peer.pid || !nodes.some(({ peer }) => peer.pid === info.pid))
      .flatMap((window) =>
        [...new Set([1, desktopScale, 2])].map((scale) => {
          const distance = extents
            ? Math.min(...[window.client, window.info.bounds].map((area) => misfit(area, extents, scale)))
            : OTHER_TITLE / 2;
          const sameTitle = window.info.kind !== 'popup' && window.info.title.trim() === name?.trim();
          return {
            window,
            node,
            scale,
            // Having no title is no likeness: a GTK window with a header bar has no name, whatever its title.
            cost: distance + (sameTitle && name ? 0 : OTHER_TITLE),
            fits: sameTitle || distance <= CLOSE_ENOUGH * scale,
          };
        }),
      );
  });
  const paired = new Map<XWindow, Accessible>();
  for (const { window, node, scale } of candidates.filter(({ fits }) => fits).sort((a, b) => a.cost - b.cost)) {
    if (paired.has(window) || node.ownFrame) continue;
    node.ownFrame = { window, scale };
    paired.set(window, node);
  }
  return paired;
}

/** Size counts for more than position, which some toolkits do not know. */
function misfit(area: Rect, extents: Rect, scale: number): number {
  const gap = (side: keyof Rect): number => Math.abs(area[side] - extents[side] * scale);
  return gap('width') + gap('height') + Math.min(CLOSE_ENOUGH / 2, gap('x') + gap('y'));
}

/** A context menu that is nobody's child is found through the event that announced it. */
async function liftOrphan(scan: Scan, popup: XWindow, { peers, recentlyShown }: Surroundings): Promise<void> {
  for (const peer of peers.filter(({ pid }) => pid === popup.info.pid)) {
    const known = await peer.toolkit.orphanMenu?.(peer, scan.signal);
    for (const path of known ? [known] : recentlyShown(peer)) {
      const node = Accessible.at(peer, path, undefined, scan.signal);
      const role = await unlessGone(roleOf(node));
      const extents = role === 'menu' || role === 'list' ? await node.extents() : undefined;
      if (!extents) continue;
      node.ownFrame = { window: popup, scale: Math.max(1, Math.round(popup.client.width / extents.width)) };
      if ((await unlessGone(popupShowing(scan, [node]))) !== popup || !scan.enter(node)) continue;
      const list = await scan.tolerate(buildList(scan, node, popup));
      if (list) scan.lifted.set(popup.info.id, list);
      return;
    }
  }
}

async function buildWindow(
  scan: Scan,
  window: XWindow,
  node: Accessible | undefined,
  scale: number,
): Promise<LiveElement> {
  const { info } = window;
  const minimized = info.state === 'minimized';
  const [native, nativeStates] = node ? await Promise.all([node.role(), node.states()]) : [];
  const states: State[] = [];
  if (minimized) states.push('hidden');
  if (info.kind !== 'popup' && (window.modal || nativeStates?.has('modal'))) states.push('modal');
  const name = info.title || (info.kind === 'popup' ? '' : ((await node?.name())?.trim() ?? ''));
  const element = madeUp(`window/${info.id}`, windowRole(native, info.kind === 'dialog'), name, states, []);
  Object.assign(element, { window: info, nativeRole: native ?? '' });

  const lifted = scan.lifted.get(info.id);
  const isWanted = scan.deep && !(scan.dialogsOnly && element.role === 'window');
  if (lifted) element.children = [lifted];
  else if (node && isWanted && (!minimized || scan.hidden))
    element.children = await buildContent(scan, node, window, minimized);
  else if (!node && !minimized) element.opaque = true;
  if (element.opaque && window.choosesFile) element.acceptsFileAt = acceptButtonOf(window, scale);
  if (node)
    await addFacets(
      element,
      node,
      scan.facets.filter((facet) => facet === 'properties'),
    );
  if (scan.facets.includes('bounds')) element.bounds = info.bounds;

  const content = lifted && origins.get(lifted);
  origins.set(element, {
    node: content ? content.node : node,
    async rebuild(again, fresh) {
      const now = again.windows.find((each) => each.info.id === info.id);
      const inside = now && content && (await content.rebuild(again, fresh));
      if (inside) again.lifted.set(info.id, inside);
      return now && buildWindow(again, now, content ? undefined : fresh, scale);
    },
  });
  return element;
}

/** GTK puts it last in the bottom row; or in the title bar, where it draws that itself. */
function acceptButtonOf({ info: { bounds }, client }: XWindow, scale: number): Point {
  const [x, y] = [ACCEPT_BUTTON.x * scale, ACCEPT_BUTTON.y * scale];
  const hasOwnTitleBar = bounds.y >= client.y;
  return hasOwnTitleBar
    ? { x: bounds.width - x, y }
    : { x: client.x - bounds.x + client.width - x, y: client.y - bounds.y + client.height - y };
}

async function buildContent(scan: Scan, node: Accessible, window: XWindow, hidden: boolean): Promise<LiveElement[]> {
  const role = await roleOf(node);
  // The popup's own object may be the menu, list or tooltip itself.
  if (window.info.kind === 'popup' && role !== 'generic')
    return scan.enter(node) ? [await buildList(scan, node, window)] : [];
  return withOutline(scan, node, async () => {
    await (scan.hint && node.peer.toolkit.readAhead ? walkAhead(scan, node, scan.hint) : scan.prune(node));
    if (scan.popups.length > 0 && !hidden) await liftOwnedPopups(scan, node);
    return buildChildren(scan, await node.children(), hidden);
  });
}

async function buildClosedWindow(scan: Scan, node: Accessible): Promise<LiveElement | undefined> {
  const native = await node.role();
  // A closed popup's content is already in the tree, under what opens it.
  if (native === 'window') return undefined;
  const children = scan.deep ? await buildChildren(scan, await node.children(), true) : [];
  const element = {
    ...madeUp(node.key, windowRole(native, false), (await node.name()).trim(), ['hidden'], children),
    nativeRole: native,
  };
  origins.set(element, { node, rebuild: async (again, fresh) => fresh && buildClosedWindow(again, fresh) });
  return element;
}
