/** Commands as calls on control patterns. Each gets its pattern first, so a failure before the call has sent nothing. */
import type { Command } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { NO_SCROLL } from '../bindings/ids.js';
import type { Sent } from '../classic/control.js';
import { LINES_A_NOTCH } from '../classic/perform.js';
import { bstr } from '../native/variant.js';
import { isType, type UiaNode } from '../tree/node.js';
import { expansionOf } from '../tree/states.js';
import { type CallablePattern, type Pattern, patternOf, type UiaElement } from './automation.js';
import { realize } from './virtual-items.js';

const PERCENT = 100;

function through<Name extends CallablePattern>(
  element: UiaElement,
  name: Name,
  call: (pattern: Pattern<Name>) => Promise<unknown>,
): Sent {
  const found = patternOf(element, name);
  if (!found) return false;
  return call(found).finally(() => found[Symbol.dispose]());
}

export function performByPattern(element: UiaElement, node: UiaNode, command: Command): Sent {
  switch (command.type) {
    case 'invoke':
      return through(element, 'Invoke', (pattern) => pattern.callInBackground('Invoke'));
    case 'toggle':
      return through(element, 'Toggle', (pattern) => pattern.callInBackground('Toggle'));
    case 'select':
      return through(element, 'SelectionItem', (pattern) => pattern.callInBackground('Select'));
    case 'addToSelection':
      return through(element, 'SelectionItem', (pattern) => pattern.callInBackground('AddToSelection'));
    case 'removeFromSelection':
      return through(element, 'SelectionItem', (pattern) => pattern.callInBackground('RemoveFromSelection'));
    case 'setScroll': {
      const { ScrollHorizontallyScrollable, ScrollVerticallyScrollable } = node.properties;
      const x = ScrollHorizontallyScrollable && command.x >= 0 ? command.x * PERCENT : NO_SCROLL;
      const y = ScrollVerticallyScrollable && command.y >= 0 ? command.y * PERCENT : NO_SCROLL;
      return through(element, 'Scroll', (pattern) => pattern.callInBackground('SetScrollPercent', x, y));
    }
    case 'expand':
    case 'collapse': {
      const method = command.type === 'expand' ? 'Expand' : 'Collapse';
      return (
        expansionOf(node) !== undefined &&
        through(element, 'ExpandCollapse', (pattern) => pattern.callInBackground(method))
      );
    }
    case 'setValue':
      return through(element, 'Value', async (pattern) => {
        using text = bstr(command.value);
        await pattern.callInBackground('SetValue', text);
      });
    case 'setRange':
      return through(element, 'RangeValue', (pattern) => pattern.callInBackground('SetValue', command.value));
    case 'scroll':
      return through(element, 'Scroll', (pattern) => scroll(pattern, node, command));
    case 'scrollIntoView':
      if (node.properties.IsVirtualizedItemPatternAvailable || node.index !== undefined) realize(element);
      return through(element, 'ScrollItem', (pattern) => pattern.callInBackground('ScrollIntoView'));
    case 'focus':
      return node.properties.IsKeyboardFocusable !== false && element.callInBackground('SetFocus');
    case 'submit':
      return false;
  }
}

async function scroll(
  pattern: Pattern<'Scroll'>,
  { properties }: UiaNode,
  { dx, dy }: { dx: number; dy: number },
): Promise<void> {
  // Asking for a direction in which it does not scroll is an error.
  const [x, y] = [properties.ScrollHorizontallyScrollable ? dx : 0, properties.ScrollVerticallyScrollable ? dy : 0];
  const amount = (notches: number, line: number): number => {
    if (line >= Math.abs(notches) * LINES_A_NOTCH) return C.ScrollAmount_NoAmount;
    return notches > 0 ? C.ScrollAmount_SmallIncrement : C.ScrollAmount_SmallDecrement;
  };
  for (let line = 0; line < Math.max(Math.abs(x), Math.abs(y)) * LINES_A_NOTCH; line++) {
    await pattern.callInBackground('Scroll', amount(x, line), amount(y, line));
  }
}

/** The last resort. Its one action may mean anything, so it is used only where the element's kind says what. */
export function performByLegacy(
  element: UiaElement,
  node: UiaNode,
  command: Command,
  hasDefaultAction: () => boolean,
): Sent {
  const isSelectable = ((node.properties.LegacyIAccessibleState ?? 0) & C.STATE_SYSTEM_SELECTABLE) !== 0;
  const legacy = (call: (pattern: Pattern<'LegacyIAccessible'>) => Promise<unknown>): Sent =>
    through(element, 'LegacyIAccessible', call);
  if (!node.properties.IsLegacyIAccessiblePatternAvailable) return false;
  if (command.type === 'setValue') return legacy((pattern) => pattern.callInBackground('SetValue', command.value));
  if ((command.type === 'select' || command.type === 'addToSelection') && isSelectable && !isType(node, 'TabItem')) {
    const flags = command.type === 'select' ? C.SELFLAG_TAKESELECTION : C.SELFLAG_ADDSELECTION;
    return legacy((pattern) => pattern.callInBackground('Select', flags));
  }
  const isDefault =
    // The engine asks for `invoke` first, and a proper pattern is better than this.
    (command.type === 'invoke' &&
      !node.properties.IsTogglePatternAvailable &&
      !node.properties.IsExpandCollapsePatternAvailable) ||
    (command.type === 'toggle' && isType(node, 'CheckBox')) ||
    (command.type === 'select' && isType(node, 'RadioButton', 'TabItem')) ||
    (command.type === 'expand' && expansionOf(node) === 'collapsed') ||
    (command.type === 'collapse' && expansionOf(node) === 'expanded');
  return isDefault && hasDefaultAction() && legacy((pattern) => pattern.callInBackground('DoDefaultAction'));
}

export function maximize(element: UiaElement): Sent {
  return through(element, 'Window', (pattern) =>
    pattern.callInBackground('SetWindowVisualState', C.WindowVisualState_Maximized),
  );
}
