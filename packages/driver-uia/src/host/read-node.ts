import { flatten, PaneproofError, WHOLE_CONTAINER_CELLS } from '@paneproof/model';
import { controlOf } from '../classic/controls.js';
import { readThroughWin32 } from '../classic/read-window.js';
import { user32 } from '../native/ffi.js';
import { unless } from '../native/hresult.js';
import { isType, type UiaNode, withProperties } from '../tree/node.js';
import { Grid, reachOf } from './grid.js';
import { asPartial, isGrid, withHeader } from './large-container.js';
import { readStepwise } from './read-stepwise.js';
import { readSubtree } from './read-subtree.js';
import { addText } from './read-text.js';
import type { Reading } from './reading.js';
import { hasRealizedRows, readRealizedRows } from './realized-rows.js';
import { hasMoreItems, readItems, realize } from './virtual-items.js';

export function readWindow(reading: Reading, hwnd: number): UiaNode {
  using element = reading.automation.com.find('ElementFromHandle', hwnd);
  if (!element) throw new PaneproofError('STALE_REF', 'the window has closed');
  return withAllInside(reading, reading.fetch(element, '', { whole: false }));
}

/** By the best way that UI Automation and the app allow. */
function withAllInside(reading: Reading, node: UiaNode): UiaNode {
  const cached = reading.automation.cachesSubtrees
    ? unless(['unsupported'], () => readSubtree(reading, node))
    : undefined;
  return complete(reading, cached ?? readStepwise(reading, node));
}

function complete(reading: Reading, root: UiaNode): UiaNode {
  const wantsText = reading.facets.includes('text');
  for (const node of flatten(root)) {
    if (wantsText) addText(reading, node, { selection: node === root || node.properties.HasKeyboardFocus === true });
    if (!node.partial && !isGrid(node) && hasMoreItems(reading, node)) asPartial(node);
  }
  return root;
}

/** A control's value and focus may lie in its parts, so one of at most this many elements is always read with them. */
const SMALL = 30;

/** A node from an earlier read as it is now; nothing if it is gone. Unless `deep`, its children may be the old ones. */
export function readAgain(reading: Reading, old: UiaNode, { deep }: { deep: boolean }): UiaNode | undefined {
  if (old.classic) return readClassicAgain(reading, old, old.classic);
  using element = reading.store.element(old.key);
  if (!element) return undefined;
  const isSmall = !old.partial && old.children.length > 0 && old.children.length < SMALL && flatten(old).length < SMALL;
  const read = (): UiaNode => {
    const node = reading.fetch(element, old.key, { whole: false });
    if (deep || isSmall) return withAllInside(reading, node);
    complete(reading, node);
    const header = node.classic ? [] : withHeader(reading, node).children;
    const rest = old.children.filter((child) => header.length === 0 || isType(child, 'TreeItem'));
    return { ...node, children: [...header, ...rest], partial: old.partial };
  };
  // An item that has scrolled out of a virtual list reads as gone, until it is made again.
  const node =
    unless(['gone'], read) ??
    unless(['gone'], () => (old.index !== undefined && realize(element) ? read() : undefined));
  return node && { ...node, key: old.key, index: old.index };
}

function readClassicAgain(
  reading: Reading,
  old: UiaNode,
  { hwnd, item }: NonNullable<UiaNode['classic']>,
): UiaNode | undefined {
  if (!user32.IsWindow(hwnd)) return undefined;
  const rows = item === undefined ? undefined : controlOf(hwnd)?.rows?.(hwnd, item, 1);
  const fresh = (rows ?? [readThroughWin32(hwnd, reading.facets, false)])
    .flatMap(flatten)
    .find(({ key }) => key === old.key);
  if (!fresh) return undefined;
  // UI Automation may have had a name or an id for it that Win32 has not.
  const { Name, AutomationId, IsValuePatternAvailable, IsRangeValuePatternAvailable } = old.properties;
  const keepsName = IsValuePatternAvailable || IsRangeValuePatternAvailable || old.children.length > 0;
  return withProperties(fresh, {
    Name: fresh.properties.Name || (keepsName ? Name : ''),
    AutomationId: AutomationId ?? fresh.properties.AutomationId,
  });
}

/** The rows of a container from `start`; for a grid without rows, their cells. */
export function readRows(reading: Reading, container: UiaNode, start: number, count: number): UiaNode[] {
  const { classic } = container;
  if (classic) return controlOf(classic.hwnd)?.rows?.(classic.hwnd, start, count) ?? [];
  if (!isGrid(container))
    return (
      farItem(container, start, count) ??
      readItems(reading, container, start, count).map((item) => complete(reading, item))
    );
  const end = Math.min(start + count, container.properties.GridRowCount ?? 0);
  const realized = hasRealizedRows(container) && readRealizedRows(reading, container, start, end);
  if (realized) return realized;
  using grid = new Grid(reading, container);
  const rows: UiaNode[] = [];
  for (let index = start; index < end; index++) rows.push(...required(grid.row(index), container, index));
  return rows;
}

/** UI Automation reaches a list's item only through all before it. A classic control gives it by its index. */
function farItem({ properties }: UiaNode, start: number, count: number): UiaNode[] | undefined {
  const hwnd = properties.NativeWindowHandle;
  if (!hwnd || count > 1 || start < WHOLE_CONTAINER_CELLS) return undefined;
  return controlOf(hwnd)
    ?.rows?.(hwnd, start, count)
    .map((item) => withProperties(item, { Name: item.properties.Name || item.children[0]?.properties.Name }));
}

/** The row that holds the cell; for a grid without rows, the cell. */
export function readCell(reading: Reading, table: UiaNode, row: number, column: number): UiaNode[] {
  if (table.classic || !isGrid(table)) return readRows(reading, table, row, 1);
  const rows = hasRealizedRows(table) ? readRows(reading, table, row, 1) : [];
  // A grid may leave out the columns that are out of view as well.
  if (rows.some(({ children }) => children.some(({ properties }) => properties.GridItemColumn === column))) return rows;
  using grid = new Grid(reading, table);
  const { GridRowCount = 0, GridColumnCount = 0 } = table.properties;
  return row < GridRowCount && column < GridColumnCount ? required(grid.around(row, column), table, row) : [];
}

/** A row that a grid counts and does not give must not pass for one that is not there. */
function required(found: UiaNode[], grid: UiaNode, row: number): UiaNode[] {
  if (found.length > 0) return found;
  const reach = reachOf(grid);
  if (row >= reach) {
    const why = `only the first ${reach} rows of a WinForms DataGridView can be read, since a later one would freeze the app`;
    throw new PaneproofError('LIMIT_EXCEEDED', `${why}. Filter or sort the grid to bring row ${row} nearer the top.`);
  }
  throw new PaneproofError('STALE_REF', `the table counts a row ${row}, and does not give it`);
}
