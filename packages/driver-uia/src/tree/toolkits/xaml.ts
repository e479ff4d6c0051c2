/** WPF, UWP and WinUI. */
import { flatten } from '@paneproof/model';
import { CONTROL_TYPES } from '../../bindings/ids.js';
import { isType, type UiaNode, withProperties } from '../node.js';

/** `Shop.Models.Order`, `System.Windows.Controls.ListBoxItem: Apple`, `{ Name = Ada }`: what `ToString` gives. */
const TO_STRING = /^(?:[A-Z_]\w*(?:[.+][A-Z_]\w*)+(?:`\d.*|[: ].*)?|[@\w ]*\{ ?\w+ ?=.*\})$/s;

export function adjustXaml(node: UiaNode): UiaNode {
  const { FrameworkId, ClassName, Name = '' } = node.properties;
  if (FrameworkId !== 'WPF' && FrameworkId !== 'XAML') return node;
  // WPF's Menu is the bar; what opens from it is a ContextMenu or a popup.
  if (isType(node, 'Menu') && ClassName === 'Menu') return withProperties(node, { ControlType: CONTROL_TYPES.MenuBar });
  if (ClassName === 'RichTextBox') return withProperties(node, { ControlType: CONTROL_TYPES.Edit });
  if (isType(node, 'ListItem', 'DataItem', 'TreeItem') && TO_STRING.test(Name))
    return withProperties(node, { Name: shownText(node) || Name });
  // The text inside a control keeps the mnemonic mark that the control's name has lost.
  const unmarked = (child: UiaNode): UiaNode =>
    isType(child, 'Text') && child.properties.Name?.replace('_', '') === Name ? withProperties(child, { Name }) : child;
  return { ...node, children: node.children.map(unmarked) };
}

function shownText(item: UiaNode): string {
  return item.children
    .filter((child) => !isType(child, 'TreeItem'))
    .flatMap((child) => flatten(child))
    .filter((inner) => isType(inner, 'Text'))
    .map(({ properties }) => properties.Name ?? '')
    .join(' ');
}
