/** What has not been read is unknown, and not absent. This finds out where it can, and names what stays unknown. */
import {
  CONTAINER_ROLES,
  describeElement,
  type Facet,
  findsRowsByText,
  flatten,
  type Gap,
  gapsOf,
  hasState,
  hidesContent,
  isField,
  kindsOf,
  type LiveElement,
  mayLookIntoRows,
  PaneproofError,
  type Part,
  type ReadRequest,
  rowsOf,
  type Selector,
  seeksAbsence,
  seeksItems,
  TreeIndex,
} from '@paneproof/model';
import type { Call } from './calls/call.js';
import { NotYet } from './calls/retry.js';
import { isReadable, readAllRows, type Scrolling, unprovable } from './containers.js';
import type { AppContext, Target } from './context.js';
import { searchByScrolling } from './scrolling/search.js';
import { matchInTime, whileMatching } from './time-limit.js';

/** What a caller takes a lookup's matches for: that there is one, that there is none, or that they are all. */
export type Proof = 'presence' | 'absence' | 'count';

/**
 * Reading every row takes time and may scroll, and what a call waits for is seldom there. So one that waits for
 * something to come looks among them only in the second half of its time.
 */
export function isLate(call: Call): boolean {
  return call.remaining < call.timeout / 2;
}

/** Reads into `root` the rows that could change the answer. Returns an element that could and cannot be read. */
export async function closeGaps(
  call: Call,
  target: Target,
  root: LiveElement,
  {
    facets,
    proof,
    searched,
    scrolling,
  }: { facets: readonly Facet[]; proof: Proof | undefined; searched: LiveElement[]; scrolling?: Scrolling },
): Promise<LiveElement | undefined> {
  const { app, selector } = target;
  let unread: LiveElement | undefined;
  const done = new Set(searched);
  const searches = proof === 'absence' || (proof === 'presence' && isLate(call));
  for (;;) {
    const index = new TreeIndex(root);
    const gaps = whileMatching(call, selector, () => gapsOf(selector, index)).filter(
      ({ element }) => !done.has(element),
    );
    if (gaps.length === 0) return unread;
    const needsMore = proof === 'count' || (searches && matchInTime(call, selector, index).length === 0);
    const open = gaps.filter(
      ({ element, isDecisive }) => isDecisive || (needsMore && (proof !== 'presence' || !hidesContent(element))),
    );
    let gap: Gap | undefined;
    for (const each of open) if (!gap && (await matters(call, app, each))) gap = each;
    if (!gap) return unread;
    const { element } = gap;
    done.add(element);
    if (!hidesContent(element) && (await readAllRows(call, app, element, facets))) continue;
    if (
      element.partial &&
      scrolling &&
      (await searchByScrolling(call, target, { root, container: element, facets, ...scrolling }))
    )
      continue;
    if (gap.isDecisive) throw unknownIn(element);
    // What is waited for is seldom in a pane that only happens to scroll, so a miss is not blamed on that.
    if (proof !== 'presence' || !isPane(element)) unread ??= element;
  }
}

/** A control is looked for in the unread rows if those exist as widgets, or if the rows in view hold one like it. */
async function matters(call: Call, app: AppContext, { element, part, isFoundScope }: Gap): Promise<boolean> {
  // Text that is left out may label a field, but nothing is inside a field.
  if (element.omitsText && !element.incomplete && part.kind === 'label' && isFoundScope) return false;
  // A pane that scrolls holds items only if it shows some.
  const isOfItemsInPane = isPane(element) && part.kind === 'role' && part.role;
  if (hidesContent(element) || (findsRowsByText(part) && !isOfItemsInPane)) return true;
  // A locator that starts with another part of the window is the way past a table that is too long to read.
  if (element.holdsControls && (isReadable(element) || !isFoundScope)) return true;
  const facets: Facet[] = part.kind === 'role' && part.id !== undefined ? ['properties'] : [];
  const inView = await app.driver.reread(element.key, { facets, deep: true }, call.signal);
  // What a container makes as it scrolls need not be rows.
  const rows = !inView ? [] : element.partial ? inView.children : rowsOf(inView);
  return rows.flatMap(flatten).some((each) => isLike(each, part));
}

function isPane({ role, partial }: LiveElement): boolean {
  return partial === true && !CONTAINER_ROLES.includes(role);
}

function isLike(element: LiveElement, part: Part): boolean {
  if (part.kind !== 'role') return isField(element.role) || element.role === 'checkbox';
  const hasLikeId = part.id === undefined || element.id?.replace(/\d+/g, '') === part.id.replace(/\d+/g, '');
  return hasLikeId && (!part.role || kindsOf(part.role).includes(element.role));
}

/** The parts of an element, itself included, whose text is not all there. */
export function unreadIn(element: LiveElement): LiveElement[] {
  const isShown = (each: LiveElement): boolean => hasState(element, 'hidden') || !hasState(each, 'hidden');
  return flatten(element).filter((each) => (each.truncated || each.columnCount || hidesContent(each)) && isShown(each));
}

/** Reads the rest of these parts of an element. Returns one that cannot be read. */
export async function readRest(
  call: Call,
  app: AppContext,
  parts: readonly LiveElement[],
  facets: readonly Facet[],
): Promise<LiveElement | undefined> {
  const unreadable = parts.find((part) => hidesContent(part) || !isReadable(part));
  if (unreadable) return unreadable;
  for (const part of parts) if (!(await readAllRows(call, app, part, facets))) return part;
  return undefined;
}

/** Adds to a read's hint what `closeGaps` has to see. */
export function withContainers(
  request: ReadRequest,
  selector: Selector,
  call: Call,
  proof: Proof | undefined,
): ReadRequest {
  const mayBeWrong = seeksAbsence(selector) || (seeksItems(selector) && selector.some(({ kind }) => kind === 'nth'));
  const needsAll = proof !== undefined && (proof !== 'presence' || isLate(call));
  if (!request.wanted || !(mayBeWrong || needsAll) || !mayLookIntoRows(selector)) return request;
  return { ...request, wanted: [{ roles: CONTAINER_ROLES }, ...request.wanted] };
}

/** What to throw for an answer that depends on this element. A window may get its tree late or close, so it is waited for. */
export function unknownIn(element: LiveElement): PaneproofError | NotYet {
  const reason = whyUnknown(element);
  return hidesContent(element)
    ? new NotYet(reason, { code: 'NOT_SUPPORTED' })
    : new PaneproofError('LIMIT_EXCEEDED', reason);
}

export function whyUnknown(element: LiveElement): string {
  if (element.incomplete) return `${describeElement(element)} may hold more than can be read: ${element.incomplete}`;
  if (element.omitsText && !element.truncated)
    return `${describeElement(element)} may show more text than can be read: ${element.omitsText}`;
  if (!element.opaque) return unprovable(element);
  const advice = 'Start the locator with another window, or use getByOcrText().';
  return `${describeElement(element)} has no accessibility tree, so what it holds is not known. ${advice}`;
}
