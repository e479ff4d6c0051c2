/** The rules that need the running app. Their checks are in ../live/ and ../pixels/. */
import type { Rule } from './rule.js';

export const textContrast: Rule = {
  id: 'text-contrast',
  severity: 'serious',
  wcag: '1.4.3',
  summary: 'Text must have a contrast of 4.5 to 1 with its background, or 3 to 1 if it is large.',
  fix: "Use the theme's own text colour, or one further from the background.",
};

export const keyboardUnreachable: Rule = {
  id: 'keyboard-unreachable',
  severity: 'critical',
  wcag: '2.1.1',
  summary: 'Tab must reach every control.',
  fix: 'Put it into the tab order, or offer its job by a shortcut or menu item.',
  remedy: 'focus',
};

export const keyboardTrap: Rule = {
  id: 'keyboard-trap',
  severity: 'critical',
  wcag: '2.1.2',
  summary: 'The keyboard must be able to leave every control.',
  fix: 'Let Tab move the focus on. Where Tab has another job, let Control+Tab do it.',
  remedy: 'trap',
};

export const focusOrder: Rule = {
  id: 'focus-order',
  severity: 'moderate',
  wcag: '2.4.3',
  summary: 'Tab must follow the order in which the window is read.',
  fix: 'Make the tab order follow the layout.',
  remedy: 'order',
};

export const focusVisible: Rule = {
  id: 'focus-visible',
  severity: 'serious',
  wcag: '2.4.7',
  summary: 'A control must show that it has the focus.',
  fix: "Keep the theme's focus ring or draw one, and scroll the control into view when it takes the focus.",
};

export const KEYBOARD_RULES = [keyboardUnreachable, keyboardTrap, focusOrder, focusVisible];
