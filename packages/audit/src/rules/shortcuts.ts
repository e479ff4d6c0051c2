/** Whether each key does one thing. */
import { type Element, groupBy, isMenuItem, looseName } from '@paneproof/model';
import { isControl, isEnabled, isPressable } from '../kinds.js';
import type { AuditTree } from '../tree.js';
import { mention, quote } from '../wording.js';
import type { TreeRule } from './rule.js';

type Keys = 'shortcut' | 'accessKey';

/** The same in any order of modifiers and any letter case. */
function chordOf(keys = ''): string {
  return keys.toLowerCase().split('+').sort().join('+');
}

/** A menu's access keys work only while it is open. All other keys work in the whole window. */
function reachOf(element: Element, keys: Keys, tree: AuditTree): Element {
  const menu = keys === 'accessKey' ? tree.above(element, ({ role }) => role === 'menu') : undefined;
  return menu ?? tree.window(element);
}

function hasShortcut(element: Element): boolean {
  return element.shortcut !== undefined && isEnabled(element) && (isMenuItem(element) || isPressable(element));
}

function hasAccessKey(element: Element): boolean {
  return element.accessKey !== undefined && isEnabled(element) && (isMenuItem(element) || isControl(element));
}

/** The shown elements, and the entries of the menu bar's closed menus. */
export function withClosedMenus(tree: AuditTree): Element[] {
  const shown = new Set(tree.shown);
  const isShownBar = (each: Element): boolean => each.role === 'menubar' && shown.has(each);
  return tree.elements.filter((element) => shown.has(element) || tree.above(element, isShownBar));
}

/** For each element, the first of another name that has the same keys. Two of one name are one command. */
function rivals(tree: AuditTree, keys: Keys, candidates: Element[]): Map<Element, Element> {
  const found = new Map<Element, Element>();
  for (const inReach of groupBy(candidates, (element) => reachOf(element, keys, tree)).values()) {
    // A button and a menu item with one shortcut are one command too, whatever each is called.
    const keyOf = (element: Element): string =>
      `${keys === 'shortcut' && isMenuItem(element)} ${chordOf(element[keys])}`;
    for (const [first, ...others] of groupBy(inReach, keyOf).values()) {
      for (const other of others) if (first && looseName(other.name) !== looseName(first.name)) found.set(other, first);
    }
  }
  return found;
}

const shortcutRivals = (tree: AuditTree) => rivals(tree, 'shortcut', tree.once(withClosedMenus).filter(hasShortcut));
const accessKeyRivals = (tree: AuditTree) => rivals(tree, 'accessKey', tree.once(withClosedMenus).filter(hasAccessKey));

export const shortcutRules: TreeRule[] = [
  {
    id: 'shortcut-duplicate',
    severity: 'moderate',
    wcag: '2.1.1',
    summary: 'No two commands of a window may have the same shortcut.',
    fix: 'Give one of them another shortcut.',
    closedMenus: true,
    applies: hasShortcut,
    check(element, tree) {
      const rival = tree.once(shortcutRivals).get(element);
      return rival && `The shortcut ${quote(element.shortcut ?? '')} also belongs to ${mention(rival)}.`;
    },
  },
  {
    id: 'access-key-duplicate',
    severity: 'minor',
    wcag: '2.1.1',
    summary: 'No two entries of a menu, or controls of a window, may have the same access key.',
    fix: 'Underline another letter, so that one press is enough.',
    closedMenus: true,
    applies: hasAccessKey,
    check(element, tree) {
      const rival = tree.once(accessKeyRivals).get(element);
      return rival && `The access key ${quote(element.accessKey ?? '')} also belongs to ${mention(rival)}.`;
    },
  },
];
