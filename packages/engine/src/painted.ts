/** Puts what OCR reads into a lookup, so that an `ocr=` locator waits, acts and fails like any other. */

import {
  center,
  contains,
  flatten,
  hasState,
  intersect,
  isFoundBy,
  type LiveElement,
  matchPhrase,
  type NativeWindow,
  type OcrPart,
  PAINTED,
  type Phrase,
  paintedClass,
  phraseText,
  printSelector,
  quoted,
  type Rect,
  type Selector,
  sameRect,
  similarity,
  TreeIndex,
  visiblePart,
} from '@paneproof/model';
import { readPhrases } from '@paneproof/vision';
import type { Call } from './calls/call.js';
import { NotYet } from './calls/retry.js';
import type { AppContext } from './context.js';
import { matchInTime, whileMatching } from './time-limit.js';

const LISTED = 8;

/** A part of a window in which to look for something. */
interface Search {
  part: OcrPart;
  window: NativeWindow;
  area: Rect;
}

const searches = new WeakMap<LiveElement, Search>();
/** What each call's newest lookup read, to explain a miss without reading again. */
const lastRead = new WeakMap<Call, { part: OcrPart; phrases: Phrase[] }[]>();

/** Reads the pixels of each scope of each `ocr=` part, and adds the matches to it. The tree must carry bounds. */
export async function addPaintedText(call: Call, selector: Selector, root: LiveElement): Promise<void> {
  const read: { part: OcrPart; phrases: Phrase[] }[] = [];
  const visit = async (chain: Selector, origins: LiveElement[]): Promise<void> => {
    for (const [at, part] of chain.entries()) {
      if (part.kind !== 'ocr' && !('selector' in part)) continue;
      const index = new TreeIndex(root);
      const scopes = index.inOrder(origins.flatMap((origin) => matchInTime(call, chain.slice(0, at), index, origin)));
      if (part.kind !== 'ocr') await visit(part.selector, part.kind === 'and' || part.kind === 'or' ? origins : scopes);
      // Inner scopes come first, so that a text inside several is found once.
      else
        for (const scope of scopes.flatMap((each) => (each === root ? root.children : [each])).reverse())
          read.push({ part, phrases: await addMatches(call, part, scope, index) });
    }
  };
  await visit(selector, [root]);
  lastRead.set(call, read);
}

async function addMatches(call: Call, part: OcrPart, scope: LiveElement, index: TreeIndex<LiveElement>) {
  const { window } = index.topLevel(scope);
  const visible = scope.window?.bounds ?? visiblePart(scope);
  const area = window && visible && intersect(visible, window.bounds);
  if (!area || hasState(scope, 'hidden') || hasState(scope, 'password')) return [];
  const search = { part, window, area };
  const phrases = await readArea(call, search);
  // A dialog that is drawn inside this window has been read already.
  const inner = scope.window ? index.root.children.filter((each) => each.window?.host === window.id) : [];
  const known = [scope, ...inner].flatMap(flatten).filter((element) => isFoundBy(part, element));
  const isNew = ({ bounds }: Match): boolean =>
    !known.some((old) => old.bounds && contains(old.bounds, center(bounds)));
  scope.children.push(...matchesIn(call, phrases, search).filter(isNew));
  return phrases;
}

async function readArea(call: Call, { part, window, area }: Search, near?: Rect): Promise<Phrase[]> {
  const picture = { ...area, ...(await call.desktop.driver.capture(area, window, call.signal)) };
  return readPhrases(picture, { language: part.language, near, signal: call.signal });
}

type Match = LiveElement & { bounds: Rect };

function matchesIn(call: Call, phrases: Phrase[], search: Search): Match[] {
  return phrases.flatMap((phrase) => {
    const bounds = whileMatching(call, [search.part], () => matchPhrase(search.part.pattern, phrase));
    if (!bounds) return [];
    const element: Match = {
      key: `${PAINTED}/${search.window.id}/${bounds.x},${bounds.y}`,
      role: 'text',
      name: phraseText(phrase),
      nativeRole: PAINTED,
      className: paintedClass(search.part),
      bounds,
      states: [],
      actions: [],
      children: [],
    };
    searches.set(element, search);
    return [element];
  });
}

/** Reading takes long enough for a window to move or be painted anew, so the place is read again before it is used. */
export async function rereadPainted(
  call: Call,
  app: AppContext,
  element: LiveElement,
): Promise<LiveElement | undefined> {
  const search = searches.get(element);
  if (!search) return undefined;
  const { host } = search.window;
  const now = (await app.driver.windows(call.signal)).find(({ id }) => id === (host ?? search.window.id))?.bounds;
  if (!now) return undefined;
  if (host === undefined && !sameRect(now, search.window.bounds)) throw new NotYet('its window is still moving');
  return matchesIn(call, await readArea(call, search, element.bounds), search)[0];
}

/** What OCR read instead, the most alike first. Nothing if the lookup failed before it came to read. */
export function explainPaintedMiss(call: Call): string[] {
  const read = lastRead.get(call) ?? [];
  const ranked = read.flatMap(({ part: { pattern }, phrases }) =>
    phrases.map(phraseText).map((text) => ({
      text,
      score: similarity(text, pattern.kind === 'regex' ? pattern.source : pattern.text),
    })),
  );
  const texts = [...new Set(ranked.sort((a, b) => b.score - a.score).map(({ text }) => text))];
  if (texts.length === 0) return read.length > 0 ? ['OCR read no text there.'] : [];
  return ['Nearest of what OCR read:', ...texts.slice(0, LISTED).map((text) => `  ${quoted(text)}`)];
}

export function explainPaintedMatches(selector: Selector, matches: LiveElement[]): string {
  const lines = matches.slice(0, LISTED).map(({ name, bounds }, at) => {
    const place = bounds ? ` at ${bounds.x}, ${bounds.y}` : '';
    return `  ${at + 1}) ${quoted(name)}${place}`;
  });
  return [
    `${printSelector(selector)} matches ${matches.length} elements:`,
    ...lines,
    ...(matches.length > LISTED ? [`  and ${matches.length - LISTED} more`] : []),
    'Pass { exact: true }, look inside a window or another locator, or use .nth(), which counts in reading order.',
  ].join('\n');
}
