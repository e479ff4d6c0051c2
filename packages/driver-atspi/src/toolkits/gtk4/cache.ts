/** GTK 4 is slow to answer, but in one call it describes every widget that was ever asked for, as that is now. */
import type { Outline } from '../../atspi/accessible.js';
import { GET_ITEMS } from '../../atspi/cache.js';
import type { Peer } from '../../atspi/peer.js';
import { INTERFACE_PREFIX, type Reference } from '../../atspi/protocol.js';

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
  interfaces: string[];
  /** The paths of all its children; nothing if one has not been asked for yet. */
  parts?: string[];
}

/** GTK counts each widget's earlier siblings anew, so beside more than this the one call is the slower way. */
const MOST_SIBLINGS = 1500;
const crowded = new WeakSet<Peer>();

export function noteSiblings(peer: Peer, count: number): void {
  if (count > MOST_SIBLINGS) crowded.add(peer);
}

export async function describeAll(peer: Peer, signal: AbortSignal): Promise<Map<string, Described>> {
  const [items = []] = ((crowded.has(peer) ? undefined : await peer.call(GET_ITEMS, signal)) ?? []) as Item[][];
  const all = new Map<string, Described>();
  const below = new Map<string, string[]>();
  for (const [[, path], , [, parent], index, childCount, interfaces, name, role, Description, states] of items) {
    // A stack's pages are no widgets, and are left out when it is asked for its children.
    if (!interfaces.includes(`${INTERFACE_PREFIX}Component`)) continue;
    const outline = { path, name, childCount, children: [], details: { Description }, cached: { role, states } };
    all.set(path, { ...outline, interfaces });
    const siblings = below.get(parent) ?? [];
    below.set(parent, siblings);
    // A widget that is not listed has the index of the next one that is.
    if (index >= 0) siblings[index] = siblings[index] === undefined ? path : '';
  }
  for (const [path, each] of all) {
    const parts = (below.get(path) ?? []).slice(0, each.childCount);
    if (parts.filter(Boolean).length === each.childCount) each.parts = parts;
  }
  return all;
}
