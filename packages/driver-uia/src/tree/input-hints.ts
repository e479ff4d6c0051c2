import type { InputHints, Role } from '@paneproof/model';
import type { UiaNode } from './node.js';
import { isChildWindow } from './roles.js';
import { isWinForms } from './toolkits/winforms.js';
import { isXaml } from './toolkits/xaml.js';

const ITEMS = new Set<Role>(['treeitem', 'listitem', 'row', 'checkbox']);

/** How real input works on the element, where that is not the usual way. */
export function inputHintsOf(node: UiaNode, role: Role): InputHints | undefined {
  const { ClassName, IsTogglePatternAvailable, IsSelectionItemPatternAvailable } = node.properties;
  if (isChildWindow(node, role)) return { close: 'Control+F4' };
  // A click on such an item only selects it, and its box may lie outside its bounds.
  if (ITEMS.has(role) && IsTogglePatternAvailable && IsSelectionItemPatternAvailable) return { toggle: 'Space' };
  // One that toggles starts with a check box, and not with its first part.
  if (ClassName?.includes('SysDateTimePick32') && !IsTogglePatternAvailable)
    return { neededTo: 'setValue', nextPart: 'ArrowRight' };
  return skipsInputHandlers(node, role) ? { neededTo: 'setValue' } : undefined;
}

/** Setting a .NET field's text goes round its key filters, and setting a cell's round its editor. */
function skipsInputHandlers(node: UiaNode, role: Role): boolean {
  return (isXaml(node) || isWinForms(node)) && (role === 'textbox' || role === 'spinbutton' || role === 'cell');
}
