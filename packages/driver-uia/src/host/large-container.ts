import { intersect, WHOLE_CONTAINER_CELLS } from '@paneproof/model';
import { TreeScope_Children, TreeScope_Descendants } from '../bindings/constants.js';
import { CONTROL_TYPES, NO_SCROLL } from '../bindings/ids.js';
import { controlOf } from '../classic/controls.js';
import { boundsOf, isType, type UiaNode, withProperties } from '../tree/node.js';
import { isTable, roleOf } from '../tree/roles.js';
import { isWinForms } from '../tree/toolkits/winforms.js';
import { isXaml } from '../tree/toolkits/xaml.js';
import { mapElements, patternOf } from './automation.js';
import { Grid } from './grid.js';
import type { Reading } from './reading.js';
import { hasRealizedRows } from './realized-rows.js';

/** No row is much lower, so a height in pixels limits how many rows there can be. */
const LEAST_ROW_HEIGHT = 16;
const PERCENT = 100;
/** Up to this size it is quicker to have the app sift all rows in one call than to ask for those in view one by one. */
const SIFTED_CELLS = 2000;

/** In an icon view the Grid pattern counts lines of icons, which are no rows. */
export function isGrid(node: UiaNode): boolean {
  return node.properties.GridRowCount !== undefined && isTable(roleOf(node));
}

/** UI Automation has no count of a list's items, but a classic control tells its own. */
function countOf({ properties: { NativeWindowHandle: hwnd } }: UiaNode): number | undefined {
  return hwnd ? controlOf(hwnd)?.count?.(hwnd) : undefined;
}

export function isLarge(node: UiaNode): boolean {
  const { GridRowCount = 0, GridColumnCount = 1, ScrollVerticalViewSize } = node.properties;
  // Its messages have given its rows, and its provider must not be asked for them all.
  if (node.classic) return isWinForms(node) && controlOf(node.classic.hwnd)?.ownsChildren === true;
  if (isGrid(node)) return GridRowCount * GridColumnCount > WHOLE_CONTAINER_CELLS;
  if (!isType(node, 'List', 'Tree', 'DataGrid', 'Table')) return false;
  const wholeHeight = ScrollVerticalViewSize ? ((boundsOf(node)?.height ?? 0) * PERCENT) / ScrollVerticalViewSize : 0;
  return (countOf(node) ?? wholeHeight / LEAST_ROW_HEIGHT) > WHOLE_CONTAINER_CELLS;
}

/** A large container with the rows that are in view. */
export function withVisiblePart(reading: Reading, node: UiaNode): UiaNode {
  if (node.classic) return node;
  const { GridRowCount = 0, GridColumnCount = 1 } = node.properties;
  if (isGrid(node) && GridRowCount * GridColumnCount > SIFTED_CELLS && !hasRealizedRows(node)) {
    return { ...node, partial: {}, children: [...headersOf(reading, node), ...visibleRows(reading, node)] };
  }
  const { automation } = reading;
  const isTree = isType(node, 'Tree');
  using element = reading.store.require(node.key);
  const shown = automation.is('IsOffscreen', false);
  using condition = isTree ? automation.and(shown, automation.is('ControlType', CONTROL_TYPES.TreeItem)) : shown;
  // A tree's items come flat: one that is in view may hold thousands that are not, or be inside one that is not.
  const found = element.find(
    'FindAllBuildCache',
    isTree ? TreeScope_Descendants : TreeScope_Children,
    condition,
    (isTree ? reading.alone : reading.whole).com,
  );
  const children = mapElements(found, (child, at) =>
    isTree
      ? withHeader(reading, reading.adopt(child, `${node.key}/${at}`))
      : reading.adoptTree(child, `${node.key}/${at}`),
  );
  return isGrid(node) ? { ...node, children, partial: {} } : asPartial({ ...node, children }, countOf(node));
}

/** A XAML tree item, just read without its children, with all of those but its items. They give its text and its place. */
export function withHeader(reading: Reading, item: UiaNode): UiaNode {
  if (!isXaml(item) || !isType(item, 'TreeItem')) return item;
  const { automation } = reading;
  using element = reading.store.require(item.key);
  using isPart = automation.not(automation.is('ControlType', CONTROL_TYPES.TreeItem));
  const found = element.find('FindAllBuildCache', TreeScope_Children, isPart, reading.whole.com);
  return { ...item, children: mapElements(found, (part, at) => reading.adoptTree(part, `${item.key}/${at}`)) };
}

/** Newer XAML tells each item's place in its list. In a list of groups it tells only the place within the group. */
export function asPartial(node: UiaNode, count?: number): UiaNode {
  const isFlat = !isType(node, 'Tree') && !node.children.some((child) => isType(child, 'Group'));
  const items = isFlat ? node.children.filter(({ properties }) => (properties.PositionInSet ?? 0) > 0) : [];
  for (const item of items) item.index = (item.properties.PositionInSet ?? 0) - 1;
  const size = items[0]?.properties.SizeOfSet ?? 0;
  return Object.assign(node, { partial: { total: count ?? (size > 0 ? size : undefined) } });
}

function headersOf(reading: Reading, { key }: UiaNode): UiaNode[] {
  using element = reading.store.require(key);
  using table = patternOf(element, 'Table');
  const headers = mapElements(table?.find('GetCurrentColumnHeaders'), (header, at) =>
    at < WHOLE_CONTAINER_CELLS ? [reading.fetch(header, `${key}/header/${at}`, { whole: false })] : [],
  );
  return headers.flat().map((header) => withProperties(header, { ControlType: CONTROL_TYPES.HeaderItem }));
}

/**
 * Starts at a row in the middle of the view and goes outwards. Asking the Grid pattern for a row just out of view
 * would make a virtualising grid scroll to it, and a read must change nothing.
 */
function visibleRows(reading: Reading, node: UiaNode): UiaNode[] {
  const {
    GridRowCount: total = 0,
    ScrollVerticalViewSize: viewSize,
    ScrollVerticalScrollPercent: position = NO_SCROLL,
  } = node.properties;
  const view = boundsOf(node);
  if (!view) return [];
  using grid = new Grid(reading, node);
  const middle = viewSize
    ? total * ((Math.max(0, position) / PERCENT) * (1 - viewSize / PERCENT) + viewSize / PERCENT / 2)
    : guessMiddle(grid, view);
  const start = Math.max(0, Math.min(total - 1, Math.floor(middle)));
  const isInView = (row: UiaNode[]): boolean =>
    row.some((each) => {
      const bounds = boundsOf(each);
      return !each.properties.IsOffscreen && bounds && intersect(bounds, view);
    });
  const most = Math.ceil(view.height / LEAST_ROW_HEIGHT);
  const first = grid.row(start, { visibleOnly: true });
  const outwards = (step: 1 | -1): UiaNode[][] => {
    const rows: UiaNode[][] = [];
    for (let index = start + step, last = first; index >= 0 && index < total && rows.length < most; index += step) {
      last = grid.neighbour(last, index, step);
      if (!isInView(last)) break;
      rows.push(last);
    }
    return rows;
  };
  return [...outwards(-1).reverse(), first, ...outwards(1)].flat();
}

/** Without the Scroll pattern, how far the first row has moved tells where the view is. */
function guessMiddle(grid: Grid, view: { y: number; height: number }): number {
  const cell = grid.cell(0, 0);
  const top = cell && boundsOf(cell);
  return top && top.y < view.y ? (view.y + view.height / 2 - top.y) / top.height : 0;
}
