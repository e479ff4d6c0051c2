import { ROLES, type Role, roleNamed } from '@paneproof/model';
import { type ControlType, HEADING_LEVEL_NONE, LANDMARK_TYPES } from '../bindings/ids.js';
import { isType, typeOf, type UiaNode } from './node.js';

/** docs/windows.md lists these, and the exceptions below. */
export const ROLE_OF_TYPE: Record<ControlType, Role> = {
  AppBar: 'toolbar',
  Button: 'button',
  Calendar: 'group',
  CheckBox: 'checkbox',
  ComboBox: 'combobox',
  Custom: 'generic',
  DataGrid: 'table',
  DataItem: 'listitem',
  Document: 'document',
  Edit: 'textbox',
  Group: 'group',
  Header: 'row',
  HeaderItem: 'columnheader',
  Hyperlink: 'link',
  Image: 'img',
  List: 'list',
  ListItem: 'listitem',
  Menu: 'menu',
  MenuBar: 'menubar',
  MenuItem: 'menuitem',
  Pane: 'generic',
  ProgressBar: 'progressbar',
  RadioButton: 'radio',
  ScrollBar: 'scrollbar',
  SemanticZoom: 'group',
  Separator: 'separator',
  Slider: 'slider',
  Spinner: 'spinbutton',
  SplitButton: 'button',
  StatusBar: 'status',
  Tab: 'tablist',
  TabItem: 'tab',
  Table: 'table',
  Text: 'text',
  Thumb: 'generic',
  TitleBar: 'titlebar',
  ToolBar: 'toolbar',
  ToolTip: 'tooltip',
  Tree: 'tree',
  TreeItem: 'treeitem',
  // Only a top-level window is a `window`; this one is inside another.
  Window: 'group',
};

const LANDMARKS = new Map<number | undefined, Role>([
  [LANDMARK_TYPES.Custom, 'region'],
  [LANDMARK_TYPES.Form, 'form'],
  [LANDMARK_TYPES.Main, 'main'],
  [LANDMARK_TYPES.Navigation, 'navigation'],
  [LANDMARK_TYPES.Search, 'search'],
]);

const ARIA_ROLES = new Set<string>([...ROLES, 'listbox', 'option', 'grid', 'gridcell', 'image']);
const TOP_LEVEL_ONLY = new Set<Role>(['application', 'window']);
/**
 * Chromium gives one of these to all that it has no ARIA role for, such as its panes. A real group or region has the
 * control type Group. See GetUIARoleProperties in ui/accessibility/platform/ax_platform_node_win.cc.
 */
const FALLBACK_ROLES = new Set<Role>(['group', 'region']);

export function isTable(role: Role | undefined): boolean {
  return role === 'table' || role === 'treegrid';
}

export function isChildWindow(node: UiaNode, role: Role): boolean {
  return role === 'group' && isType(node, 'Window') && Boolean(node.properties.NativeWindowHandle);
}

export function headingLevelOf({ properties }: UiaNode): number | undefined {
  const level = (properties.HeadingLevel ?? 0) - HEADING_LEVEL_NONE;
  return level > 0 ? level : undefined;
}

/** The role of an element inside a window. */
export function roleOf(node: UiaNode, parent?: { node: UiaNode; role: Role }): Role {
  const stated = statedRole(node);
  if (isDialog(node, stated)) return dialogRole(node, stated, parent);
  if (stated) return stated;
  if (isTable(parent?.role) || parent?.role === 'rowgroup') return roleInTable(node);
  return parent?.role === 'row' ? roleInRow(node, parent.node) : ownRole(node);
}

function statedRole(node: UiaNode): Role | undefined {
  const aria = node.properties.AriaRole?.split(' ').find((name) => ARIA_ROLES.has(name));
  const role = aria === undefined ? undefined : roleNamed(aria);
  if (!role || TOP_LEVEL_ONLY.has(role)) return undefined;
  return FALLBACK_ROLES.has(role) && !isType(node, 'Group') ? undefined : role;
}

function isDialog(node: UiaNode, stated: Role | undefined): boolean {
  if (stated === 'dialog' || stated === 'alertdialog') return true;
  const { IsDialog, NativeWindowHandle } = node.properties;
  // A property sheet's page is a child window of the dialog class.
  return IsDialog === true && !(NativeWindowHandle && isType(node, 'Pane'));
}

function dialogRole(node: UiaNode, stated: Role | undefined, parent?: { node: UiaNode; role: Role }): Role {
  // Where a dialog has a window of its own, the pane that fills it may call itself that dialog too.
  if (parent?.role === 'dialog' && parent.node.properties.Name === node.properties.Name) return 'generic';
  // Chromium calls an alert dialog "alert", for the sake of older screen readers.
  return stated === 'alert' || stated === 'alertdialog' ? 'alertdialog' : 'dialog';
}

function ownRole(node: UiaNode): Role {
  const { properties } = node;
  const role = ROLE_OF_TYPE[typeOf(node)];
  if (role === 'text' && headingLevelOf(node)) return 'heading';
  if (role === 'generic' || role === 'group') return LANDMARKS.get(properties.LandmarkType) ?? role;
  if (role === 'document' && properties.ValueIsReadOnly === false) return 'textbox';
  // A list view that shows columns.
  if (role === 'list' && properties.IsTablePatternAvailable) return 'table';
  if (role !== 'menuitem') return role;
  if (properties.IsTogglePatternAvailable) return 'menuitemcheckbox';
  return properties.IsSelectionItemPatternAvailable ? 'menuitemradio' : role;
}

const isGridItem = ({ properties }: UiaNode): boolean => properties.IsGridItemPatternAvailable === true;
export const isHeader = (node: UiaNode | undefined): boolean => isType(node, 'Header', 'HeaderItem');
export const isHeaderRow = ({ children }: UiaNode): boolean => children.length > 0 && children.every(isHeader);

/** Some toolkits put rows in a table, and others its cells. */
function roleInTable(node: UiaNode): Role {
  if (isHeader(node)) return node.children.some(isHeader) ? 'row' : 'columnheader';
  if (isType(node, 'Group')) return 'rowgroup';
  if (isType(node, 'ListItem') || node.children.some(isGridItem)) return 'row';
  if (isGridItem(node)) return 'cell';
  return isType(node, 'DataItem', 'Custom', 'TreeItem') ? 'row' : ownRole(node);
}

function roleInRow(node: UiaNode, row: UiaNode): Role {
  if (isHeader(node)) return isHeader(row) || row.children.every(isHeader) ? 'columnheader' : 'rowheader';
  const isCell =
    isGridItem(node) || (!isHeader(row) && !row.children.some(isGridItem) && !isType(node, 'CheckBox', 'Image'));
  return isCell ? 'cell' : ownRole(node);
}
