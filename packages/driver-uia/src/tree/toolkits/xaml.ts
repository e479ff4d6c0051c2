/** WPF, UWP and WinUI. */
import { flatten, union } from '@paneproof/model';
import { CONTROL_TYPES } from '../../bindings/ids.js';
import { isExpander } from '../composites.js';
import { boundsOf, isType, rectangle, type UiaNode, withProperties } from '../node.js';

/** `Shop.Models.Order`, `System.Windows.Controls.ListBoxItem: Apple`, `{ Name = Ada }`: what `ToString` gives. */
const TO_STRING = /^(?:[A-Za-z_]\w*(?:[.+][A-Za-z_]\w*)*[.+][A-Z_]\w*(?:`\d.*|[: ].*)?|[@\w ]*\{ ?\w+ ?=.*\})$/s;

/** What WPF calls a cell without text, in each of its languages: `Item: Shop.Order, Column Display Index: 2`. */
const CELL_PLACE = /^[^:：]+:.*: \d+$/s;

export function isXaml({ properties }: UiaNode): boolean {
  return properties.FrameworkId === 'WPF' || properties.FrameworkId === 'XAML';
}

/** A check box, radio button or toggle button of WPF's. WinUI's patterns click theirs. */
export function isToggleButton(node: UiaNode): boolean {
  const { FrameworkId, IsTogglePatternAvailable } = node.properties;
  const toggles = isType(node, 'RadioButton') || (isType(node, 'CheckBox', 'Button') && IsTogglePatternAvailable);
  return FrameworkId === 'WPF' && toggles === true;
}

export function adjustXaml(given: UiaNode): UiaNode {
  const node = isXaml(given) ? withItemsToldApart(given) : given;
  const { ClassName, Name = '', ValueValue } = node.properties;
  if (!isXaml(node)) return node;
  if (isType(node, 'Edit', 'Spinner') || ClassName === 'RichTextBox') return asField(node);
  // A cell that is not drawn at the moment has no class, and is called the same. Its value comes from its row's data.
  const isCell = ClassName ? ClassName === 'DataGridCell' : node.properties.IsGridItemPatternAvailable;
  if (isCell && CELL_PLACE.test(Name)) return withProperties(node, { Name: ValueValue ?? '' });
  // WPF's Menu is the bar; what opens from it is a ContextMenu or a popup.
  if (isType(node, 'Menu') && ClassName === 'Menu') return withProperties(node, { ControlType: CONTROL_TYPES.MenuBar });
  if (isType(node, 'ListItem', 'DataItem', 'TreeItem')) {
    const item = isType(node, 'TreeItem') ? withOwnLine(node) : node;
    if (isTypeName(Name)) return withProperties(item, { Name: shownText(node) || Name });
    return withUnmarkedText(item);
  }
  return withUnmarkedText(node);
}

/** Items that all have one word for a name go by a type that has no namespace, as a PowerShell class has none. */
function withItemsToldApart(list: UiaNode): UiaNode {
  const isItem = (child: UiaNode): boolean => isType(child, 'ListItem', 'DataItem', 'TreeItem');
  const [first, ...others] = list.children.filter(isItem).map(({ properties }) => properties.Name ?? '');
  if (!first || !mayBeBareTypeName(first) || others.length === 0 || others.some((name) => name !== first)) return list;
  const named = (item: UiaNode): UiaNode => withProperties(item, { Name: shownText(item) || first });
  return { ...list, children: list.children.map((child) => (isItem(child) ? named(child) : child)) };
}

/** A tree item's rectangle holds the items below it, and the blank beside its header, where a click does nothing. */
function withOwnLine(item: UiaNode): UiaNode {
  const header = item.children.filter((child) => !isType(child, 'TreeItem') && !isExpander(child, item));
  const boxes = header.flatMap((part) => boundsOf(part) ?? []);
  return boxes.length > 0 ? withProperties(item, { BoundingRectangle: rectangle(boxes.reduce(union)) }) : item;
}

/** The text inside a control keeps the mnemonic mark that the control's name has lost. */
function withUnmarkedText(node: UiaNode): UiaNode {
  const { Name = '' } = node.properties;
  const unmarked = (child: UiaNode): UiaNode =>
    isType(child, 'Text') && child.properties.Name?.replace('_', '') === Name ? withProperties(child, { Name }) : child;
  return { ...node, children: node.children.map(unmarked) };
}

/** A field's text lies in a scroll viewer, which is a part of it. */
function asField(node: UiaNode): UiaNode {
  const children = node.children.flatMap((child) =>
    child.properties.ClassName === 'ScrollViewer' ? child.children : child,
  );
  const field = isType(node, 'Document') ? withProperties(node, { ControlType: CONTROL_TYPES.Edit }) : node;
  return { ...field, children };
}

export const isTypeName = (name: string): boolean => TO_STRING.test(name);

export const mayBeBareTypeName = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name);

export function shownText(item: UiaNode): string {
  return item.children
    .filter((child) => !isType(child, 'TreeItem'))
    .flatMap((child) => flatten(child))
    .filter((inner) => isType(inner, 'Text'))
    .map(({ properties }) => properties.Name ?? '')
    .join(' ');
}
