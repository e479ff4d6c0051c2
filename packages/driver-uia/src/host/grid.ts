import { indices } from '../classic/control.js';
import { barsOf } from '../classic/scrolling.js';
import { unless } from '../native/hresult.js';
import { isType, type UiaNode } from '../tree/node.js';
import { isHeader } from '../tree/roles.js';
import { MOST_COLUMNS } from '../tree/tables.js';
import { isWinForms } from '../tree/toolkits/winforms.js';
import { type Pattern, patternOf, type UiaElement } from './automation.js';
import type { Reading } from './reading.js';
import { realize } from './virtual-items.js';

const PERCENT = 100;

/**
 * WinForms' DataGridView finds a row's name and number in time that grows with the square of its index (GetVisibleIndex
 * in DataGridViewRowCollection.cs of dotnet/winforms). A page at row 5,000 takes many seconds, and row 90,000 freezes the app.
 */
const DATA_GRID_VIEW_REACH = 2000;

/** How many of a grid's rows can be read. A DataGridView is the WinForms grid whose scroll bars are stock controls. */
export function reachOf(grid: UiaNode): number {
  const { GridRowCount = 0, NativeWindowHandle: hwnd } = grid.properties;
  const isSlow =
    GridRowCount > DATA_GRID_VIEW_REACH && hwnd && isWinForms(grid) && barsOf(hwnd).some(({ control }) => control);
  return isSlow ? DATA_GRID_VIEW_REACH : GridRowCount;
}

/** Reads single rows and cells through the Grid pattern. A row is one node, or its cells where the grid has no rows. */
export class Grid implements Disposable {
  readonly #reading: Reading;
  readonly #node: UiaNode;
  readonly #reach: number;
  readonly #pattern: Pattern<'Grid'> | undefined;

  constructor(reading: Reading, node: UiaNode) {
    this.#reading = reading;
    this.#node = node;
    this.#reach = reachOf(node);
    using element = reading.store.require(node.key);
    this.#pattern = patternOf(element, 'Grid');
  }

  cell(row: number, column: number): UiaNode | undefined {
    const { GridColumnCount = 0 } = this.#node.properties;
    if (row >= this.#reach || column >= GridColumnCount) return undefined;
    using element = unless(['invalid'], () => this.#pattern?.find('GetItem', row, column));
    if (!element) return undefined;
    const read = (): UiaNode => this.#reading.fetch(element, `${this.#node.key}/${row}/${column}`, { whole: true });
    const cell = unless(['gone'], read);
    return (!cell || cell.properties.IsVirtualizedItemPatternAvailable) && realize(element) ? read() : (cell ?? read());
  }

  row(index: number, { visibleOnly = false } = {}): UiaNode[] {
    const columns = this.#columns(visibleOnly);
    const [found] = this.around(index, columns[0] ?? 0);
    if (!found || found.index !== undefined) return found ? [found] : [];
    return [found, ...columns.slice(1).flatMap((column) => this.cell(index, column) ?? [])];
  }

  /** The row that holds a cell, or the cell where there is none. */
  around(index: number, column: number): UiaNode[] {
    const cell = this.cell(index, column);
    const row = cell && this.#rowOf(cell);
    return row ? [{ ...row, index }] : cell ? [cell] : [];
  }

  /** The row after or before this one, if the grid has made it. */
  neighbour(row: readonly UiaNode[], index: number, step: 1 | -1): UiaNode[] {
    const [node] = row;
    if (node?.index === undefined) return this.row(index, { visibleOnly: true });
    const { automation, store, whole } = this.#reading;
    using element = store.require(node.key);
    const method = step > 0 ? 'GetNextSiblingElementBuildCache' : 'GetPreviousSiblingElementBuildCache';
    using sibling = unless(['gone'], () => automation.walker.find(method, element, whole.com));
    const next = sibling && this.#reading.adoptTree(sibling, `${this.#node.key}/${index}`);
    const isRow = next?.properties.ControlType === node.properties.ControlType && !next?.children.every(isHeader);
    return next && isRow ? [{ ...next, index }] : [];
  }

  #rowOf(cell: UiaNode): UiaNode | undefined {
    if (isType(cell, 'ListItem')) return cell;
    const { automation, store, alone } = this.#reading;
    using element = store.require(cell.key);
    using parent: UiaElement | undefined = automation.walker.find('GetParentElementBuildCache', element, alone.com);
    if (!parent || this.#reading.cached(parent, 'IsGridPatternAvailable')) return undefined;
    return this.#reading.fetch(parent, `${cell.key}/row`, { whole: true });
  }

  #columns(visibleOnly: boolean): number[] {
    const {
      GridColumnCount: total = 0,
      ScrollHorizontalScrollPercent: position = 0,
      ScrollHorizontalViewSize: size,
    } = this.#node.properties;
    const shown = visibleOnly && size ? Math.ceil((total * size) / PERCENT) : total;
    return indices(
      Math.floor((Math.max(0, position) / PERCENT) * (total - shown)),
      Math.min(shown + 1, MOST_COLUMNS),
      total,
    );
  }

  [Symbol.dispose](): void {
    this.#pattern?.[Symbol.dispose]();
  }
}
