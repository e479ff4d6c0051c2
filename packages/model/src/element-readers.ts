/** What readers, matchers and tools say of one element. Each throws where it cannot know, or where the question does not fit. */
import { assertStateKnown, canHaveState, describeElement, hasState, textOf } from './element.js';
import { PaneproofError, unsupported } from './errors.js';
import { intersect, type Rect } from './geometry.js';
import { isCut, textTooLong } from './limits.js';
import type { LiveElement } from './live-element.js';
import { isField, type Role } from './roles.js';
import { CONTAINER_ROLES } from './selector/gaps.js';
import { rowsOf } from './selector/match.js';

export function wrongKind(element: LiveElement, expected: string, advice = ''): PaneproofError {
  return unsupported(`${describeElement(element)} is not ${expected}.${advice}`);
}

/** A field whose value is not read, or not known, would otherwise pass for an empty one. */
function assertValueKnown(element: LiveElement): void {
  const name = describeElement(element);
  if (hasState(element, 'password')) throw unsupported(`${name} is a password field, whose value is never read`);
  if (element.value === undefined && isField(element.role))
    throw unsupported(`${name} does not tell accessibility what it shows. Use getByOcrText() on it.`);
}

/** The start of a text must not pass for all of it. */
export function uncut(text: string, element: LiveElement): string {
  if (isCut(text)) throw textTooLong(describeElement(element));
  return text;
}

/** The element must carry `TEXT_DETAIL`. */
export function readableTextOf(element: LiveElement): string {
  assertValueKnown(element);
  return uncut(textOf(element), element);
}

/** The element must carry its text. */
export function inputValueOf(element: LiveElement): string {
  if (element.input?.segments?.length === 0)
    throw unsupported(`the parts of ${describeElement(element)} cannot be told apart, so its value is not known.`);
  assertValueKnown(element);
  if (element.value === undefined) throw wrongKind(element, 'a field', ' Use its text.');
  return uncut(element.value, element);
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
  if (!takesInput || hasState(element, 'readonly')) return false;
  return isEnabled(element);
}

export const CHECKABLE = new Set<Role>(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);

/** A toggle button that is pressed counts as checked. */
export function isChecked(element: LiveElement): boolean {
  return hasState(element, 'checked') || hasState(element, 'pressed');
}

/** What `checkBoxOf` looks at. */
export const CHECK_DETAIL = { facets: ['actions'], deep: true } as const;
const ITEMS = new Set<Role>(['row', 'listitem', 'treeitem']);

function isCheckable(element: LiveElement): boolean {
  return (
    CHECKABLE.has(element.role) || isChecked(element) || element.actions.includes('toggle') || !!element.hasCheckBox
  );
}

function checkBoxesIn({ children }: LiveElement): LiveElement[] {
  const parts = children.filter((child) => !ITEMS.has(child.role) && !hasState(child, 'hidden'));
  return parts.flatMap((part) => (isCheckable(part) ? [part] : checkBoxesIn(part)));
}

/** The element itself, or the only check box of a row or an item. It must carry `CHECK_DETAIL`. */
export function checkBoxOf(element: LiveElement): LiveElement {
  const isHolder = ITEMS.has(element.role) && !isCheckable(element) && !element.input?.toggle;
  // A toggle button beside an item's text is as often its expander or its menu.
  const [box = element, ...others] = isHolder ? checkBoxesIn(element).filter(({ role }) => role !== 'button') : [];
  if (others.length > 0)
    throw unsupported(`${describeElement(element)} holds ${others.length + 1} check boxes. Name one of them.`);
  assertCheckable(box);
  return box;
}

function assertCheckable(element: LiveElement): void {
  assertStateKnown(element, 'checked');
  if (isCheckable(element)) return;
  if (element.input?.toggle)
    throw unsupported(
      `${describeElement(element)} does not tell accessibility whether it has a check box, and no item of its column has been seen checked. Assert what the app does with it, or take a screenshot.`,
    );
  const advice =
    element.role === 'button' ? ' Some toolkits show a toggle as one only while it is pressed: use click().' : '';
  throw wrongKind(element, 'a check box, radio button or toggle', advice);
}

export function isSelected(element: LiveElement): boolean {
  return hasState(element, element.role === 'radio' ? 'checked' : 'selected');
}

export function readSelected(element: LiveElement): boolean {
  const { role } = element;
  assertStateKnown(element, 'selected');
  if (role === 'radio' || canHaveState(role, 'selected') || isSelected(element)) return isSelected(element);
  throw wrongKind(element, 'an item, row, cell or tab', CHECKABLE.has(role) ? ' Use toBeChecked().' : '');
}

export function isExpandable(element: LiveElement): boolean {
  return hasState(element, 'expanded') || hasState(element, 'collapsed');
}

/** A tree's item without children is simply not expanded. */
export function readExpanded(element: LiveElement): boolean {
  assertStateKnown(element, 'expanded');
  if (isExpandable(element) || ['treeitem', 'row', 'cell'].includes(element.role)) return hasState(element, 'expanded');
  throw wrongKind(element, 'something that says whether it is expanded');
}

/** The part of the element that scrolling leaves visible. */
export function visiblePart({ bounds, viewport, states }: LiveElement): Rect | undefined {
  if (!bounds || states.includes('offscreen')) return undefined;
  return intersect(bounds, viewport ?? bounds);
}

/** The element must carry `CHECK_DETAIL`. */
export function readChecked(element: LiveElement): boolean {
  return isChecked(checkBoxOf(element));
}

/** A window has the focus while it is the active one. */
export function readFocused(element: LiveElement): boolean {
  assertStateKnown(element, 'focused');
  return element.window?.active ?? hasState(element, 'focused');
}
