import {
  assertStateKnown,
  CONTAINER_ROLES,
  describeElement,
  type Facet,
  hasState,
  isCut,
  isField,
  type LiveElement,
  PaneproofError,
  type Role,
  rowsOf,
  textOf,
  textTooLong,
} from '@paneproof/model';
import { wrongKind } from './actions/setter.js';
import type { Call } from './calls/call.js';
import { NotYet, retry } from './calls/retry.js';
import type { Target } from './context.js';
import { readRest, unknownIn, unreadIn } from './gaps.js';
import { findAll, findHidden, findOne, findOneOrNone, noMatch, type Resolved, refresh } from './lookup.js';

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

/** A password field would otherwise pass for an empty one. */
function refusePassword(element: LiveElement): void {
  if (hasState(element, 'password')) {
    throw new PaneproofError(
      'NOT_SUPPORTED',
      `${describeElement(element)} is a password field, whose value is never read`,
    );
  }
}

/** The start of a text must not pass for all of it. */
export function uncut(text: string, element: LiveElement): string {
  if (isCut(text)) throw textTooLong(describeElement(element));
  return text;
}

/** The element must carry `TEXT_DETAIL`. */
export function readableTextOf(element: LiveElement): string {
  refusePassword(element);
  return uncut(textOf(element), element);
}

/** The element must carry its text. */
export function inputValueOf(element: LiveElement): string {
  refusePassword(element);
  if (element.value === undefined && !isField(element.role)) throw wrongKind(element, 'a field', ' Use its text.');
  if (element.value === undefined && element.role === 'combobox') {
    const message = `${describeElement(element)} does not tell accessibility what it shows. Use getByOcrText() on it.`;
    throw new PaneproofError('NOT_SUPPORTED', message);
  }
  return uncut(element.value ?? '', element);
}

export function isEnabled(element: LiveElement): boolean {
  assertStateKnown(element, 'disabled');
  return !hasState(element, 'disabled');
}

const MAY_BE_EDITED = new Set<Role>(['cell', 'treeitem', 'listitem', 'document']);

export function isEditable(element: LiveElement): boolean {
  const takesInput = hasState(element, 'editable') || element.role === 'combobox' || element.role === 'slider';
  if (!takesInput && !isField(element.role) && !MAY_BE_EDITED.has(element.role)) throw wrongKind(element, 'a field');
  if (hasState(element, 'disabled')) return false;
  assertStateKnown(element, 'readonly');
  return takesInput && !hasState(element, 'readonly');
}

/** Rows are read only where the container does not say how many it has. */
export function countRows(call: Call, target: Target): Promise<number> {
  return retry(call, async () => {
    const found = await findOne(call, target);
    const known = found.element.truncated && found.element.rowCount !== undefined;
    return rowCountOf(known ? found.element : await refresh(call, found, { facets: [], deep: true }));
  });
}

/** The element must carry its children. */
export function rowCountOf(element: LiveElement): number {
  if (!CONTAINER_ROLES.includes(element.role)) throw wrongKind(element, 'a table, tree or list');
  if (element.rowCount !== undefined || !element.truncated) return element.rowCount ?? rowsOf(element).length;
  throw new PaneproofError(
    'LIMIT_EXCEEDED',
    `${describeElement(element)} makes its rows on demand, and does not say how many it has`,
  );
}
