/** An editor shows one document after another in the same field. The text of one must never be written into the next. */

import { isAway, pagesTo, tabAt } from './pages.js';
import type { ControlState, WindowState } from './schema.js';

/** What a title says of a document with unsaved changes, where a sign such as `*` does not. */
const MODIFIED = new Set(['modified', 'edited', 'changed', 'unsaved']);

/** A title may cut a first line short, but not to less than this. */
const SHORTEST_CUT = 15;

type Placed = [window: WindowState, control: ControlState];

/** Why a field of several lines is taken to hold another document than it did; nothing if it is not. */
export function whyAnotherDocument(was: Placed, is: Placed): string | undefined {
  if (!is[1].multiline) return undefined;
  // The window's title follows the current tab, so it says nothing of a field on another.
  const withWindow = !isAway(...was) && !isAway(...is);
  const [before, after] = [titlesOf(was, withWindow), titlesOf(is, withWindow)];
  const [oldWords, newWords] = [wordsOf(before), wordsOf(after)];
  const added = newWords.filter((word) => !oldWords.includes(word));
  const removed = oldWords.filter((word) => !newWords.includes(word));
  if (added.length + removed.length === 0) return undefined;
  if (isFirstLine(removed, newWords, was[1]) && isFirstLine(added, oldWords, is[1])) return undefined;
  const at = Math.max(
    0,
    after.findIndex((title, place) => title !== before[place]),
  );
  return `it seems to hold another document, since the title ${JSON.stringify(before[at])} is now ${JSON.stringify(after[at])}`;
}

/** Some editors call a new document by its first line, and by any name while it is empty. */
function isFirstLine(words: string[], shared: string[], { value = '' }: ControlState): boolean {
  const [line = ''] = value.trimStart().split('\n', 1);
  const [title, text] = [
    words.join(' '),
    wordsOf([line])
      .filter((word) => !shared.includes(word))
      .join(' '),
  ];
  return line === '' || title === text || (title.length >= SHORTEST_CUT && text.startsWith(title));
}

function titlesOf([window, control]: Placed, withWindow: boolean): string[] {
  const tabs = pagesTo(window, control).map((page) => tabAt(window, page)?.name ?? '');
  return withWindow || tabs.length === 0 ? [...tabs, window.title] : tabs;
}

function wordsOf(titles: string[]): string[] {
  const words =
    titles
      .join(' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !MODIFIED.has(word));
}
