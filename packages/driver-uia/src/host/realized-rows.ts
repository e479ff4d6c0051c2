/**
 * Rows of a XAML grid, which has only those near its view in the tree. Its GetItem scrolls to the cell that is asked for
 * (DataGridAutomationPeer.cs in dotnet/wpf), so that is called only for rows out of view, and for a column in view.
 */
import { center, intersect } from '@paneproof/model';
import { TreeScope_Children } from '../bindings/constants.js';
import { boundsOf, type UiaNode } from '../tree/node.js';
import { mapElements, patternOf } from './automation.js';
import type { Reading } from './reading.js';

export function hasRealizedRows({ properties }: UiaNode): boolean {
  return properties.IsItemContainerPatternAvailable === true;
}

const cellsOf = (row: UiaNode): UiaNode[] =>
  row.children.filter(({ properties }) => properties.GridItemRow !== undefined);

/** The rows that are in the tree now, each with its index. */
function realizedRows(reading: Reading, { key }: UiaNode): UiaNode[] {
  const { automation } = reading;
  using element = reading.store.require(key);
  using shown = automation.is('IsOffscreen', false);
  const found = element.find('FindAllBuildCache', TreeScope_Children, shown, reading.whole.com);
  return mapElements(found, (child, at) => reading.adoptTree(child, `${key}/${at}`)).flatMap((row) => {
    const index = cellsOf(row)[0]?.properties.GridItemRow;
    return index === undefined ? [] : { ...row, index };
  });
}

/** The column that shows most fully, and of several the one nearest the middle, so that scrolling to it moves nothing. */
function columnInView(grid: UiaNode, row: UiaNode | undefined): number {
  const view = boundsOf(grid);
  const distance = (cell: UiaNode): number => {
    const box = boundsOf(cell);
    return view && box && intersect(box, view) ? Math.abs(center(box).x - center(view).x) : Number.POSITIVE_INFINITY;
  };
  const [nearest] = (row ? cellsOf(row) : []).sort((a, b) => distance(a) - distance(b));
  return nearest?.properties.GridItemColumn ?? 0;
}

/** The rows from `start` up to `end`, a page at a time. Nothing if the grid shows no rows of cells. */
export function readRealizedRows(reading: Reading, grid: UiaNode, start: number, end: number): UiaNode[] | undefined {
  using element = reading.store.require(grid.key);
  using pattern = patternOf(element, 'Grid');
  let page = realizedRows(reading, grid);
  if (!pattern || page.length === 0) return undefined;
  const column = columnInView(grid, page[0]);
  const rows: UiaNode[] = [];
  const takeFromPage = (): boolean => {
    const before = rows.length;
    for (const row of page) if (row.index === start + rows.length && row.index < end) rows.push(row);
    return rows.length > before;
  };
  const turnTo = (row: number): boolean => {
    pattern.find('GetItem', row, column)?.[Symbol.dispose]();
    page = realizedRows(reading, grid);
    return takeFromPage();
  };
  takeFromPage();
  while (start + rows.length < end) {
    const next = start + rows.length;
    // Going down, the row that is asked for comes in at the bottom. The first and last of a page may show only in part.
    const isBelow = next > (page[0]?.index ?? next);
    const ahead = isBelow ? Math.min(end - 1, next + page.length - 2) : next;
    if (!(ahead > next && turnTo(ahead)) && !turnTo(next)) return undefined;
  }
  return rows;
}
