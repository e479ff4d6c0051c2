/**
 * Makes an action in WPF or WinUI run the code that a user's would. Their bindings take a field's text only as it loses
 * the focus, and WPF's Toggle and Select change a button's state without its Click event or its command. See
 * TextBoxAutomationPeer.cs, ToggleButtonAutomationPeer.cs and RadioButtonAutomationPeer.cs in dotnet/wpf.
 */
import { type Command, flatten, PaneproofError } from '@paneproof/model';
import { VK_SPACE } from '../../bindings/constants.js';
import { WM_KEYDOWN, WM_KEYUP } from '../../bindings/messages.js';
import { post } from '../../classic/messages.js';
import { user32 } from '../../native/ffi.js';
import { isType, type UiaNode } from '../../tree/node.js';
import { isToggleButton, isXaml } from '../../tree/toolkits/xaml.js';
import { threadOf, threadStateOf } from '../../win32/hwnd.js';
import { isPopup } from '../../win32/window-list.js';
import { type Action, changesState, type Toolkit } from '../action.js';

/** The flags of a key's messages: one press, and for its release also that it was down and is going up. */
const [PRESSED, RELEASED] = [1, 0xc0000001];

export const xaml: Toolkit = {
  applies: ({ node }) => isXaml(node),

  async perform(action) {
    const { node, ancestors, command } = action;
    // An element that has been taken out of its window still takes every action, and nothing comes of it.
    if (changesState(command) && action.hasLostItsBounds(node))
      throw new PaneproofError('STALE_REF', 'the element has left its window');
    if (command.type === 'setValue')
      return node.properties.IsGridItemPatternAvailable ? setCell(action) : setText(action);
    if (isToggleButton(node) && PRESSES.has(command.type)) return press(action);
    if (command.type === 'removeFromSelection' && isInSingleSelectionGrid(action)) return false;
    // Invoke checks the item too, and also runs its command.
    if (command.type === 'toggle' && isType(node, 'MenuItem')) return action.send(node, { type: 'invoke' });
    if (changesState(command) && hasKeyboard(action) && ![node, ...ancestors].some(keepsFocusScope))
      await leaveField(action);
    return action.send(node, command);
  },
};

const PRESSES = new Set<Command['type']>(['invoke', 'toggle', 'select']);

/** Deselecting its row empties SelectedItems and then throws, so the app keeps its SelectedItem (DataGridItemAutomationPeer.cs). */
function isInSingleSelectionGrid(action: Action): boolean {
  const grid = action.ancestors.find(
    (each) => isType(each, 'DataGrid') && each.properties.IsItemContainerPatternAvailable,
  );
  return grid !== undefined && !action.isTrueNow(grid, 'SelectionCanSelectMultiple');
}

/** A click on a menu or toolbar leaves the logical focus where it is. */
const keepsFocusScope = (node: UiaNode): boolean => isType(node, 'Menu', 'MenuBar', 'MenuItem', 'ToolBar');
const isField = (node: UiaNode): boolean => isType(node, 'Edit', 'Document', 'Spinner');

function hasKeyboard({ top }: Action): boolean {
  const front = user32.GetForegroundWindow();
  return front === top || (isPopup(top) && threadOf(front) === threadOf(top));
}

/** UI Automation's SetFocus would take the foreground, and only the engine knows whether that is allowed. */
function requireKeyboard(action: Action, reason: string): void {
  if (!hasKeyboard(action)) throw new PaneproofError('FOCUS_NOT_ALLOWED', reason, { retry: 'safe' });
}

async function setText(action: Action): Promise<boolean> {
  const { node, command } = action;
  // A password cannot be bound, so apps take it from its event.
  if (node.properties.IsPassword) return action.send(node, command);
  requireKeyboard(action, 'the app takes the text of this field only as the field loses the focus');
  if (!(await action.send(node, { type: 'focus' })) || !(await action.send(node, command))) return false;
  const other = temporaryFocusTarget(action);
  if (other) await action.finish(other, { type: 'focus' });
  if (other && hasKeyboard(action)) await action.finish(node, { type: 'focus' });
  return true;
}

/** WPF keeps a cell's new value from the app until its row is committed, which Invoke on a row that is being edited does. */
async function setCell(action: Action): Promise<boolean> {
  const { node, ancestors, command } = action;
  if (node.properties.ValueIsReadOnly || !(await action.send(node, command))) return false;
  const [row] = ancestors;
  if (row && node.properties.ClassName === 'DataGridCell') await action.finish(row, { type: 'invoke' });
  return true;
}

/** The space bar runs all that a click does. Its messages go to the app's own queue, and are no input to Windows. */
async function press(action: Action): Promise<boolean> {
  const { node, top } = action;
  if (!node.properties.IsKeyboardFocusable) return false;
  requireKeyboard(action, "the app runs this button's Click handler and command only while the button has the focus");
  if (!(await action.send(node, { type: 'focus' })) || !action.isTrueNow(node, 'HasKeyboardFocus')) return false;
  const { focus } = threadStateOf(top);
  return focus !== 0 && post(focus, WM_KEYDOWN, VK_SPACE, PRESSED) && post(focus, WM_KEYUP, VK_SPACE, RELEASED);
}

/** A click elsewhere would end the editing of a field that has been typed into. */
async function leaveField(action: Action): Promise<void> {
  const { node, ancestors } = action;
  const field = flatten(ancestors.at(-1) ?? node).find((each) => isField(each) && each.properties.HasKeyboardFocus);
  if (!field || flatten(node).includes(field)) return;
  const next = takesFocusQuietly(node) ? node : temporaryFocusTarget(action, field);
  if (next) await action.send(next, { type: 'focus' });
}

/** The focus selects a tab or a tree's item, and scrolls to what is out of view. */
function takesFocusQuietly(node: UiaNode): boolean {
  const { IsKeyboardFocusable, IsEnabled, IsOffscreen, SelectionItemIsSelected } = node.properties;
  if (!IsKeyboardFocusable || IsEnabled === false || IsOffscreen || isType(node, 'Window')) return false;
  return !isType(node, 'TabItem', 'TreeItem') || SelectionItemIsSelected === true;
}

/** A control near the field that can hold the focus for a moment. A button does least when it gets it. */
function temporaryFocusTarget({ node, ancestors }: Action, field = node): UiaNode | undefined {
  const inside = (parent: UiaNode): UiaNode[] =>
    parent.children.flatMap((child) =>
      child.key === field.key || keepsFocusScope(child) || !isXaml(child) ? [] : [child, ...inside(child)],
    );
  const around = new Set(ancestors.map(({ key }) => key));
  const candidates = ancestors.flatMap(inside).filter((each) => !around.has(each.key) && takesFocusQuietly(each));
  return candidates.find((each) => isType(each, 'Button', 'CheckBox')) ?? candidates[0];
}
