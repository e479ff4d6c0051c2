/** Whether an element has a name at all. */
import { type Element, hasState, isField, isMenuItem, labelsOf, looseName, textOf } from '@paneproof/model';
import {
  isAtomic,
  isCollection,
  isCustom,
  isHeader,
  isIndicator,
  isItem,
  isMenu,
  isPressable,
  isText,
  isWindow,
} from '../kinds.js';
import { type AuditTree, contentOf } from '../tree.js';
import { quote } from '../wording.js';
import { review, type TreeRule } from './rule.js';

/** A longer text beside a field is a message, and not its label. */
const LONGEST_LABEL = 40;
/** Searching for the text beside a field is slow in a long row, so only this many fields get that hint. */
const MOST_HINTS = 200;
const LETTER = /[\p{L}\p{N}]/u;
const VISIBLE = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800]/u;

function needsName(element: Element): boolean {
  if (isPressable(element) || isMenuItem(element) || isIndicator(element) || element.role === 'tab') return true;
  if (!hasState(element, 'focusable')) return false;
  if (element.role === 'listitem' || element.role === 'treeitem') return textOf(element) === '';
  return isCollection(element) || isMenu(element) || isCustom(element) || element.role === 'group';
}

/** A menu, a list of choices or a tooltip has a window of its own, but no title. */
export function isPopup(window: Element): boolean {
  const holdsPopup = contentOf(window).every(({ role }) => role === 'menu' || role === 'list' || role === 'tooltip');
  return window.nativeRole === '' || window.nativeRole === 'window' || (!window.name && holdsPopup);
}

function isCaptioned(element: Element): boolean {
  return isAtomic(element) || isMenuItem(element) || isItem(element) || isHeader(element) || element.role === 'tab';
}

/** The words that a sighted user would call the control by. */
function visibleLabel(element: Element): string | undefined {
  if (isField(element.role)) return element.label;
  const texts = contentOf(element).filter((child) => isText(child) && !hasState(child, 'hidden'));
  // Of several texts, some are a count or a hint.
  return texts.length === 1 && texts[0] ? textOf(texts[0]) : undefined;
}

function words(text: string): string {
  return looseName(text).replace(/[^\p{L}\p{N}]+/gu, '');
}

function firstUnlabelled(tree: AuditTree): Set<Element> {
  return new Set(tree.shown.filter(({ role, name }) => isField(role) && !name).slice(0, MOST_HINTS));
}

function unlabelled(field: Element, tree: AuditTree): string {
  const nearby = tree.once(firstUnlabelled).has(field) ? labelsOf(field, tree.index) : [];
  const beside = nearby.find(({ length }) => length <= LONGEST_LABEL);
  return `The ${field.role} has no label${beside ? `: ${quote(beside)} stands by it, but is not tied to it` : ''}.`;
}

export const nameRules: TreeRule[] = [
  {
    id: 'name-missing',
    severity: 'critical',
    wcag: '4.1.2',
    summary: 'A control must have a name.',
    fix: 'Give it a short name that says what it does or holds.',
    remedy: 'name',
    // A list of choices goes by the name of what opened it.
    applies: (element, tree) =>
      needsName(element) && !((isCollection(element) || isMenu(element)) && isPopup(tree.window(element))),
    check({ name, label, role, description }) {
      if (name || label) return undefined;
      const instead = description ? `, only the description ${quote(description)}` : '';
      return `The ${role === 'generic' ? 'control' : role} has no name${instead}.`;
    },
  },
  {
    id: 'name-blank',
    severity: 'critical',
    wcag: '4.1.2',
    summary: 'A name must hold more than spaces and invisible characters.',
    fix: 'Give it a name that can be spoken.',
    remedy: 'name',
    applies: (element) => element.name !== '' && (needsName(element) || isField(element.role) || isWindow(element)),
    check: ({ name }) => (VISIBLE.test(name) ? undefined : `The name ${quote(name)} has nothing to speak.`),
  },
  {
    id: 'field-label',
    severity: 'critical',
    wcag: '4.1.2',
    summary: 'A field must have a label.',
    fix: 'Tie a visible label to it, or give it a name.',
    remedy: 'label',
    // An editor in a cell goes by the cell's header.
    applies: (element, tree) => isField(element.role) && !isItem(tree.container(element) ?? element),
    check(field, tree) {
      if (field.name || field.label) return undefined;
      if (!field.placeholder) return unlabelled(field, tree);
      return review(`Only the placeholder ${quote(field.placeholder)} names it, and that goes when the user types.`);
    },
  },
  {
    id: 'label-in-name',
    severity: 'serious',
    wcag: '2.5.3',
    summary: "A control's name must hold the words that it shows.",
    fix: 'Start the name with the visible words, which a speech-input user will say.',
    remedy: 'name',
    applies: (element) => element.name !== '' && (isAtomic(element) || isMenuItem(element) || element.role === 'tab'),
    check(element) {
      const label = visibleLabel(element) ?? '';
      // A single letter, such as the B for bold, is a symbol.
      const isWord = LETTER.test(label) && words(label).length > 1;
      if (!isWord || words(element.name).includes(words(label))) return undefined;
      return `It shows ${quote(label)}, but is named ${quote(element.name)}.`;
    },
  },
  {
    id: 'image-name',
    severity: 'serious',
    wcag: '1.1.1',
    summary: 'An image that means something must have a name.',
    fix: 'Unless it is only decoration, give it a name that says what it shows.',
    remedy: 'name',
    applies: (element, tree) => element.role === 'img' && !tree.above(element, isCaptioned),
    check({ name, description, states }) {
      if (name || description) return undefined;
      return states.includes('focusable')
        ? 'The image takes the focus, but has no name.'
        : review('The image has no name. Is it only decoration?');
    },
  },
  {
    id: 'window-title',
    severity: 'serious',
    wcag: '2.4.2',
    summary: 'A window or dialog must have a title.',
    fix: 'Give it a title that tells it from other windows, even if no title bar shows that.',
    applies: (element) => isWindow(element) && !isPopup(element),
    check: ({ name, role }) => (name ? undefined : `The ${role} has no title.`),
  },
];
