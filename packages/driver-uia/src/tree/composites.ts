/** UI Automation shows the parts that a control is built from. ARIA, and so a test, sees one control. */
import { flatten } from '@paneproof/model';
import { isType, type UiaNode, withProperties } from './node.js';

/** The edit control inside a combo box or spin button. */
export function innerEditOf(node: UiaNode): UiaNode | undefined {
  return isType(node, 'ComboBox', 'Spinner') ? node.children.find((child) => isType(child, 'Edit')) : undefined;
}

export function withoutParts(node: UiaNode): UiaNode {
  if (isType(node, 'ScrollBar', 'Slider', 'ProgressBar', 'Separator')) return { ...node, children: [] };
  if (isType(node, 'ComboBox', 'Spinner')) return asOneField(node);
  const isPart = (child: UiaNode): boolean =>
    isType(child, 'Thumb') ? isType(node, 'HeaderItem') : isExpander(child, node) || repeatsName(child, node);
  return node.children.some(isPart) ? { ...node, children: node.children.filter((child) => !isPart(child)) } : node;
}

export function isExpander(child: UiaNode, parent: UiaNode): boolean {
  return (
    isType(parent, 'TreeItem') &&
    isType(child, 'Button') &&
    !child.properties.Name &&
    child.properties.IsTogglePatternAvailable === true
  );
}

/** The text that draws a control's name. */
function repeatsName(child: UiaNode, parent: UiaNode): boolean {
  const { Name, IsGridItemPatternAvailable } = child.properties;
  const isCaption = isType(child, 'Text') && child.children.length === 0 && !IsGridItemPatternAvailable;
  const texts = (): number => parent.children.filter((sibling) => isType(sibling, 'Text')).length;
  return (
    isCaption &&
    Name === parent.properties.Name &&
    !isType(parent, 'Window', 'Pane', 'Custom', 'Document') &&
    texts() === 1
  );
}

function asOneField(node: UiaNode): UiaNode {
  const edit = innerEditOf(node);
  const shown = node.children.find((child) => isType(child, 'Text'));
  const chosen = flatten(node).find(({ properties }) => properties.SelectionItemIsSelected);
  const own = node.properties;
  const field = withProperties(node, {
    ValueValue:
      edit?.properties.ValueValue ??
      own.ValueValue ??
      node.text ??
      chosen?.properties.Name ??
      shown?.properties.ValueValue,
    IsPassword: own.IsPassword || edit?.properties.IsPassword,
    ValueIsReadOnly: edit?.properties.ValueIsReadOnly ?? own.ValueIsReadOnly,
    IsTextPatternAvailable: own.IsTextPatternAvailable || edit !== undefined,
    HasKeyboardFocus: own.HasKeyboardFocus || edit?.properties.HasKeyboardFocus,
  });
  const children = node.children.filter((child) => !isType(child, 'Edit', 'Text', 'Button', 'Spinner'));
  return { ...field, selectedText: edit?.selectedText ?? node.selectedText, children };
}
