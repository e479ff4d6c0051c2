/** Classic controls, as the proxies that come with Windows show them. */
import { union } from '@paneproof/model';
import { CONTROL_TYPES } from '../../bindings/ids.js';
import { boundsOf, isType, rectangle, type UiaNode, withProperties } from '../node.js';

export function isUpDown(node: UiaNode | undefined): boolean {
  return node?.properties.ClassName === 'msctls_updown32';
}

export function adjustWin32(node: UiaNode): UiaNode {
  const { ClassName = '', Name = '', AcceleratorKey } = node.properties;
  // Every window has a system menu, which would make `menubar` ambiguous in every app.
  if (isType(node, 'TitleBar'))
    return { ...node, children: node.children.filter((child) => !isType(child, 'MenuBar')) };
  if (isType(node, 'Document') && /edit/i.test(ClassName))
    return withProperties(node, { ControlType: CONTROL_TYPES.Edit });
  if (isType(node, 'MenuItem') && Name.includes('\t')) {
    const [name, shortcut] = Name.split('\t');
    return withProperties(node, { Name: name, AcceleratorKey: AcceleratorKey || shortcut });
  }
  return node.children.some(isUpDown) ? { ...node, children: withSpinButtons(node.children) } : node;
}

/** A spin button is two windows: an edit control, and after it the arrows, which have the range. */
function withSpinButtons(siblings: readonly UiaNode[]): UiaNode[] {
  return siblings.flatMap((node, at) => {
    if (isUpDown(node) && isType(siblings[at - 1], 'Edit')) return [];
    const arrows = siblings[at + 1];
    if (!isType(node, 'Edit') || !arrows || !isUpDown(arrows)) return [node];
    const { RangeValueMinimum, RangeValueMaximum, RangeValueValue } = arrows.properties;
    const [field, buttons] = [boundsOf(node), boundsOf(arrows)];
    return withProperties(node, {
      ControlType: CONTROL_TYPES.Spinner,
      ...(field && buttons && { BoundingRectangle: rectangle(union(field, buttons)) }),
      RangeValueMinimum,
      RangeValueMaximum,
      RangeValueValue,
    });
  });
}
