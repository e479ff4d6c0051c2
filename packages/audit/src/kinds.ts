/** The groups of roles that rules speak of. */
import { type Element, hasState, isField, kindsOf, type Role } from '@paneproof/model';

const rolesOf = (...roles: Role[]): ((element: Element) => boolean) => {
  const set = new Set(roles);
  return ({ role }) => set.has(role);
};

/** One press works it. */
export const isPressable = rolesOf('button', 'checkbox', 'radio', 'switch', 'link');
export const isMenu = rolesOf('menu', 'menubar');
export const isWindow = rolesOf(...kindsOf('window'));
/** It holds the user's data, among which arrow keys move. */
export const isCollection = rolesOf('list', 'tree', 'table', 'treegrid');
export const isItem = rolesOf('listitem', 'treeitem', 'row', 'cell');
export const isHeader = rolesOf('columnheader', 'rowheader');
export const isIndicator = rolesOf('progressbar', 'meter');
export const isTextField = rolesOf('textbox', 'searchbox');
export const isText = rolesOf('text', 'heading', 'paragraph', 'caption');

/** It stands by itself, and so must take the focus. */
export function isControl(element: Element): boolean {
  return isPressable(element) || isField(element.role);
}

/** What is inside it is a part of it. An open expander is a button too, but holds a page. */
export function isAtomic(element: Element): boolean {
  return isControl(element) && !(element.role === 'button' && hasState(element, 'expanded'));
}

export function isEnabled(element: Element): boolean {
  return !hasState(element, 'disabled');
}

export function takesFocus(element: Element): boolean {
  return hasState(element, 'focusable') && isEnabled(element);
}

/** A screen reader passes over it. */
export function isLayout(element: Element): boolean {
  return element.role === 'generic' && !element.name && !hasState(element, 'focusable');
}

/** UI Automation's control types start with a capital, and AT-SPI's roles do not. */
export function isFromWindows({ nativeRole }: Element): boolean {
  return /^[A-Z]/.test(nativeRole);
}

const NO_ROLE = new Set(['unknown', 'invalid', 'extended', 'drawing area', 'canvas']);
const PANES = new Set(['filler', 'panel', 'section']);

/** It takes the focus, but nothing says what it is: a widget that the app draws itself. */
export function isCustom(element: Element): boolean {
  const { role, nativeRole, children } = element;
  if (role !== 'generic' || !takesFocus(element)) return false;
  return nativeRole === 'Custom' || NO_ROLE.has(nativeRole) || (PANES.has(nativeRole) && children.length === 0);
}
