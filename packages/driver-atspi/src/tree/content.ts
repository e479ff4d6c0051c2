/** Chooses how to read the inside of a window. That changes how long a read takes, and never its answer. */
import { kindsOf, type LiveElement } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import { withOutline } from './bulk.js';
import { buildChildren } from './elements.js';
import { walksToFirst } from './first.js';
import { liftOwnedPopups } from './popups.js';
import { prune } from './prune.js';
import type { Scan } from './scan.js';
import { walkAhead } from './walk-ahead.js';

const WINDOW_ROLES = kindsOf('window');

export async function buildInside(scan: Scan, window: Accessible, hidden: boolean): Promise<LiveElement[]> {
  const wanted = scan.wanted?.filter(({ roles }) => !roles?.every((role) => WINDOW_ROLES.includes(role)));
  if (wanted?.length === 0) return [];

  const early = walksToFirst(window) ? scan.upToFirst() : undefined;
  if (!early) return buildAll(scan, window, hidden, wanted);
  const elements = await buildChildren(early, await window.children(), hidden);
  scan.disturbed ||= early.disturbed;
  // What the walk has learnt is kept, unless an outline is to take its place.
  return early.search?.gaveUp
    ? buildAll(scan, window.peer.hasBulkRead ? window.renew() : window, hidden, wanted)
    : elements;
}

function buildAll(scan: Scan, window: Accessible, hidden: boolean, wanted: Scan['wanted']): Promise<LiveElement[]> {
  return withOutline(scan, window, async () => {
    if (scan.hint && window.peer.toolkit.readAhead) await walkAhead(scan, window, scan.hint);
    // Without a name every role must be asked, and a walk at least leaves out what is hidden.
    else if (wanted?.every(({ name }) => name !== undefined)) await prune(scan, window, wanted);
    if (scan.popups.length > 0 && !hidden) await liftOwnedPopups(scan, window);
    return buildChildren(scan, await window.children(), hidden);
  });
}
