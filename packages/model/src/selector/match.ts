import {
  assertStateKnown,
  canHaveState,
  describeElement,
  descriptionOf,
  type Element,
  flatten,
  hasState,
  isPainted,
  type State,
  textOf,
} from '../element.js';
import { textTooLong } from '../limits.js';
import { looseName, normalizeText } from '../names.js';
import { kindsOf } from '../roles.js';
import { isSameElement } from './identity.js';
import { labelsOf } from './labels.js';
import { isFoundBy } from './painted.js';
import { nameTest, provenTextTest, textTest } from './patterns.js';
import type { Attribute, Filter, Part, RolePart, Selector } from './syntax.js';
import type { Matchable, TreeIndex } from './tree-index.js';

/** The elements inside `scope` that the selector finds, in tree order. */
export function matchSelector<T extends Matchable<T>>(
  selector: Selector,
  index: TreeIndex<T>,
  scope = index.root,
): T[] {
  let current = [scope];
  for (const part of selector) current = matchPart(part, current, index, scope);
  return current;
}

function matchPart<T extends Matchable<T>>(part: Part, current: T[], index: TreeIndex<T>, origin: T): T[] {
  const inside = (find: (scope: T) => T[]): T[] => index.inOrder(current.flatMap(find));
  const shownInside = (test: (element: T) => boolean): T[] =>
    inside((scope) => index.descendants(scope).filter((element) => isShownIn(scope, element) && test(element)));

  switch (part.kind) {
    case 'role': {
      const found = inside((scope) => matchRole(part, scope, index));
      if (found.length === 0 && isTitledWindow(part))
        return inside((scope) =>
          matchRole({ ...part, role: 'group' }, scope, index).filter((each) => 'isChildWindow' in each),
        );
      return !part.role && part.name ? index.innermost(found) : found;
    }
    case 'same':
      return inside((scope) =>
        index.descendants(scope).filter((element) => isSameElement(part.identity, element, index)),
      );
    case 'text': {
      const test = provenTextTest(part.pattern);
      const byText = index.innermost(shownInside((element) => test(textOf(element)) ?? false));
      const byTitle = shownInside((element) => 'hasTitle' in element && (test(element.name) ?? false));
      return byTitle.length > 0 ? index.inOrder([...byText, ...byTitle]) : byText;
    }
    case 'label': {
      const test = textTest(part.pattern);
      return shownInside((element) => labelsOf(element, index).some(test));
    }
    case 'placeholder': {
      const test = textTest(part.pattern);
      return shownInside(({ placeholder }) => placeholder !== undefined && test(placeholder));
    }
    case 'title': {
      const test = textTest(part.pattern);
      return index.innermost(shownInside(({ description }) => description !== undefined && test(description)));
    }
    case 'ocr':
      return inside((scope) => index.descendants(scope).filter((element) => isFoundBy(part, element)));
    case 'hasText':
    case 'hasNotText': {
      const test = provenTextTest(part.pattern);
      return current.filter((element) => settled(test(textOf(element)), element) === (part.kind === 'hasText'));
    }
    case 'has':
    case 'hasNot':
      return current.filter(
        (element) => matchSelector(part.selector, index, element).length > 0 === (part.kind === 'has'),
      );
    case 'and': {
      const others = new Set(matchSelector(part.selector, index, origin));
      return current.filter((element) => others.has(element));
    }
    case 'or':
      return index.inOrder([...current, ...matchSelector(part.selector, index, origin)]);
    case 'nth': {
      const element = current.at(part.index);
      return element ? [element] : [];
    }
    case 'cell':
      return inside((container) => cellsAt(container, part.row, columnIndex(container, part.column)));
    case 'window':
      return inside(({ children }) => {
        const found =
          part.which === 'main' ? mainWindow(children) : children.find(({ window }) => window?.id === part.which);
        return found ? [found] : [];
      });
  }
}

/** Where no top-level window has the title, such a part finds a child window. */
export function isTitledWindow(part: Part | undefined): boolean {
  return part?.kind === 'role' && part.role === 'window' && part.name !== undefined;
}

/** A list or tree is a table of one column, whose cells are its items. */
function cellsAt<T extends Matchable<T>>(container: T, at: number, column: number | undefined): T[] {
  const isWholeList = (container.role === 'list' || container.role === 'tree') && !container.truncated;
  const row = rowsOf(container).find((each, index) => (each.row ?? (isWholeList ? index : undefined)) === at);
  if (!row || column === undefined) return [];
  const cells = row.children.filter((cell) => cell.role !== 'rowheader' && cell.column === column);
  return cells.length === 0 && row.role !== 'row' && column === 0 ? [row] : cells;
}

/** Inside a hidden scope, which had to be asked for, all is hidden. */
function isShownIn(scope: Element, element: Element): boolean {
  return !isPainted(element) && (!hasState(element, 'hidden') || hasState(scope, 'hidden'));
}

function matchRole<T extends Matchable<T>>(part: RolePart, scope: T, index: TreeIndex<T>): T[] {
  const { filters, name } = part;
  const test = roleTest(name?.kind === 'loose' ? { ...part, name: undefined } : part);
  const takesHidden = filters.some((filter) => 'state' in filter && filter.state === 'hidden');
  return candidatesFor(part, scope, index).filter(
    (element) => (takesHidden || isShownIn(scope, element)) && test(element),
  );
}

/** Whether an element is as the part describes it, wherever it stands. */
export function roleTest({ role, id, filters, name }: RolePart): (element: Element) => boolean {
  const roles = role && kindsOf(role);
  // A state is asked last, since it may be unknown.
  const tests = filters
    .toSorted((a, b) => Number('state' in a) - Number('state' in b))
    .map((filter) => filterTest(filter, role !== undefined));
  if (name) {
    const test = nameTest(name);
    tests.unshift((element) => test(element.name));
  }
  return (element) =>
    (!roles || roles.includes(element.role)) &&
    (id === undefined || element.id === id) &&
    tests.every((test) => test(element));
}

/** At least the part's matches. With a bare name, only those of that name. */
function candidatesFor<T extends Matchable<T>>({ role, id, name }: RolePart, scope: T, index: TreeIndex<T>): T[] {
  if (name?.kind === 'loose') return index.descendantsBy(scope, 'looseName', looseName(name.text));
  if (id !== undefined) return index.descendantsBy(scope, 'id', id);
  if (name?.kind === 'exact') return index.descendantsBy(scope, 'exactName', normalizeText(name.text));
  return role && kindsOf(role).length === 1 ? index.descendantsBy(scope, 'role', role) : index.descendants(scope);
}

const ATTRIBUTE_VALUES: Record<Attribute, (element: Element) => string | undefined> = {
  name: (element) => element.name,
  value: (element) => element.value,
  class: (element) => element.className,
  description: descriptionOf,
  id: (element) => element.id,
  level: (element) => element.level?.toString(),
};

function filterTest(filter: Filter, namesRole: boolean): (element: Element) => boolean {
  if ('state' in filter) {
    const { state, is } = filter;
    return (element) => {
      // `*[focused]` asks where the focus is, which the element that has it can answer.
      if (namesRole || state !== 'focused') assertStateKnown(element, state);
      return is === 'any' || (is ? hasState(element, state) : lacksState(element, state));
    };
  }
  const test = provenTextTest(filter.pattern);
  return (element) => {
    const value = ATTRIBUTE_VALUES[filter.attribute](element);
    return value !== undefined && settled(test(value), element);
  };
}

/** As in Playwright, what cannot expand is not `expanded: false`, and what is mixed is neither checked nor unchecked. */
function lacksState(element: Element, state: State): boolean {
  if (state === 'expanded') return hasState(element, 'collapsed');
  const isMixed = (state === 'checked' || state === 'pressed') && hasState(element, 'mixed');
  return !isMixed && !hasState(element, state) && canHaveState(element.role, state);
}

function settled(answer: boolean | undefined, element: Element): boolean {
  if (answer === undefined) throw textTooLong(describeElement(element));
  return answer;
}

/** The oldest shown window that is no dialog or popup, else the oldest dialog, else one that is minimised. */
function mainWindow<T extends Matchable<T>>(children: T[]): T | undefined {
  const windows = children.filter(({ role, window }) => kindsOf('window').includes(role) && window?.kind !== 'popup');
  const shown = windows.filter((element) => !hasState(element, 'hidden'));
  return (
    shown.find(({ role }) => role === 'window') ??
    shown[0] ??
    windows.find(({ window }) => window?.state === 'minimized')
  );
}

/** The rows of a table or the items of a list or tree, without headers. */
export function rowsOf<T extends Matchable<T>>(container: T): T[] {
  return container.children.flatMap((child) => {
    if (child.role === 'rowgroup' || child.role === 'group' || child.role === 'generic') return rowsOf(child);
    const isDataRow = child.role === 'row' && !child.children.some(({ role }) => role === 'columnheader');
    return isDataRow || child.role === 'listitem' || child.role === 'treeitem' ? [child] : [];
  });
}

export function headersOf<T extends Matchable<T>>(table: T): T[] {
  return flatten(table).filter(({ role }) => role === 'columnheader');
}

/** A column's number, given that or its header. */
export function columnIndex<T extends Matchable<T>>(table: T, column: number | string): number | undefined {
  if (typeof column === 'number') return column;
  return headersOf(table).find(({ name }) => looseName(name) === looseName(column))?.column;
}
