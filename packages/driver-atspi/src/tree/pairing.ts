/** Finds the accessible object of each X window, by title and geometry. */
import type { ReadRequest, Rect } from '@paneproof/model';
import { Accessible, unlessGone } from '../atspi/accessible.js';
import type { Peer } from '../atspi/peer.js';
import { ROOT_PATH } from '../atspi/protocol.js';
import type { XWindow } from '../x11/windows.js';
import { walksToFirst } from './first.js';

/** A window and an object with different titles are the same only if they are this close, in pixels over all edges. */
const CLOSE_ENOUGH = 160;
const OTHER_TITLE = 1e6;

/** The objects that the processes call their windows, with what `pair` needs to know of them. */
export async function readTopLevels(
  peers: Peer[],
  { firstOf }: ReadRequest,
  signal: AbortSignal,
): Promise<Accessible[]> {
  const lists = await Promise.all(peers.map((peer) => Accessible.at(peer, ROOT_PATH, undefined, signal).children()));
  // Without a parent, a window ends every walk upwards.
  const nodes = lists.flat().map(({ peer, path }) => Accessible.at(peer, path, undefined, signal));
  await Promise.all(peers.map((peer) => peer.toolkit.readAhead?.(nodes.filter((node) => node.peer === peer))));
  // The walk to a first match starts there, and each round trip is a tenth of its time.
  const [only, another] = nodes;
  if (firstOf && only && !another && walksToFirst(only)) only.children().catch(() => {});
  await Promise.all(nodes.map(factsOf));
  return nodes;
}

function factsOf(node: Accessible) {
  return node.once(factsOf, () => unlessGone(Promise.all([node.states(), node.name(), node.extents(), node.role()])));
}

export async function pair(
  windows: XWindow[],
  nodes: Accessible[],
  desktopScale: number,
): Promise<Map<XWindow, Accessible>> {
  const facts = await Promise.all(nodes.map(factsOf));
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
