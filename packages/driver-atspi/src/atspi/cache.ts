import type { Peer } from './peer.js';
import { INTERFACE_PREFIX, type Reference } from './protocol.js';

/** As `GetRole`, `GetState` and `GetInterfaces` give them. */
export interface CachedFacts {
  role: number;
  states: number[];
  interfaces: string[];
}

export const GET_ITEMS = { path: '/org/a11y/atspi/cache', interface: `${INTERFACE_PREFIX}Cache`, member: 'GetItems' };
/** Versions differ in the middle of an item, so these count from its end. */
const INTERFACES_AT = -5;
const ROLE_AT = -3;
const STATES_AT = -1;

/**
 * The facts of the objects that an app has listed, by path. It works them out as it answers, so they are fresh; but the
 * list misses new objects and holds old ones, so it must never say what exists.
 */
export async function readCache(peer: Peer, signal: AbortSignal): Promise<Map<string, CachedFacts>> {
  const [items = []] = ((await peer.call(GET_ITEMS, signal)) ?? []) as [Reference, ...unknown[]][][];
  // Thousands of objects are of a few kinds, and share their facts.
  const kinds = new Map<string, CachedFacts>();
  const facts = new Map<string, CachedFacts>();
  for (const item of items) {
    const role = item.at(ROLE_AT) as number;
    const states = item.at(STATES_AT) as number[];
    const interfaces = item.at(INTERFACES_AT) as string[];
    const kind = `${role} ${states} ${interfaces}`;
    const known = kinds.get(kind) ?? { role, states, interfaces };
    kinds.set(kind, known);
    facts.set(item[0][1], known);
  }
  return facts;
}
