/** Finds the parts of a live tree that a state treats specially: a container's items, and the pages of tabs. */
import { hasState, type LiveElement, type Role } from '@paneproof/model';

const CONTAINERS = new Set<Role>(['list', 'tree', 'table', 'treegrid', 'tablist']);
const ITEMS = new Set<Role>(['listitem', 'treeitem', 'row', 'tab']);

export const isContainer = ({ role }: Pick<LiveElement, 'role'>): boolean => CONTAINERS.has(role);
export const isItem = ({ role }: Pick<LiveElement, 'role'>): boolean => ITEMS.has(role);

/** Rows, tabs and items at any depth, without headers, without what is filtered out, and without an inner container's. */
export function itemsIn(container: LiveElement): LiveElement[] {
  const isFilteredOut = (element: LiveElement): boolean =>
    hasState(element, 'hidden') && !hasState(container, 'hidden');
  const inside = (element: LiveElement): LiveElement[] =>
    element.children.flatMap((child) => {
      if (isContainer(child) || child.role === 'combobox' || child.role === 'tabpanel' || isFilteredOut(child))
        return [];
      const isHeader = child.children.some(({ role }) => role === 'columnheader');
      return isItem(child) && !isHeader ? [child, ...inside(child)] : inside(child);
    });
  return inside(container);
}

export function cellsIn(row: LiveElement): LiveElement[] {
  return row.children.filter(({ role }) => role === 'cell');
}

/** Each tab with its page, where the tree holds them all: as panels in the tab list, or as a stack beside it. */
export function pagesOf(
  tablist: LiveElement,
  parent: LiveElement,
): [tab: LiveElement, page: LiveElement][] | undefined {
  const withRole = ({ children }: LiveElement, role: Role): LiveElement[] =>
    children.filter((child) => child.role === role);
  const tabs = withRole(tablist, 'tab');
  const fits = (pages: LiveElement[]): boolean =>
    pages.length === tabs.length &&
    pages.every((page, at) => hasState(page, 'hidden') || hasState(tabs[at] ?? page, 'selected'));
  const stacks = withRole(parent, 'generic').map(({ children }) => children);
  const pages =
    tabs.length > 0 ? [withRole(tablist, 'tabpanel'), withRole(parent, 'tabpanel'), ...stacks].find(fits) : undefined;
  return pages?.map((page, at) => [tabs[at] ?? tablist, page]);
}

/** A copy in which nothing is hidden, so that a selector means the same whichever tab is current. */
export function allShown(element: LiveElement): LiveElement {
  const states = element.states.filter((state) => state !== 'hidden');
  return { ...element, states, children: element.children.map(allShown) };
}

export function areRowsIgnored(container: LiveElement, ignored: ReadonlySet<string>): boolean {
  const items = itemsIn(container);
  return (items.length > 0 ? items : [container]).every(({ key }) => ignored.has(key));
}
