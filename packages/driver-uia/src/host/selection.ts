/** Which rows of a large container are selected, also among those out of view. Reading it scrolls nothing. */
import {
  STATE_SYSTEM_SELECTABLE,
  STATE_SYSTEM_SELECTED,
  TreeScope_Children,
  TreeScope_Element,
} from '../bindings/constants.js';
import { controlOf } from '../classic/controls.js';
import { unless } from '../native/hresult.js';
import { isType, type UiaNode } from '../tree/node.js';
import { isWinForms } from '../tree/toolkits/winforms.js';
import { mapElements, patternOf, type UiaElement } from './automation.js';
import type { Reading } from './reading.js';
import { itemAfter } from './virtual-items.js';

/** A DataGridView must be asked row by row, and takes longer for each. */
const MOST_ROWS_ASKED = 500;

/** Nothing where that cannot be told. */
export function selectedRows(reading: Reading, container: UiaNode, most: number): number[] | undefined {
  const hwnd = container.classic?.hwnd ?? container.properties.NativeWindowHandle;
  const classic = hwnd ? controlOf(hwnd)?.selected?.(hwnd, most) : undefined;
  if (classic || container.classic || isType(container, 'Tree')) return classic;
  using element = reading.store.require(container.key);
  using pattern = patternOf(element, 'Selection');
  if (!pattern) return isWinForms(container) ? askEachRow(reading, container, element, most) : undefined;
  const rows = mapElements(pattern.find('GetCurrentSelection'), (item, at) =>
    at < most ? unless(['gone'], () => rowOf(reading, item)) : undefined,
  );
  return rows.every((row) => row !== undefined) ? [...new Set(rows)] : undefined;
}

/** A grid's row does not know its place, but its cells do. */
function rowOf(reading: Reading, item: UiaElement): number | undefined {
  using cells = patternOf(item, 'ItemContainer');
  using cell = cells && itemAfter(cells, undefined);
  const row = reading.current(cell ?? item, 'GridItemRow');
  if (typeof row === 'number') return row;
  const position = reading.current(item, 'PositionInSet');
  return typeof position === 'number' && position > 0 ? position - 1 : undefined;
}

function askEachRow(reading: Reading, { properties }: UiaNode, grid: UiaElement, most: number): number[] | undefined {
  const { automation } = reading;
  const count = properties.GridRowCount;
  if (count === undefined || count > MOST_ROWS_ASKED) return undefined;
  const request = automation.request(['LegacyIAccessibleState'], TreeScope_Element);
  const found = grid.find('FindAllBuildCache', TreeScope_Children, automation.everything, request.com);
  // The header row and the scroll bars cannot be selected.
  const states = mapElements(found, (child) => Number(reading.cached(child, 'LegacyIAccessibleState'))).filter(
    (state) => state & STATE_SYSTEM_SELECTABLE,
  );
  if (states.length !== count) return undefined;
  return states.flatMap((state, row) => (state & STATE_SYSTEM_SELECTED ? [row] : [])).slice(0, most);
}
