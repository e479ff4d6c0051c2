import { CONTROL_TYPES } from '../../bindings/ids.js';
import { isType, type UiaNode, withProperties } from '../node.js';

export function adjustWinForms(node: UiaNode): UiaNode {
  if (node.properties.FrameworkId !== 'WinForm') return node;
  // .NET Framework's NumericUpDown calls itself a combo box.
  if (isType(node, 'ComboBox') && node.children.some((child) => isType(child, 'Spinner'))) {
    return withProperties(node, { ControlType: CONTROL_TYPES.Spinner });
  }
  return isType(node, 'Table', 'DataGrid') ? adjustDataGridView(node) : node;
}

/** A DataGridView names its cells by their place ("Age Row 3"), and keeps what they show as their value. */
function adjustDataGridView(grid: UiaNode): UiaNode {
  const isHeader = (cell: UiaNode | undefined): boolean => isType(cell, 'Header', 'HeaderItem');
  const isTopRow = (row: UiaNode): boolean => row.children.length > 0 && row.children.every(isHeader);
  const hasCorner = grid.children.some((row) => !isTopRow(row) && isHeader(row.children[0]));
  const adjustRow = (row: UiaNode): UiaNode => {
    if (!isType(row, 'Custom', 'DataItem')) return row;
    const cells = isTopRow(row) ? row.children.slice(hasCorner ? 1 : 0) : row.children.map(namedByValue);
    return { ...withProperties(row, { Name: '' }), children: cells };
  };
  return { ...grid, children: grid.children.map(adjustRow) };
}

function namedByValue(cell: UiaNode): UiaNode {
  const value = cell.properties.ValueValue;
  return value === undefined || cell.properties.IsPassword ? cell : withProperties(cell, { Name: value });
}
