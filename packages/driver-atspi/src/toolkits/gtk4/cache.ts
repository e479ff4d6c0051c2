/** GTK 4 is slow to answer, but in one call it describes every widget that was ever asked for, as that is now. */
import type { Accessible, Outline } from '../../atspi/accessible.js';
import { GET_ITEMS } from '../../atspi/cache.js';
import type { Peer } from '../../atspi/peer.js';
import { INTERFACE_PREFIX, type Reference } from '../../atspi/protocol.js';
import { isRecent } from './version.js';

type Item = [
  self: Reference,
  app: Reference,
  parent: Reference,
  index: number,
  childCount: number,
  interfaces: string[],
  name: string,
  role: number,
  description: string,
  states: number[],
];

export interface Described extends Outline {
  /** The paths of all its children; nothing if one has not been asked for yet. */
  parts?: string[];
}

/** GTK counts each widget's earlier siblings anew, so beside more than this the one call is the slower way. */
const MOST_SIBLINGS = 1500;
const PENDING = '?';
const crowded = new WeakSet<Peer>();

/** Lists an object's children, and notes them. */
export async function listChildren(node: Accessible): Promise<string[]> {
  const { peer, path } = node;
  peer.listings.set(path, PENDING);
  const paths = (await node.children()).map((child) => child.path);
  if (peer.listings.get(path) === PENDING) peer.listings.set(path, paths.join());
  if (paths.length > MOST_SIBLINGS) crowded.add(peer);
  return paths;
}

export async function describeAll(peer: Peer, signal: AbortSignal): Promise<Map<string, Described>> {
  const [items = []] = ((crowded.has(peer) || isRecent(peer) ? undefined : await peer.call(GET_ITEMS, signal)) ??
    []) as Item[][];
  const all = new Map<string, Described>();
  const below = new Map<string, string[]>();
  for (const [[, path], , [, parent], index, childCount, interfaces, name, role, Description, states] of items) {
    // A stack's pages are no widgets, and are left out when it is asked for its children.
    if (!interfaces.includes(`${INTERFACE_PREFIX}Component`)) continue;
    const cached = { role, states, interfaces };
    all.set(path, { path, name, childCount, children: [], details: { Description }, cached });
    const siblings = below.get(parent) ?? [];
    below.set(parent, siblings);
    if (index >= 0) siblings[index] = siblings[index] === undefined ? path : '';
  }
  for (const [path, each] of all) {
    const parts = (below.get(path) ?? []).slice(0, each.childCount);
    // A widget that has been hidden is still described, in the place of the next; only a listing tells them apart.
    const isSure = each.childCount === 0 || parts.join() === peer.listings.get(path);
    if (isSure && parts.length === each.childCount) each.parts = parts;
  }
  for (const path of peer.listings.keys()) if (!all.has(path)) peer.listings.delete(path);
  return all;
}
