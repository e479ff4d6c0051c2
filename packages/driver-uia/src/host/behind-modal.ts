import { controlOf } from '../classic/controls.js';
import type { UiaNode } from '../tree/node.js';

/**
 * For a window that a modal dialog has disabled. Windows then calls all in it disabled, but the items of a classic list,
 * table, tree or tab control have no such state of their own: they are enabled if their control is.
 */
export function withItemsEnabled(node: UiaNode, inEnabledControl = false): UiaNode {
  const { NativeWindowHandle: hwnd, IsEnabled } = node.properties;
  const enables = hwnd ? IsEnabled !== false && (inEnabledControl || controlOf(hwnd) !== undefined) : inEnabledControl;
  return {
    ...node,
    properties: enables ? { ...node.properties, IsEnabled: true } : node.properties,
    children: node.children.map((child) => withItemsEnabled(child, enables)),
  };
}
