/** Whether a control is what its role says, and can be worked. */
import { type Action, type Element, flatten, hasState, isMenuItem, looseName, type Role } from '@paneproof/model';
import { isAtomic, isControl, isCustom, isEnabled, isFromWindows, isItem, isMenu } from '../kinds.js';
import type { AuditTree } from '../tree.js';
import { quote } from '../wording.js';
import { review, type TreeRule } from './rule.js';

/** What a role promises, in words, and the actions of which any one keeps that promise. */
const PROMISES: Partial<Record<Role, [job: string, ...Action[]]>> = {
  button: ['pressed', 'invoke', 'toggle', 'expand'],
  link: ['followed', 'invoke'],
  checkbox: ['checked', 'toggle', 'invoke'],
  switch: ['switched', 'toggle', 'invoke'],
  radio: ['chosen', 'select', 'toggle', 'invoke'],
  tab: ['chosen', 'select', 'invoke'],
  combobox: ['opened', 'expand', 'invoke', 'setValue'],
  menuitem: ['chosen', 'invoke', 'expand', 'toggle', 'select'],
  menuitemcheckbox: ['checked', 'toggle', 'invoke'],
  menuitemradio: ['chosen', 'select', 'toggle', 'invoke'],
  slider: ['set', 'setRange', 'setValue'],
  spinbutton: ['set', 'setRange', 'setValue'],
};

const CONFLICTS: [Action, Action][] = [
  ['invoke', 'toggle'],
  ['toggle', 'expand'],
];

/** `(F3)`, `Ctrl+F`: a tooltip that tells of a shortcut. */
const KEY_IN_TEXT = /\b(F\d{1,2}|(Ctrl|Control|Alt)\+\S+)/;

/** A link that has no object of its own. Its label takes the focus and the keys for it. */
const isRunOfText = ({ role, nativeRole }: Element): boolean => role === 'link' && !nativeRole;

function menuCommands(tree: AuditTree): Set<string> {
  return new Set(tree.elements.filter(isMenuItem).map(({ name }) => looseName(name)));
}

/** Whether a shortcut, or a menu item with its name or tooltip, does its job. */
export function hasOtherKeys({ name, description, shortcut, accessKey, role }: Element, tree: AuditTree): boolean {
  if (role === 'combobox') return accessKey !== undefined;
  const isInMenu = (text?: string): boolean => Boolean(text && tree.once(menuCommands).has(looseName(text)));
  return Boolean(shortcut ?? accessKey) || isInMenu(name) || isInMenu(description);
}

/** Arrow keys, and not Tab, lead to what is inside it. */
export function isComposite(element: Element): boolean {
  return (
    isItem(element) || isMenu(element) || isAtomic(element) || element.role === 'columnheader' || element.role === 'tab'
  );
}

export const controlRules: TreeRule[] = [
  {
    id: 'role-unknown',
    severity: 'serious',
    wcag: '4.1.2',
    summary: 'What takes the focus must have a role that says what it is.',
    fix: 'Use a stock control, or give this one the role that fits it best.',
    remedy: 'role',
    applies: isCustom,
    check(element) {
      const { nativeRole, roleDescription = '', children } = element;
      if (!/^\s*(custom)?\s*$/i.test(roleDescription)) return undefined;
      const message = `It takes the focus, but its role is only ${quote(nativeRole)}.`;
      return children.length > 0 && !isFromWindows(element) ? review(`${message} Is it more than a pane?`) : message;
    },
  },
  {
    id: 'action-missing',
    severity: 'serious',
    wcag: '4.1.2',
    summary: 'A control must offer the action that its role promises.',
    fix: 'Use a stock control, or implement the action, so that screen readers and speech input can work it.',
    applies: (element) =>
      element.role in PROMISES && !isRunOfText(element) && isEnabled(element) && !hasState(element, 'readonly'),
    check({ role, actions }) {
      const [job, ...enough] = PROMISES[role] ?? [];
      if (enough.some((action) => actions.includes(action))) return undefined;
      return `The ${role} offers no action by which it can be ${job}.`;
    },
  },
  {
    id: 'action-conflict',
    severity: 'moderate',
    wcag: '4.1.2',
    summary: 'On Windows, a button must offer only one kind of press.',
    fix: 'Keep the one pattern that says what a press does: Invoke, Toggle or ExpandCollapse.',
    // AT-SPI has one action, "click", for all three. A split button has an arrow besides.
    applies: ({ nativeRole }) => nativeRole === 'Button' || nativeRole === 'SplitButton',
    check({ actions, nativeRole }) {
      const conflicts = CONFLICTS.filter((pair) => nativeRole === 'Button' || !pair.includes('expand'));
      const both = conflicts.find((pair) => pair.every((action) => actions.includes(action)));
      return both && `The button offers both ${both.join(' and ')}, so what a press does is unclear.`;
    },
  },
  {
    id: 'control-focusable',
    severity: 'serious',
    wcag: '2.1.1',
    summary: 'An enabled control must take the focus, or have a shortcut or menu item.',
    fix: 'Let it take the focus, or offer its job by a shortcut or menu item.',
    remedy: 'focus',
    applies: (element, tree) =>
      isControl(element) && !isRunOfText(element) && isEnabled(element) && !tree.above(element, isComposite),
    check(element, tree) {
      if (flatten(element).some((each) => hasState(each, 'focusable')) || hasOtherKeys(element, tree)) return undefined;
      const message = `The ${element.role} does not take the focus.`;
      const [key] = KEY_IN_TEXT.exec(element.description ?? '') ?? [];
      if (key) return review(`${message} Does ${quote(key)}, which its description names, do its job?`);
      if (element.role === 'radio') return review(`${message} Do the arrow keys reach it?`);
      const inToolbar = tree.above(element, ({ role }) => role === 'toolbar');
      return inToolbar ? review(`${message} Does a menu item or shortcut do its job?`) : message;
    },
  },
];
