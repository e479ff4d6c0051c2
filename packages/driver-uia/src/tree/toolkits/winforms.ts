import { flatten } from '@paneproof/model';
import { ExpandCollapseState_Collapsed, ExpandCollapseState_Expanded } from '../../bindings/constants.js';
import { CONTROL_TYPES } from '../../bindings/ids.js';
import { boundsOf, isType, type UiaNode, withProperties } from '../node.js';
import { isHeader, isHeaderRow } from '../roles.js';

/** The value of an empty cell, in each of WinForms' languages: DataGridView_AccNullValue in its resources. */
const NO_VALUE = new Set(['(null)', '(NULL)', '(nulo)', '(なし)']);

export function isWinForms({ properties }: UiaNode): boolean {
  return properties.FrameworkId === 'WinForm' || properties.ClassName?.startsWith('WindowsForms') === true;
}

export function adjustWinForms(node: UiaNode): UiaNode {
  if (!isWinForms(node)) return node;
  // .NET Framework's NumericUpDown calls itself a combo box.
  if (isType(node, 'ComboBox') && node.children.some((child) => isType(child, 'Spinner'))) {
    return withProperties(node, { ControlType: CONTROL_TYPES.Spinner });
  }
  if (isType(node, 'Table', 'DataGrid')) return adjustDataGridView(node);
  return node.children.some(isStrip) ? withoutBorrowedNames(node) : node;
}

/**
 * In .NET Framework's legacy accessibility mode a menu item does not say that it opens a menu. It lists that menu's items
 * even while it is closed, when they have no rectangle (ToolStripDropDownItem.cs in dotnet/winforms).
 */
export function noteSubmenu(node: UiaNode): void {
  const { properties } = node;
  if (!isType(node, 'MenuItem') || !isWinForms(node) || properties.IsExpandCollapsePatternAvailable) return;
  const items = node.children.filter((child) => isType(child, 'MenuItem'));
  if (items.length === 0) return;
  const isOpen = items.some(boundsOf);
  properties.ExpandCollapseExpandCollapseState = isOpen ? ExpandCollapseState_Expanded : ExpandCollapseState_Collapsed;
}

const isStrip = (node: UiaNode): boolean => isType(node, 'MenuBar', 'ToolBar', 'StatusBar');

/** A control without a name takes that of the label before it in the tab order, also a bar at the window's edge. */
function withoutBorrowedNames(parent: UiaNode): UiaNode {
  const labels = parent.children.filter((child) => !isStrip(child)).flatMap(flatten);
  const isBorrowed = ({ properties }: UiaNode): boolean =>
    labels.some((label) => isType(label, 'Text') && label.properties.Name === properties.Name);
  const children = parent.children.map((child) =>
    isStrip(child) && isBorrowed(child) ? withProperties(child, { Name: '' }) : child,
  );
  return { ...parent, children };
}

/** A DataGridView names its cells by their place ("Age Row 3"), and keeps what they show as their value. */
function adjustDataGridView(grid: UiaNode): UiaNode {
  const hasCorner = grid.children.some((row) => !isHeaderRow(row) && isHeader(row.children[0]));
  const adjustRow = (row: UiaNode): UiaNode => {
    if (!isType(row, 'Custom', 'DataItem')) return row;
    const cells = isHeaderRow(row) ? row.children.slice(hasCorner ? 1 : 0) : row.children.map(namedByValue);
    return { ...withProperties(row, { Name: '' }), children: cells };
  };
  return { ...grid, children: grid.children.map(adjustRow) };
}

function namedByValue(cell: UiaNode): UiaNode {
  const value = cell.properties.ValueValue;
  if (value === undefined || cell.properties.IsPassword) return cell;
  const text = NO_VALUE.has(value) ? '' : value;
  return withProperties(cell, { Name: text, ValueValue: text });
}
