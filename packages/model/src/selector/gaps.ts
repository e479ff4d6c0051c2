/** Which parts of a tree that were not read could change what a selector finds. */
import { flatten, hasState, textOf } from '../element.js';
import type { LiveElement } from '../live-element.js';
import { isField, kindsOf, type Role } from '../roles.js';
import { matchSelector } from './match.js';
import { provenTextTest } from './patterns.js';
import type { Part, RolePart, Selector } from './syntax.js';
import type { TreeIndex } from './tree-index.js';

export const CONTAINER_ROLES: readonly Role[] = ['table', 'treegrid', 'tree', 'list'];
const ITEMS: Partial<Record<Role, readonly Role[]>> = {
  table: ['row', 'cell', 'rowheader'],
  treegrid: ['row', 'cell', 'rowheader', 'treeitem'],
  tree: ['treeitem'],
  list: ['listitem'],
};
const ITEM_ROLES = new Set(Object.values(ITEMS).flat());
const FINDERS = new Set<Part['kind']>(['role', 'text', 'label', 'placeholder', 'title', 'cell']);
/** No row holds these. */
const LARGER_THAN_A_ROW = new Set<Role>([
  ...kindsOf('window'),
  ...kindsOf('menuitem'),
  ...CONTAINER_ROLES,
  ...(['menu', 'menubar', 'tab', 'tablist', 'tabpanel', 'columnheader', 'titlebar', 'tooltip', 'document'] as const),
]);

/** A truncated container, or a window without a tree, and the part of the selector that looks into it. */
export interface Gap {
  element: LiveElement;
  part: Part;
  /** Whether a match that was found may be wrong because of it. Otherwise there may only be more. */
  isDecisive: boolean;
  /** Whether the part only says where to look, and has found such a place. */
  isFoundScope?: boolean;
}

/** Whether the selector names a container's rows, cells or items. */
export function seeksItems(selector: Selector): boolean {
  return selector.some((part) =>
    'selector' in part ? seeksItems(part.selector) : part.kind === 'role' && ITEM_ROLES.has(part.role as Role),
  );
}

/** Whether a match may depend on what an element does not hold. */
export function seeksAbsence(selector: Selector): boolean {
  return selector.some(
    (part) =>
      part.kind === 'hasNot' || part.kind === 'hasNotText' || ('selector' in part && seeksAbsence(part.selector)),
  );
}

/** Whether any part could find something in a row. */
export function mayLookIntoRows(selector: Selector): boolean {
  return selector.some((part) => {
    if ('selector' in part) return mayLookIntoRows(part.selector);
    return part.kind === 'role' ? !LARGER_THAN_A_ROW.has(part.role as Role) : 'pattern' in part && part.kind !== 'ocr';
  });
}

export function gapsOf(selector: Selector, index: TreeIndex<LiveElement>): Gap[] {
  const unread = index.descendants(index.root).filter((each) => isUnread(each) && !hasState(each, 'hidden'));
  return unread.length > 0 ? gapsIn(selector, index.root, unread, index) : [];
}

/** An item that shows, and whose text is neither its name nor anything inside it. */
export function hidesItsName(element: LiveElement): boolean {
  return (
    element.mayShowMoreText === true && ITEM_ROLES.has(element.role) && !element.name && !hasState(element, 'hidden')
  );
}

export function asksForName({ name, filters }: RolePart): boolean {
  return name !== undefined || filters.some((filter) => 'attribute' in filter && filter.attribute === 'name');
}

/** The places where the selector reads texts, and that may show some which are not in the tree. */
export function unlistedTextIn(selector: Selector, index: TreeIndex<LiveElement>, origin = index.root): Gap[] {
  const openIn = (scope: LiveElement): LiveElement | undefined =>
    [scope, ...index.descendants(scope)].find((each) => each.mayShowMoreText && !hasState(each, 'hidden'));
  if (!openIn(origin)) return [];
  return selector.flatMap((part, at): Gap[] => {
    const scopes = (): LiveElement[] => matchSelector(selector.slice(0, at), index, origin);
    if (part.kind === 'and' || part.kind === 'or') return unlistedTextIn(part.selector, index, origin);
    if ('selector' in part) {
      const lacking = scopes().filter((scope) => matchSelector(part.selector, index, scope).length === 0);
      const inner = lacking.flatMap((scope) => unlistedTextIn(part.selector, index, scope));
      return inner.map((gap) => ({ ...gap, isDecisive: gap.isDecisive !== (part.kind === 'hasNot') }));
    }
    if (part.kind === 'role' && part.role === 'text' && part.id === undefined) {
      const isFound = matchSelector(selector.slice(0, at + 1), index, origin).length > 0;
      const open = isFound ? [] : scopes().flatMap((scope) => openIn(scope) ?? []);
      return open.map((element) => ({ element, part, isDecisive: false }));
    }
    if (part.kind === 'role' && asksForName(part)) {
      const items = scopes().flatMap((scope) => index.descendants(scope).filter(hidesItsName));
      const open = items.filter(({ role }) => !part.role || role === part.role).slice(0, 1);
      const isFound = open.length > 0 && matchSelector(selector.slice(0, at + 1), index, origin).length > 0;
      return isFound ? [] : open.map((element) => ({ element, part, isDecisive: false }));
    }
    if (part.kind !== 'text' && part.kind !== 'hasText' && part.kind !== 'hasNotText') return [];
    const lacks = (scope: LiveElement): boolean => part.kind === 'text' || !provenTextTest(part.pattern)(textOf(scope));
    const open = scopes().flatMap((scope) => (lacks(scope) && openIn(scope)) || []);
    return open.map((element) => ({ element, part, isDecisive: part.kind === 'hasNotText' }));
  });
}

/** Whether the element may hold anything at all that cannot be read, as opposed to more rows. */
export function hidesContent({ opaque, incomplete, omitsText, truncated }: LiveElement): boolean {
  return opaque === true || incomplete !== undefined || (omitsText !== undefined && !truncated);
}

function isUnread(element: LiveElement): boolean {
  const { truncated, columnCount, window } = element;
  // A tooltip or a drag's picture often has no tree.
  return truncated === true || columnCount !== undefined || (hidesContent(element) && window?.kind !== 'popup');
}

function gapsIn(selector: Selector, origin: LiveElement, unread: LiveElement[], index: TreeIndex<LiveElement>): Gap[] {
  const within = (scope: LiveElement): LiveElement[] =>
    unread.filter((each) => each === scope || index.isInside(each, scope));
  const gaps: Gap[] = [];
  for (const [at, part] of selector.entries()) {
    const scopes = matchSelector(selector.slice(0, at), index, origin).filter((each) => within(each).length > 0);
    const add = (elements: LiveElement[], isDecisive: boolean, isFoundScope?: boolean): number =>
      gaps.push(...elements.map((element) => ({ element, part, isDecisive, isFoundScope })));
    if (part.kind === 'hasText' || part.kind === 'hasNotText') {
      const open = scopes.filter((scope) => !provenTextTest(part.pattern)(textOf(scope)));
      add(open.flatMap(within), part.kind === 'hasNotText');
    } else if (part.kind === 'has' || part.kind === 'hasNot') {
      for (const scope of scopes) {
        const isFound = matchSelector(part.selector, index, scope).length > 0;
        const inner = gapsIn(part.selector, scope, unread, index).filter(({ isDecisive }) => isDecisive || !isFound);
        gaps.push(...inner.map((gap) => ({ ...gap, isDecisive: gap.isDecisive || part.kind === 'hasNot' })));
      }
    } else if ('selector' in part) gaps.push(...gapsIn(part.selector, origin, unread, index));
    else if (part.kind === 'nth') markShifted(gaps, matchSelector(selector.slice(0, at + 1), index, origin), index);
    else {
      const holders = [...new Set(scopes.flatMap(within))].filter((each) => couldHold(each, part));
      const isScope = holders.length > 0 && selector.slice(at + 1).some((each) => FINDERS.has(each.kind));
      add(holders, false, isScope && matchSelector(selector.slice(0, at + 1), index, origin).length > 0);
    }
  }
  return gaps;
}

/** A position among a container's items counts the unread ones too. */
function markShifted(gaps: Gap[], [match]: LiveElement[], index: TreeIndex<LiveElement>): void {
  for (const gap of gaps) {
    const isOfItems =
      gap.part.kind === 'role' && ITEM_ROLES.has(gap.part.role as Role) && !gap.part.name && gap.element.truncated;
    // In a container that only scrolling shows, that goes for whatever its rows hold.
    if ((isOfItems || gap.element.partial) && match && index.isInside(match, gap.element)) gap.isDecisive = true;
  }
}

/** A field without a name is labelled by the text beside it. */
function dependsOnText(container: LiveElement, part: Part): boolean {
  if (part.kind === 'label') return flatten(container).some(({ role, name }) => isField(role) && !name);
  return part.kind === 'text' || (part.kind === 'role' && part.id === undefined && (part.role ?? 'text') === 'text');
}

function couldHold(container: LiveElement, part: Part): boolean {
  if (container.omitsText && !container.incomplete && !container.truncated) return dependsOnText(container, part);
  if (part.kind !== 'role') return ['text', 'label', 'placeholder', 'title'].includes(part.kind);
  if (hidesContent(container)) return !part.role || !kindsOf('window').includes(part.role);
  if (!part.role) return true;
  // A wide table lacks only cells.
  if (!container.truncated && part.role === 'row') return part.name !== undefined;
  if (part.role === 'columnheader') return container.columnCount !== undefined;
  if (!ITEM_ROLES.has(part.role)) return !LARGER_THAN_A_ROW.has(part.role);
  return ITEMS[container.role]?.includes(part.role) ?? true;
}

/** Whether the part finds any row by what it says, and not only a control inside one. */
export function findsRowsByText(part: Part): boolean {
  if (part.kind !== 'role') return !['label', 'placeholder', 'title'].includes(part.kind);
  return part.id === undefined && (!part.role || ITEM_ROLES.has(part.role) || part.role === 'columnheader');
}
