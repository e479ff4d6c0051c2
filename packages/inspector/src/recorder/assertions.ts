/** Assertions that hold for an element as it is now. */

import {
  ariaNodesOf,
  CHECKABLE,
  describeElement,
  hasState,
  invalid,
  isChecked,
  isCut,
  isField,
  kindsOf,
  type LiveElement,
  normalizeText,
  type PaneproofError,
  printAriaSnapshot,
  type Statement,
  textOf,
} from '@paneproof/model';
import type { AssertionKind } from '@paneproof/viewer';
import type { Reading } from '../live/reading.js';

/** Of a longer text, the start is asserted. */
const LONGEST_TEXT = 200;

export function assertionOn(reading: Reading, element: LiveElement, kind: AssertionKind): Statement {
  const on = reading.selectorOf(element);
  const refuse = (why: string): PaneproofError => invalid(`${describeElement(element)} ${why}`);
  if (kind === 'visibility') return { on, expect: 'toBeVisible' };
  if (kind === 'screenshot') return { on, expect: 'toHaveScreenshot' };
  if (kind === 'tree') {
    const snapshot = printAriaSnapshot(ariaNodesOf(element));
    if (!snapshot) throw refuse('holds nothing that a snapshot would show.');
    return { on, expect: 'toMatchAriaSnapshot', args: [snapshot] };
  }
  if (hasState(element, 'password')) throw refuse('holds a password, which is never read.');
  if (kind === 'value') {
    if (CHECKABLE.has(element.role) || isChecked(element))
      return { on, expect: 'toBeChecked', not: !isChecked(element) };
    if (!isField(element.role)) throw refuse('has no value. Assert its text.');
    if (isCut(element.value)) throw refuse('holds too much for a test. Assert its text.');
    return { on, expect: 'toHaveValue', args: [element.value ?? ''] };
  }
  if (kindsOf('window').includes(element.role)) return { on, expect: 'toHaveTitle', args: [element.name] };
  const characters = [...normalizeText(textOf(element))];
  const text = characters.slice(0, LONGEST_TEXT).join('');
  // With a selector that holds the text, a failure could not say what stands there instead.
  const steady = isField(element.role) ? on : (reading.suggester.suggestWithoutName(element) ?? on);
  return { on: steady, expect: characters.length > LONGEST_TEXT ? 'toContainText' : 'toHaveText', args: [text] };
}
