/** The top of the tree: an element for each X window. */
import { CONTAINER_ROLES, kindsOf, type LiveElement, type Point, type Role, type State } from '@paneproof/model';
import { Accessible, unlessGone } from '../atspi/accessible.js';
import type { Peer } from '../atspi/peer.js';
import type { XWindow } from '../x11/windows.js';
import { buildInside } from './content.js';
import { buildChildren } from './elements.js';
import { addFacets } from './facets.js';
import { buildInnerWindows } from './inner-windows.js';
import { pair } from './pairing.js';
import { buildList, popupShowing } from './popups.js';
import { LEAVES, roleOf, windowRole } from './roles.js';
import { madeUp, origins, type Scan } from './scan.js';

/** From the corner of GTK's file dialog to a point inside its Open or Save button, in logical pixels. */
const ACCEPT_BUTTON = { x: 40, y: 26 };
/** GTK's file dialog shows its field for a path only after this key. */
const SHOW_PATH = 'Control+L';
/** It may start on the list of recent files. The time is LOCATION_CHANGED_TIMEOUT in gtkfilechooserwidget.c. */
const FILE_CHOOSER = { showFolder: 'Alt+Home', clearsSelectionAfter: 150, hasNameOnTop: true } as const;

/** In Qt any widget can be a window by itself. */
const CONTROLS = new Set<Role>([...LEAVES, ...CONTAINER_ROLES, 'button', 'textbox', 'combobox']);

export interface Surroundings {
  peers: Peer[];
  /** The desktop's scale, which a toolkit may or may not have applied to its coordinates. */
  scale: number;
  recentlyShown(peer: Peer): string[];
}

/** An element for each window, oldest first, then with `hidden` the windows that are not on screen. */
export async function buildWindows(
  scan: Scan,
  nodes: Accessible[],
  surroundings: Surroundings,
): Promise<LiveElement[]> {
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
  else if (!node && !minimized) Object.assign(element, { opaque: true }, window.tooltip && { role: 'tooltip' });
  if (node?.peer.toolkit.omits && info.kind !== 'popup') element.omits = node.peer.toolkit.omits;
  const input = node?.inputHints && (await node.inputHints());
  if (input) element.input = input;
  if (kindsOf('dialog').includes(element.role)) {
    const acceptAt = element.opaque && window.choosesFile ? acceptButtonOf(window, scale) : undefined;
    element.input = { showPath: SHOW_PATH, acceptAt, ...(native === 'file chooser' && FILE_CHOOSER) };
  }
  if (node && scan.facets.includes('properties')) await addFacets(element, node, ['properties']);
  if (scan.facets.includes('bounds')) element.bounds = info.bounds;
  await node?.peer.toolkit.refine?.(element, node);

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
  return CONTROLS.has(role) ? buildChildren(scan, [node], hidden) : buildInside(scan, node, hidden);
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
