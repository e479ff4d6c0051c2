/** Gives tables, lists and trees one shape: cells stand in rows, and rows and columns are numbered without headers. */

import { hasState, type LiveElement, rowsOf, textOf, union } from '@paneproof/model';
import type { UiaNode } from './node.js';
import { isTable } from './roles.js';
import { isXaml } from './toolkits/xaml.js';

/** Of a sheet that has no rows and thousands of columns, a row is read this far. */
export const MOST_COLUMNS = 100;

/** An element that no toolkit has, around some that it does have. */
export function syntheticParent(key: string, role: LiveElement['role'], children: LiveElement[]): LiveElement {
  const shared = (['hidden', 'offscreen', 'selected', 'disabled'] as const).filter((state) =>
    children.every((child) => hasState(child, state)),
  );
  const boxes = children.flatMap(({ bounds }) => bounds ?? []);
  return {
    key,
    role,
    name: '',
    nativeRole: '',
    bounds: boxes.length > 0 ? boxes.reduce(union) : undefined,
    viewport: children[0]?.viewport,
    states: shared,
    actions: children[0]?.actions.includes('select') ? ['select'] : [],
    children,
  };
}

const isHeaderRow = (row: LiveElement): boolean => row.children.some(({ role }) => role === 'columnheader');

/** Rows arrive with the `index` of their node as `row`, and cells with the numbers of the GridItem pattern. */
export function shapeContainer(container: LiveElement, node: UiaNode): void {
  const headerRows = isTable(container.role) ? shapeTable(container) : 0;
  const rows = rowsOf(container);
  const { GridRowCount, GridColumnCount = 0 } = node.properties;
  const stated = isTable(container.role) && GridRowCount !== undefined ? GridRowCount - headerRows : undefined;
  const total = node.partial ? (node.partial.total ?? stated) : Math.max(stated ?? 0, rows.length);
  if (!node.partial) for (const [at, row] of rows.entries()) row.row ??= at;
  for (const row of rows) for (const cell of row.children) if (cell.role === 'cell') cell.row = row.row;

  container.rowCount = total;
  const isCut = GridColumnCount > MOST_COLUMNS && rows.some(({ children }) => children.length < GridColumnCount);
  if (node.partial && isCut) container.columnCount = GridColumnCount;
  if (total !== undefined && total <= rows.length) return;
  container.truncated = true;
  // XAML gives the other items without their groups, and fails on those of a collapsed one.
  if (container.role === 'list' && isXaml(node) && container.children.some(({ role }) => role === 'group'))
    Object.assign(container, { partial: true, holdsControls: true });
  if (total !== undefined) container.childCount = total + container.children.length - rows.length;
}

/** Returns how many header rows the Grid pattern counts among the rows, as browsers do. */
function shapeTable(table: LiveElement): number {
  table.children = withRows(table);
  const all = table.children
    .flatMap((child) => (child.role === 'rowgroup' ? child.children : child))
    .filter(({ role }) => role === 'row');
  const counted = all.filter(
    (row) => isHeaderRow(row) && row.children.some((header) => header.row !== undefined),
  ).length;
  for (const row of all) {
    const cells = row.children.filter(({ role }) => role === 'cell' || role === 'columnheader');
    for (const [at, cell] of cells.entries()) {
      cell.column ??= at;
      if (hasState(row, 'selected') && !hasState(cell, 'selected')) cell.states.push('selected');
    }
    const stated = cells[0]?.row;
    if (isHeaderRow(row)) for (const header of [row, ...cells]) delete header.row;
    else row.row = stated === undefined ? row.row : stated - counted;
    if (cells.length > 0) row.name = cells.map(textOf).filter(Boolean).join(' ');
  }
  return counted;
}

/** Makes up rows for the headers and cells that stand directly in the table. */
function withRows({ key, children }: LiveElement): LiveElement[] {
  const rows = new Map<number | 'header', LiveElement[]>();
  const add = (row: number | 'header', cell: LiveElement): void => void rows.set(row, [...(rows.get(row) ?? []), cell]);
  const top = children.find(({ role }) => role === 'columnheader')?.bounds?.y;
  for (const [at, child] of children.entries()) {
    const next = children[at + 1];
    // A header that stands below the others, and before a cell, is that cell's row's.
    const headsRow =
      child.role === 'columnheader' && next?.role === 'cell' && child.bounds !== undefined && child.bounds.y !== top;
    if (headsRow) add(next.row ?? 0, { ...child, role: 'rowheader' });
    else if (child.role === 'columnheader') add('header', child);
    else if (child.role === 'cell') add(child.row ?? 0, child);
  }
  const made = [...rows].map(([row, cells]) => syntheticParent(`${key}/row/${row}`, 'row', cells));
  return [...made, ...children.filter(({ role }) => role !== 'cell' && role !== 'columnheader')];
}
