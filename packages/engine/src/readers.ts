import { type Facet, hasState, type LiveElement, rowCountOf } from '@paneproof/model';
import type { Call } from './calls/call.js';
import { NotYet, retry } from './calls/retry.js';
import type { Target } from './context.js';
import { readRest, unknownIn, unreadIn } from './gaps.js';
import { findAll, findHidden, findOne, findOneOrNone, noMatch, type Resolved, refresh } from './lookup.js';
import { dropUndrawn } from './undrawn.js';

/** What a reader needs of an element beyond its role, name and states. */
export interface Detail {
  facets: readonly Facet[];
  deep?: boolean;
  /** Whether the large containers in it must be read with all their rows. */
  whole?: boolean;
}

/** All that `textOf` looks at. */
export const TEXT_DETAIL: Detail = { facets: ['text'], deep: true, whole: true };

export async function withDetail(call: Call, found: Resolved, detail: Detail | undefined): Promise<LiveElement> {
  if (!detail) return found.element;
  const element = await refresh(call, found, detail);
  const unread = detail.whole && (await readRest(call, found.app, unreadIn(element), detail.facets));
  if (unread) throw unknownIn(unread);
  if (detail.deep && detail.facets.includes('text')) await dropUndrawn(call, found, element);
  return element;
}

/** Waits for the one match, and reads it. */
export function readOne(call: Call, target: Target, detail?: Detail): Promise<LiveElement> {
  return retry(call, async () => withDetail(call, await findOne(call, target), detail));
}

/** Reads the matches that are there now. */
export function readAll(call: Call, target: Target, detail?: Detail): Promise<LiveElement[]> {
  return retry(call, async () =>
    Promise.all((await findAll(call, target)).map((found) => withDetail(call, found, detail))),
  );
}

export function isShown(found: Resolved | undefined): boolean {
  return found !== undefined && !hasState(found.element, 'hidden');
}

export const WAIT_STATES = ['visible', 'hidden', 'attached', 'detached'] as const;

export function waitFor(call: Call, target: Target, state: (typeof WAIT_STATES)[number]): Promise<void> {
  if (state !== 'visible') call.waitingFor += ` to be ${state}`;
  const wantsPresence = state === 'visible' || state === 'attached';
  return retry(call, async () => {
    const found = await findOneOrNone(call, target, wantsPresence ? 'presence' : 'absence');
    const hiddenWillDo = state === 'attached' || state === 'detached';
    const present = hiddenWillDo ? (found ?? (await findHidden(call, target))) !== undefined : isShown(found);
    if (present !== wantsPresence) throw wantsPresence ? noMatch(call, target) : new NotYet('it is still there');
  });
}

/** Rows are read only where the container does not say how many it has. */
export function countRows(call: Call, target: Target): Promise<number> {
  return retry(call, async () => {
    const found = await findOne(call, target);
    const known = found.element.truncated && found.element.rowCount !== undefined;
    return rowCountOf(known ? found.element : await refresh(call, found, { facets: [], deep: true }));
  });
}
