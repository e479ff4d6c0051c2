import { PaneproofError } from '../errors.js';
import { SELECTOR_DEPTH_LIMIT, SELECTOR_LENGTH_LIMIT } from '../limits.js';
import { printSelector } from './print.js';
import type { Part, Selector } from './syntax.js';

export function checkSelectorLength(length: number): void {
  if (length <= SELECTOR_LENGTH_LIMIT) return;
  throw new PaneproofError(
    'LIMIT_EXCEEDED',
    `A selector may have ${SELECTOR_LENGTH_LIMIT} characters; this one has ${length}.`,
  );
}

export function checkSelectorDepth(depth: number): void {
  if (depth <= SELECTOR_DEPTH_LIMIT) return;
  throw new PaneproofError('LIMIT_EXCEEDED', `A selector may have ${SELECTOR_DEPTH_LIMIT} levels of parentheses.`);
}

/** Holds a selector that was built from locators to the limits of one that is written. */
export function checkSelectorSize(selector: Selector): void {
  checkSelectorDepth(depthOf(selector));
  checkSelectorLength(printSelector(selector).length);
}

function depthOf(selector: Selector): number {
  return selector.reduce((most, part) => ('selector' in part ? Math.max(most, 1 + depthOf(part.selector)) : most), 0);
}

/** Whether matching it can take far longer than going through the tree: by backtracking, or by a search inside a search. */
export function mayRunLong(selector: Selector): boolean {
  return selector.some((part) => 'selector' in part || part.kind === 'label' || hasRegex(part));
}

function hasRegex(part: Part): boolean {
  if ('pattern' in part) return part.pattern.kind === 'regex';
  if (part.kind !== 'role') return false;
  return (
    part.name?.kind === 'regex' || part.filters.some((filter) => 'pattern' in filter && filter.pattern.kind === 'regex')
  );
}
