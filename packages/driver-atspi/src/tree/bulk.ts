/** Chooses the bulk calls for a window. */
import { flatten, type LiveElement } from '@paneproof/model';
import type { Accessible, Outline } from '../atspi/accessible.js';
import { readCache } from '../atspi/cache.js';
import { readOutline } from '../atspi/collection.js';
import type { Peer } from '../atspi/peer.js';
import type { Scan } from './scan.js';

/**
 * A bulk call covers closed menus and other tabs too, so it beats single calls only where this share of a window's
 * objects is read.
 */
const SHARE_FOR_DETAILS = 0.3;
const SHARE_FOR_CACHE = 0.5;
/** A window of more objects is worth both even before its share is known. */
const LARGE = 1000;

/** That share at each window's last whole read, by its path. */
const shares = new WeakMap<Peer, Map<string, number>>();

/** Gives the window its outline, with as much about each object as is worth reading in bulk, and runs `build`. */
export async function withOutline(
  scan: Scan,
  window: Accessible,
  build: () => Promise<LiveElement[]>,
): Promise<LiveElement[]> {
  const { peer, path, signal } = window;
  const known = shares.get(peer) ?? new Map<string, number>();
  shares.set(peer, known);
  const share = scan.readsAll ? (known.get(path) ?? SHARE_FOR_DETAILS) : 0;
  // The longer reply comes first, and is decoded while the app writes the other.
  const [early, outline] = await Promise.all([
    share >= SHARE_FOR_CACHE && peer.hasBulkRead ? readCache(peer, signal) : undefined,
    readOutline(window, share >= SHARE_FOR_DETAILS ? scan.facets : []),
  ]);
  const all: Outline[] = outline && scan.readsAll ? flatten(outline) : [];
  const cache = !known.has(path) && all.length > LARGE ? await readCache(peer, signal) : early;
  for (const each of all) each.cached = cache?.get(each.path);
  window.outline = outline;

  const elements = await build();
  if (all.length > 0) known.set(path, elements.flatMap(flatten).length / all.length);
  return elements;
}
