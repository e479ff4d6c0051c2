/** Tables, trees and lists that make their items on demand. Their children are never listed: there may be billions. */
import { hasState, type LiveElement, type Rect, type Role, type State, union } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import type { Peer } from '../atspi/peer.js';
import type { Visibility } from '../atspi/toolkit.js';
import { editorIn } from './cell-editor.js';
import { markOffscreen } from './facets.js';
import { Grid, type Span } from './grid.js';
import { roleOf } from './roles.js';
import { madeUp, origins, type Scan } from './scan.js';

/** Of a wider table, a row holds the cells in view, and at most this many. */
const MOST_COLUMNS = 64;
const BRIEF_ROWS = 5;
const FIRST_COLUMNS: Span = { first: 0, last: MOST_COLUMNS - 1 };
const EDITOR_ROLES: Role[] = ['textbox', 'spinbutton', 'combobox'];
export const TABLE_PARTS: Role[] = ['row', 'cell', 'columnheader', 'treeitem', 'listitem'];

/** Whether the object's children are only how its container draws it. */
export async function isDrawnItem(node: Accessible): Promise<boolean> {
  return node.parent !== undefined && (await managesItems(node.parent)) && !(await Grid.of(node.parent)).holdsWidgets;
}

export async function managesItems(node: Accessible): Promise<boolean> {
  return (await node.states()).has('manages descendants');
}

/** Gives the container all its rows, or past the size limit those in view. */
export async function buildItems(scan: Scan, node: Accessible, container: LiveElement): Promise<void> {
  const grid = await Grid.of(node);
  const whole = grid.isReadWhole;
  if (!whole || grid.partial) container.truncated = true;
  if (!whole && grid.hasAllWidgets) container.holdsControls = true;
  if (grid.partial) container.partial = true;
  else if (grid.isTable || !whole) container.rowCount = grid.rows;
  // A list box may hold any widget; a table only its own parts.
  if (grid.isTable && !grid.holdsWidgets && !scan.wantsItems(TABLE_PARTS) && !(await wantsEditor(scan, node))) return;
  const hidden = hasState(container, 'hidden');
  const { first, last, column } = await spanOf(grid, hidden);
  const isWide = grid.columns > MOST_COLUMNS;
  const columns = isWide && !hidden ? await columnsInView(grid, column) : FIRST_COLUMNS;
  const shown = Math.min(last - first + 1, isWide && !whole && scan.brief ? BRIEF_ROWS : Number.POSITIVE_INFINITY);
  const count =
    whole || !grid.isTable || grid.holdsWidgets || scan.wantsRowsInView() || (await wantsEditor(scan, node))
      ? shown
      : 0;
  const [header, rows] = await Promise.all([
    hasRows(container.role) || container.role === 'tree' ? buildHeaderRow(scan, grid, columns, hidden) : undefined,
    buildRows(scan, grid, { start: first, count, columns, hidden }),
  ]);
  // A tree of one column has items and no rows.
  container.children = header ? [...(container.role === 'tree' ? header.children : [header]), ...rows] : rows;
  if (!whole && !grid.partial) container.childCount = grid.rows + (header ? 1 : 0);
  if (isWide) container.columnCount = grid.columns;
}

async function wantsEditor(scan: Scan, view: Accessible): Promise<boolean> {
  return scan.wantsItems(EDITOR_ROLES) && (await editorIn(view)) !== undefined;
}

async function columnsInView(grid: Grid, first: number): Promise<Span> {
  const most = first + MOST_COLUMNS - 1;
  return { first, last: Math.min(most, Math.max(first, (await grid.lastColumnInView()) ?? most)) };
}

/** The rows that a read holds, and the first column in view. */
export async function spanOf(grid: Grid, hidden: boolean): Promise<Span & { column: number }> {
  if (grid.isReadWhole) return { first: 0, last: grid.rows - 1, column: 0 };
  return hidden ? { first: 0, last: -1, column: 0 } : grid.inView();
}

function hasRows(role: Role): boolean {
  return role === 'table' || role === 'treegrid';
}

function numbers(from: number, count: number, limit: number): number[] {
  return Array.from({ length: Math.max(0, Math.min(count, limit - from)) }, (_, at) => from + at);
}

function columnsOf(grid: Grid, { first, last }: Span): number[] {
  return numbers(first, last - first + 1, grid.columns);
}

export async function buildRows(
  scan: Scan,
  grid: Grid,
  {
    start,
    count,
    columns = FIRST_COLUMNS,
    hidden = false,
  }: { start: number; count: number; columns?: Span; hidden?: boolean },
): Promise<LiveElement[]> {
  const asRows = hasRows(await roleOf(grid.node));
  const rows = await grid.visit(numbers(start, count, grid.rows), (row) =>
    scan.tolerate(asRows ? buildRow(scan, grid, row, columns, hidden) : buildItem(scan, grid, row, 0, hidden)),
  );
  return rows.filter((row) => row !== undefined);
}

/** A cell, or a list's or tree's item. */
export async function buildItem(
  scan: Scan,
  grid: Grid,
  row: number,
  column: number,
  hidden: boolean,
  known?: Accessible,
): Promise<LiveElement | undefined> {
  const node = known ?? (await grid.item(row, column));
  if (!node) return undefined;
  // These would be asked one after the other, at the end of a long chain of questions.
  if (grid.isTable && !hidden && scan.facets.includes('bounds'))
    Promise.all([node.name(), node.bounds()]).catch(() => {});
  const container = await roleOf(grid.node);
  const role = !grid.isTable ? undefined : hasRows(container) ? 'cell' : container === 'tree' ? 'treeitem' : 'listitem';
  const visibility = hidden
    ? 'hidden'
    : await (grid.isTable ? visibilityInTable(node) : node.peer.toolkit.visibility(node));
  if (visibility === 'hidden' && !scan.hidden && !known) return undefined;

  const item = await scan.build.element(scan, node, visibility, { role });
  item.row = row;
  if (node.peer.toolkit.remakesTreeItems && (container === 'tree' || container === 'treegrid'))
    item.key = `${grid.node.key}/item/${row}/${column}`;
  if (node.peer.toolkit.currentItemClaimsFocus && !(await grid.node.states()).has('focused'))
    item.states = item.states.filter((state) => state !== 'focused');
  if (role === 'cell') item.column = column;
  const box = grid.isTable && node.peer.toolkit.checkBoxOf && (await node.peer.toolkit.checkBoxOf(node));
  if (box || (item.input?.toggle && isColumnOfBoxes(grid.node, column, item))) item.hasCheckBox = true;
  if (scan.facets.includes('bounds') && !hidden && visibility !== 'hidden') {
    item.viewport = await grid.body();
    if (box) item.checkBox = await box.bounds();
    if (!item.bounds && !hasState(item, 'offscreen')) item.states.push('offscreen');
    markOffscreen(item);
  }
  origins.set(item, {
    node,
    row,
    rebuild: async (again, fresh) => {
      const same = role === 'cell' && node.peer.toolkit.cellsAreSnapshots ? undefined : fresh;
      return fresh?.parent && buildItem(again, await Grid.of(fresh.parent), row, column, hidden, same);
    },
  });
  return item;
}

/** By app, the columns in which an item has been seen checked. */
const checkedColumns = new WeakMap<Peer, Set<string>>();

/** Any other column may draw its boxes itself, or hold widgets, and then never says that one is checked. */
function isColumnOfBoxes({ peer, path }: Accessible, column: number, item: LiveElement): boolean {
  const known = checkedColumns.get(peer) ?? new Set<string>();
  if (hasState(item, 'checked')) checkedColumns.set(peer, known.add(`${path}/${column}`));
  return known.has(`${path}/${column}`);
}

/** Toolkits disagree on which states an item has when it is scrolled away. */
async function visibilityInTable(item: Accessible): Promise<Visibility> {
  if ((await item.states()).has('showing')) return 'shown';
  return (await item.peer.toolkit.hidesItem?.(item)) ? 'hidden' : 'offscreen';
}

async function buildRow(
  scan: Scan,
  grid: Grid,
  row: number,
  columns: Span,
  hidden: boolean,
): Promise<LiveElement | undefined> {
  const built = await Promise.all(columnsOf(grid, columns).map((column) => buildItem(scan, grid, row, column, hidden)));
  const element = rowOf(`${grid.node.key}/row/${row}`, built);
  if (!element) return undefined;
  element.row = row;
  if (scan.facets.includes('actions')) element.actions = ['select'];
  origins.set(element, {
    node: grid.node,
    row,
    async rebuild(again, fresh) {
      const now = fresh && (await buildRow(again, await Grid.of(fresh), row, columns, hidden));
      // Where only some rows are known, the one at this place may be another by now.
      return grid.partial && now?.children[0]?.key !== element.children[0]?.key ? undefined : now;
    },
  });
  return element;
}

async function buildHeaderRow(
  scan: Scan,
  grid: Grid,
  columns: Span,
  hidden: boolean,
): Promise<LiveElement | undefined> {
  const headers = columnsOf(grid, columns).map(async (column) => {
    const node = await grid.header(column);
    const key = node?.peer.toolkit.remakesTreeItems ? { key: `${grid.node.key}/header/${column}` } : {};
    const isHidden = hidden || (node && (await node.peer.toolkit.hidesItem?.(node)));
    if (!node || (isHidden && !scan.hidden)) return undefined;
    return Object.assign(await scan.build.element(scan, node, isHidden ? 'hidden' : 'shown'), { column }, key);
  });
  const element = rowOf(`${grid.node.key}/header`, await Promise.all(headers));
  const rebuild = async (again: Scan, fresh: Accessible | undefined) =>
    fresh && buildHeaderRow(again, await Grid.of(fresh), columns, hidden);
  if (element) origins.set(element, { node: grid.node, rebuild });
  return element;
}

const SHARED_BY_ALL_CELLS: State[] = ['disabled', 'hidden', 'offscreen', 'selected'];
const FROM_ANY_CELL: State[] = ['expanded', 'collapsed'];

/** Neither GTK nor Qt has an object for a row. */
function rowOf(key: string, built: (LiveElement | undefined)[]): LiveElement | undefined {
  const cells = built.filter((cell) => cell !== undefined);
  const shown = cells.filter((cell) => !hasState(cell, 'hidden'));
  const telling = shown.length > 0 ? shown : cells;
  const [first] = telling;
  if (!first) return undefined;
  const states = [
    ...SHARED_BY_ALL_CELLS.filter((state) => telling.every((cell) => hasState(cell, state))),
    ...FROM_ANY_CELL.filter((state) => cells.some((cell) => hasState(cell, state))),
  ];
  const name = telling.flatMap((cell) => cell.name || []).join(' ');
  const row = madeUp(key, 'row', name, states, cells);
  const boxes = telling.flatMap(({ bounds }): Rect[] => (bounds ? [bounds] : []));
  if (boxes.length > 0) row.bounds = boxes.reduce(union);
  row.viewport = first.viewport;
  return row;
}
