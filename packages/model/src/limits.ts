/** How much paneproof takes. docs/limits.md says what happens past each. */
import { PaneproofError } from './errors.js';

/** The objects that one read meets in one window, and the elements of a saved tree. */
export const TREE_SIZE_LIMIT = 200_000;
/** Chromium's parser nests a page at most 512 deep. In Node on Windows, JSON.stringify runs out of stack short of 1,000. */
export const TREE_DEPTH_LIMIT = 700;
/** The UTF-16 units of one text, read from an app or given to it. */
export const TEXT_LIMIT = 10_000_000;
/** The characters of a selector, whether it was written or built from locators. */
export const SELECTOR_LENGTH_LIMIT = 100_000;
/** How deep `has`, `hasNot`, `and` and `or` may lie inside each other. */
export const SELECTOR_DEPTH_LIMIT = 100;
/** The milliseconds for which one match may hold up the process, where the deadline is not sooner. */
export const MATCH_TIME_LIMIT = 5000;
/** The characters of an app's output that are kept, for each stream. */
export const OUTPUT_LIMIT = 4_000_000;
/** The bytes of a saved tree's JSON. Node makes no longer string than about this. */
export const SAVED_TREE_BYTES_LIMIT = 500_000_000;

const CUT_MARK = `… [cut after ${TEXT_LIMIT} characters]`;

/** The text, or its start and a mark. So a text that is longer than the limit is never whole. */
export function cutText<T extends string | undefined>(text: T): T | string {
  return text !== undefined && isCut(text) ? keptPart(text) + CUT_MARK : text;
}

export function isCut(text: string | undefined): boolean {
  return text !== undefined && text.length > TEXT_LIMIT;
}

/** Without the mark. */
export function keptPart(text: string): string {
  return text.slice(0, TEXT_LIMIT);
}

/** `owner` is an element, as messages name it. */
export function textTooLong(owner: string): PaneproofError {
  return new PaneproofError(
    'LIMIT_EXCEEDED',
    `the text of ${owner} has more than ${TEXT_LIMIT} characters, and only those are read. tree() gives them.`,
  );
}

/** Throws once a walk has gone too far down. */
export function checkTreeDepth(depth: number): void {
  if (depth <= TREE_DEPTH_LIMIT) return;
  throw new PaneproofError('LIMIT_EXCEEDED', `the tree's elements are nested more than ${TREE_DEPTH_LIMIT} deep`);
}

/** Counts what one walk of a tree meets, so that it ends even where the app makes up new children for ever. */
export class TreeBudget {
  #size = 0;

  spend(): void {
    this.#size++;
    if (this.#size <= TREE_SIZE_LIMIT) return;
    throw new PaneproofError('LIMIT_EXCEEDED', `the tree has more than ${TREE_SIZE_LIMIT} elements`);
  }
}
