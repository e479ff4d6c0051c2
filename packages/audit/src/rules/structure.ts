/** Whether containers and what is in them fit together. */
import { type Element, flatten, groupBy, hasState, kindsOf, type Role, rowsOf, textOf } from '@paneproof/model';
import { isControl, isHeader, isWindow } from '../kinds.js';
import { type AuditTree, contentOf } from '../tree.js';
import { count, mention } from '../wording.js';
import { isPopup } from './names.js';
import type { TreeRule } from './rule.js';

const MENU_ITEMS = kindsOf('menuitem');

/** What a container must hold some of. One that holds the user's data may also be empty. */
const CHILDREN: Partial<Record<Role, { holds: readonly Role[]; mayBeEmpty?: true }>> = {
  tablist: { holds: ['tab'], mayBeEmpty: true },
  radiogroup: { holds: ['radio'] },
  menubar: { holds: MENU_ITEMS, mayBeEmpty: true },
  menu: { holds: MENU_ITEMS, mayBeEmpty: true },
  list: { holds: ['listitem', 'term', 'row', 'treeitem'], mayBeEmpty: true },
  tree: { holds: ['treeitem', 'row'], mayBeEmpty: true },
  table: { holds: ['row', 'cell', 'listitem'], mayBeEmpty: true },
  treegrid: { holds: ['row', 'cell', 'treeitem'], mayBeEmpty: true },
};

/** What an item must be somewhere inside. */
const PARENTS: Partial<Record<Role, readonly Role[]>> = {
  tab: ['tablist'],
  listitem: ['list', 'combobox', 'table', 'tree'],
  treeitem: ['tree', 'treegrid'],
  cell: ['row', 'table', 'treegrid'],
  row: ['table', 'treegrid', 'tree', 'list'],
  ...Object.fromEntries(MENU_ITEMS.map((role) => [role, ['menu', 'menubar', 'toolbar']])),
};

const TOP_LANDMARKS = new Set<Role>(['banner', 'main', 'contentinfo', 'complementary']);
const LANDMARKS = new Set<Role>([...TOP_LANDMARKS, 'navigation', 'search', 'form', 'region']);

/** Landmarks belong to the nearest of these. */
const isPage = (element: Element): boolean => element.role === 'document' || isWindow(element);

/** The landmarks that come after another of their role on the same page. */
function laterLandmarks(tree: AuditTree): Set<Element> {
  const landmarks = tree.shown.filter(({ role }) => TOP_LANDMARKS.has(role));
  const pages = [...groupBy(landmarks, (landmark) => tree.above(landmark, isPage)).values()];
  return new Set(
    pages.flatMap((page) => [...groupBy(page, ({ role }) => role).values()].flatMap((all) => all.slice(1))),
  );
}

export function isContent(element: Element): boolean {
  return !isWindow(element) && (element.role !== 'generic' || element.name !== '' || hasState(element, 'focusable'));
}

/** The windows that show anything that a screen reader could announce. */
function windowsWithContent(tree: AuditTree): Set<Element> {
  return new Set(tree.shown.filter(isContent).map((element) => tree.window(element)));
}

export const structureRules: TreeRule[] = [
  {
    id: 'window-empty',
    severity: 'critical',
    wcag: '4.1.2',
    summary: 'A window must show its content to accessibility.',
    fix: 'Build it from controls that support accessibility, or expose what it draws as elements.',
    // A dialog that is drawn inside a window counts as that window's content.
    applies: (element, tree) =>
      isWindow(element) && tree.window(element) === element && element.name !== '' && !isPopup(element),
    check: (window, tree) =>
      tree.once(windowsWithContent).has(window) ? undefined : 'A screen reader finds nothing inside it.',
  },
  {
    id: 'children-missing',
    severity: 'serious',
    wcag: '1.3.1',
    summary: 'A list, tree, table, menu, tab list or radio group must hold the items of its kind.',
    fix: 'Give its items the role that belongs in it, or give the container another role.',
    applies: (element) => element.role in CHILDREN && !element.truncated && !hasState(element, 'busy'),
    check(container) {
      const { holds = [], mayBeEmpty } = CHILDREN[container.role] ?? {};
      const isDue = ({ role }: Element): boolean => holds.includes(role);
      if (contentOf(container).some(isDue)) return undefined;
      const inside = flatten(container).slice(1);
      const stray = inside.find((each) => isControl(each) && !hasState(each, 'hidden'));
      if (inside.some(isDue) || (mayBeEmpty && !stray)) return undefined;
      return `The ${container.role} holds ${stray ? `${mention(stray)}, but ` : ''}no ${holds[0]}.`;
    },
  },
  {
    id: 'parent-missing',
    severity: 'serious',
    wcag: '1.3.1',
    summary: 'An item, tab, row or cell must be inside the container of its kind.',
    fix: 'Give what holds it the role of that container, so that a screen reader can count and move through its items.',
    // A part of a tree does not say what is around it.
    applies: (element, tree) => element.role in PARENTS && isWindow(tree.window(element)),
    check(item, tree) {
      const wanted = PARENTS[item.role] ?? [];
      return tree.above(item, ({ role }) => wanted.includes(role))
        ? undefined
        : `The ${item.role} is in no ${wanted[0]}.`;
    },
  },
  {
    id: 'table-headers',
    severity: 'serious',
    wcag: '1.3.1',
    summary: 'A table of several columns must have headers.',
    fix: 'Give each column a header, so that a screen reader can say what a cell means.',
    applies: ({ role }) => role === 'table' || role === 'treegrid',
    check(table) {
      const [first] = rowsOf(table);
      // Beside one column of text, a column of icons or check boxes still makes a list.
      const columns = first?.children.filter((cell) => cell.role === 'cell' && textOf(cell) !== '').length ?? 0;
      if (columns < 2 || flatten(table).some(isHeader)) return undefined;
      return `The table has ${count(columns, 'column')} of text, and no headers.`;
    },
  },
  {
    id: 'table-header-name',
    severity: 'moderate',
    wcag: '1.3.1',
    summary: 'A column header must have a name.',
    fix: 'Give the column a title, or a name where the header shows only an icon.',
    applies: ({ role, bounds }) => role === 'columnheader' && bounds !== undefined,
    check: (header) =>
      textOf(header)
        ? undefined
        : `The header of column ${(header.column ?? 0) + 1} has no name, so its cells have no meaning.`,
  },
  {
    id: 'heading-level',
    severity: 'moderate',
    wcag: '1.3.1',
    summary: 'A heading inside another must not be of a higher rank.',
    fix: 'Give the inner heading a level at least as deep as the outer one.',
    applies: ({ role, level }) => role === 'heading' && level !== undefined,
    check(heading, tree) {
      const outer = tree.above(heading, ({ role, level = 0 }) => role === 'heading' && level > (heading.level ?? 0));
      return outer && `The heading of level ${heading.level} is inside one of level ${outer.level}.`;
    },
  },
  {
    id: 'landmark-nested',
    severity: 'moderate',
    wcag: '1.3.1',
    summary: 'A main, banner, contentinfo or complementary landmark must be inside no other landmark.',
    fix: 'Move it to the top level of its page or window.',
    applies: ({ role }) => TOP_LANDMARKS.has(role),
    check(landmark, tree) {
      const outer = tree.above(landmark, (each) => isPage(each) || LANDMARKS.has(each.role));
      return outer && !isPage(outer) ? `The ${landmark.role} landmark is inside ${mention(outer)}.` : undefined;
    },
  },
  {
    id: 'landmark-duplicate',
    severity: 'moderate',
    wcag: '1.3.1',
    summary: 'A page or window must have at most one main, banner and contentinfo landmark.',
    fix: 'Keep one, and make the others named regions.',
    applies: ({ role }) => TOP_LANDMARKS.has(role) && role !== 'complementary',
    check: (landmark, tree) =>
      tree.once(laterLandmarks).has(landmark) ? `There is a ${landmark.role} landmark before this one.` : undefined,
  },
];
