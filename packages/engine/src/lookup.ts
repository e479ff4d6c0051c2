import {
  ALL_FACETS,
  abortable,
  describeElement,
  explainMatches,
  explainMiss,
  type Facet,
  flatten,
  hasState,
  isCut,
  isPainted,
  isTitledWindow,
  isTooltip,
  kindsOf,
  type LiveElement,
  type NativeWindow,
  needsOf,
  PaneproofError,
  type Part,
  printSelector,
  type ReadRequest,
  type Selector,
  TreeIndex,
  usesOcr,
  within,
} from '@paneproof/model';
import type { Call } from './calls/call.js';
import { NotYet } from './calls/retry.js';
import { readScopedContainers, unprovable } from './containers.js';
import type { AppContext, Target } from './context.js';
import { closeGaps, type Proof, unknownIn, whyUnknown, withContainers } from './gaps.js';
import { assertNothingOmitted } from './omitted.js';
import { addPaintedText, explainPaintedMatches, explainPaintedMiss, rereadPainted } from './painted.js';
import { rememberedFacets } from './scrolling/search.js';
import { matchInTime, whileMatching } from './time-limit.js';
import { TIMEOUTS } from './timeouts.js';
import { assertDrawn } from './undrawn.js';
import { assertNoTextMissed } from './unlisted-text.js';

/** What one read of the app says about a selector. */
export interface Lookup {
  matches: LiveElement[];
  index: TreeIndex<LiveElement>;
  /** A container that the selector looks into and that could not be read whole; or an element whose text was cut. */
  unread: LiveElement | undefined;
}

/** With `inPlace` a lookup does not scroll to find a match. */
type InPlace = { inPlace?: boolean };

/** One element, and the read that it came from. */
export interface Resolved {
  app: AppContext;
  element: LiveElement;
  index: TreeIndex<LiveElement>;
}

/**
 * Reads the live app and matches the selector. One try: it throws `NotYet` where there is nothing to read. `whole` also
 * reads what does not bear on the match, so that the index can tell the matches from all else.
 */
export async function lookUp(
  call: Call,
  target: Target,
  { whole, proof, inPlace }: { whole?: Partial<ReadRequest>; proof?: Proof } & InPlace = {},
): Promise<Lookup> {
  const { app, selector } = target;
  const needs = needsOf(selector);
  const request = whole
    ? { facets: ALL_FACETS, hidden: whole.hidden || needs.hidden, view: whole.view ?? needs.view }
    : withContainers(needs, selector, call, proof);
  const root = await readWithChildWindows(call, target, request);
  app.passwords.maskRevealed(root);
  if (!root.children.some(({ window }) => window)) {
    await abortable(within(Math.min(TIMEOUTS.exitAfterLastWindow, call.remaining), app.run.exited), call.signal);
    app.assertRunning();
  }
  if (!selector.every(needsNoTree)) assertHasTree(app, root);
  const { facets } = request;
  const mayScroll = proof && !inPlace && !usesOcr(selector) && !asksForPlace(selector);
  const scrolling = mayScroll ? { needsAll: proof === 'count' } : undefined;
  // Scrolling is slow, and would not help with text that is in no tree.
  if (proof === 'count') await assertNoTextMissed(call, target, root, proof);
  const { searched, unread: scoped } = await readScopedContainers(call, target, root, facets, scrolling);
  if (proof === 'absence') await assertNoTextMissed(call, target, root, proof);
  const beside = usesOcr(selector)
    ? undefined
    : await closeGaps(call, target, root, { facets, proof, searched, scrolling });
  const unread = scoped ?? beside;
  if (usesOcr(selector)) await addPaintedText(call, selector, root);
  const index = new TreeIndex(root);
  if (proof) await assertNoTextMissed(call, target, root, proof);
  const matches = matchInTime(call, selector, index);
  if (matches.length === 0 && proof && proof !== 'presence') await assertNothingOmitted(call, target, index);
  return { matches, index, unread: unread ?? findCutText(call, selector, index) };
}

/** Child windows are looked for only where no top-level window has the title, since that takes a look inside each. */
async function readWithChildWindows(call: Call, { app, selector }: Target, request: ReadRequest): Promise<LiveElement> {
  const root = await app.driver.read(request, call.signal);
  if (!request.wanted || !isTitledWindow(selector[0])) return root;
  if (matchInTime(call, selector.slice(0, 1), new TreeIndex(root)).some(({ window }) => window)) return root;
  const wanted = [{ roles: ['group' as const] }, ...request.wanted];
  return app.driver.read({ ...request, wanted, firstOf: undefined }, call.signal);
}

function asksForPlace(selector: Selector): boolean {
  return selector.some((part) =>
    'selector' in part
      ? asksForPlace(part.selector)
      : part.kind === 'role' && part.filters.some((filter) => 'state' in filter && filter.state === 'offscreen'),
  );
}

/** An element whose text was cut, where the selector searches texts. */
function findCutText(call: Call, selector: Selector, index: TreeIndex<LiveElement>): LiveElement | undefined {
  const searchesText = (part: Part): boolean =>
    part.kind === 'text' || ('selector' in part && part.selector.some(searchesText));
  const at = selector.findIndex(searchesText);
  const cut = at < 0 ? [] : index.descendants(index.root).filter(({ value, text }) => isCut(value) || isCut(text));
  if (cut.length === 0) return undefined;
  const scopes = selector[at]?.kind === 'or' ? [index.root] : matchInTime(call, selector.slice(0, at), index);
  return cut.find((element) => scopes.some((scope) => index.isInside(element, scope)));
}

function needsNoTree(part: Part): boolean {
  if ('selector' in part) return part.selector.every(needsNoTree);
  return (
    part.kind === 'ocr' ||
    part.kind === 'hasText' ||
    part.kind === 'hasNotText' ||
    part.kind === 'window' ||
    (part.kind === 'same' && kindsOf('window').includes(part.identity.role)) ||
    part.kind === 'nth' ||
    (part.kind === 'role' && (part.role === 'window' || part.role === 'dialog'))
  );
}

export function assertHasTree(app: AppContext, root: LiveElement): void {
  const windows = root.children.filter(({ window }) => window);
  if (windows.length === 0 || !windows.every(({ opaque }) => opaque)) return;
  const explain = (): Promise<string[]> => app.driver.advice({ type: 'no tree' });
  throw new NotYet(`${app.name} shows a window, but no accessibility tree`, { code: 'ACCESSIBILITY_OFF', explain });
}

/** Every match; throws where there may be more than were read. */
export async function findAll(call: Call, target: Target): Promise<Resolved[]> {
  const { matches, index, unread } = await lookUp(call, target, { proof: 'count' });
  if (unread) throw unknownIn(unread);
  await assertDrawn(
    call,
    target.app,
    matches.filter((each) => !rememberedFacets(each)),
    index,
  );
  return matches.map((element) => ({ app: target.app, element, index }));
}

/** The one match, or nothing where its absence is proved. A caller that only waits for it asks for `'presence'`. */
export async function findOneOrNone(
  call: Call,
  target: Target,
  proof: Proof = 'absence',
  { inPlace }: InPlace = {},
): Promise<Resolved | undefined> {
  const lookup = await lookUp(call, target, { proof, inPlace });
  const { matches, unread } = lookup;
  if (matches.length === 0 && unread)
    throw proof === 'presence' ? noMatchInRowsRead(call, target, unread) : unknownIn(unread);
  const found = await strictly(call, target, lookup);
  if (found) await assertDrawn(call, target.app, [found.element], found.index);
  return found;
}

/** The first element that the selector would match if nothing were hidden. */
export async function findHidden(call: Call, { app, selector }: Target): Promise<Resolved | undefined> {
  const root = await app.driver.read({ ...needsOf(selector), hidden: true }, call.signal);
  const hidden = flatten(root).filter((each) => hasState(each, 'hidden'));
  for (const each of hidden) each.states = each.states.filter((state) => state !== 'hidden');
  const index = new TreeIndex(root);
  const [element] = matchInTime(call, selector, index);
  for (const each of hidden) each.states.push('hidden');
  return element && { app, element, index };
}

/** The one match. */
export async function findOne(call: Call, target: Target): Promise<Resolved> {
  const lookup = await lookUp(call, target, { proof: 'presence' });
  const found = await strictly(call, target, lookup);
  if (found) return found;
  const { unread } = lookup;
  throw unread ? noMatchInRowsRead(call, target, unread) : noMatch(call, target);
}

/** What is waited for may still come where it can be seen, so this is refused only at the deadline. */
function noMatchInRowsRead(call: Call, target: Target, unread: LiveElement): NotYet {
  const explain = async (): Promise<string[]> => [
    unprovable(unread),
    ...((await noMatch(call, target).options.explain?.()) ?? []),
  ];
  return new NotYet('no match in the rows that were read', { code: 'LIMIT_EXCEEDED', explain });
}

async function strictly(call: Call, target: Target, { matches, index }: Lookup): Promise<Resolved | undefined> {
  const [element, ...others] = matches;
  call.aimAt(others.length === 0 ? element : undefined);
  if (others.length === 0) return element && { app: target.app, element, index };
  if (usesOcr(target.selector))
    throw new PaneproofError('AMBIGUOUS_TARGET', explainPaintedMatches(target.selector, matches));
  // The hint left out what tells the matches apart.
  const whole = await readWhole(call, target, {});
  const again = matchInTime(call, target.selector, whole);
  if (again.length < 2) throw new NotYet('the app changed while it was being read');
  const lines = [
    `${printSelector(target.selector)} matches ${again.length} elements:`,
    ...explainMatches(again, whole),
    'Use one of these selectors, or .first() if any will do.',
  ];
  throw new PaneproofError('AMBIGUOUS_TARGET', lines.join('\n'));
}

export function noMatch(call: Call, target: Target): NotYet {
  const explain = async (): Promise<string[]> => {
    const read = usesOcr(target.selector) ? explainPaintedMiss(call) : [];
    if (read.length > 0) return read;
    const index = await readWhole(call, target, { hidden: true });
    const lines = whileMatching(call, target.selector, () => explainMiss(target.selector, index));
    return [...lines, ...blindSpots(index)];
  };
  return new NotYet('no match', { explain });
}

async function readWhole(call: Call, target: Target, { hidden = false }): Promise<TreeIndex<LiveElement>> {
  const needs = needsOf(target.selector);
  const facets = [...new Set<Facet>([...needs.facets, 'properties'])];
  const root = await target.app.driver.read({ facets, hidden: hidden || needs.hidden }, call.signal);
  const { searched } = await readScopedContainers(call, target, root, facets);
  // The matches to tell apart may all lie in rows that are out of view.
  if (!hidden) await closeGaps(call, target, root, { facets, proof: 'absence', searched });
  return new TreeIndex(root);
}

/** Parts of the app that the lookup could not see into. */
function blindSpots(index: TreeIndex<LiveElement>): string[] {
  const shown = index.descendants(index.root).filter((element) => !hasState(element, 'hidden'));
  const lines: string[] = [];
  if (shown.some((each) => each.opaque && !isTooltip(each))) {
    lines.push(
      'A window or menu of this app is on screen but not in its accessibility tree. Drive that with keys, or with getByOcrText().',
    );
  }
  if (shown.some(({ mayShowMoreText, omitsText }) => mayShowMoreText || omitsText))
    lines.push('This app may draw texts and controls that are not in its tree. If you can see it, use getByOcrText().');
  lines.push(...new Set(shown.filter(({ incomplete }) => incomplete).map(whyUnknown)));
  const modal = index.root.children.findLast((each) => each.window?.host !== undefined && hasState(each, 'modal'));
  if (modal) lines.push(`The modal ${describeElement(modal)} may hide the rest of its page. Answer or close it first.`);
  return lines;
}

/** The element as it is now, with the given facets. */
export async function refresh(
  call: Call,
  { app, element }: Pick<Resolved, 'app' | 'element'>,
  { facets = ALL_FACETS, deep = false }: { facets?: readonly Facet[]; deep?: boolean } = {},
): Promise<LiveElement> {
  const known = rememberedFacets(element);
  if (known && facets.every((facet) => known.includes(facet))) return element;
  if (known) throw new NotYet(`${describeElement(element)} has been scrolled out of its list`);
  const fresh = await (isPainted(element)
    ? rereadPainted(call, app, element)
    : app.driver.reread(element.key, { facets, deep }, call.signal));
  if (!fresh) throw new NotYet('the element went away');
  app.passwords.maskRevealed(fresh);
  return fresh;
}

/** Whether the app shows a menu or a drop-down list. A tooltip does not count. */
export function hasOpenPopup(root: LiveElement): boolean {
  return root.children.some((each) => each.window?.kind === 'popup' && !isTooltip(each));
}

export function windowOf({ element, index }: Resolved): NativeWindow | undefined {
  return index.topLevel(element).window;
}
