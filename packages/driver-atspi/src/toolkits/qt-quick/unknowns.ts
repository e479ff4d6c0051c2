/** Marks what Qt Quick does not tell, so that a call finds out in another way or refuses. */
import { flatten, hasState, isField, type LiveElement, type Role, type State } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { listStates } from '../../tree/states.js';
import { asScene, inScene, QuickAccessible } from './accessible.js';
import { bodyOf, isHeader } from './places.js';
import { popupOf } from './popups.js';
import { mayHaveMore } from './views.js';

const WITHOUT_DISABLED = /^(5|6\.[0-4])\./;
/** Qt Quick Controls make these of one class, which says when it is held down. */
export const BUTTONS = new Set<Role>(['button', 'checkbox', 'radio', 'tab', 'menuitem', 'menuitemcheckbox']);
const ITEMS = new Set<Role>(['listitem', 'treeitem', 'cell', 'row']);
/** What these show is their name or their value. Any other may hold a plain Text, which Qt does not list. */
const TELL_THEIR_TEXT = new Set<Role>([...BUTTONS, 'text', 'scrollbar', 'separator', 'columnheader']);
/** With a name, these always draw something. */
const DRAW_THEIR_NAME = new Set<Role>([...BUTTONS, ...ITEMS, 'text']);
const TWINS = 'it is one of several QQuickWidgets of one size, and Qt does not say which scene is whose';
const NO_ITEMS = 'Qt lists none of its items, as with controls that do not set Accessible.role. Use getByOcrText()';
const DOUBLES =
  'some of its items lie on top of each other, as spare ones do with reuseItems, and Qt does not say which is shown';

export async function refine(element: LiveElement, object: Accessible): Promise<void> {
  const node = await inScene(object);
  if (!node) {
    if (await asScene(object)) await markScene(element, object);
    else if (object instanceof QuickAccessible && (await object.hasUnknownScene())) element.incomplete = TWINS;
    return;
  }
  const { role, name } = element;
  const native = await node.states();
  // Among widgets, a tab that has the focus is the current one. Here it need not be.
  if (role === 'tab') {
    const states = new Set<State>(element.states.filter((state) => state !== 'selected'));
    for (const state of ['selected', 'focused'] as const) if (native.has(state)) states.add(state);
    element.states = listStates(states);
  }
  const unknown = await unknownStatesOf(element, node);
  if (unknown.length > 0) element.unknownStates = unknown;
  else delete element.unknownStates;
  // Once accessibility is on, a field gives its placeholder as its description, whatever the app has set.
  if (role === 'textbox' && element.description) element.placeholder = element.description;
  if (native.has('pressed')) element.isHeldDown = true;
  if (!isField(role) && !(TELL_THEIR_TEXT.has(role) && name)) element.mayShowMoreText = true;
  if (name && DRAW_THEIR_NAME.has(role)) element.mayBeUndrawn = true;
  element.input = {
    ...(role === 'textbox' && { neededTo: 'setValue' }),
    ...(role === 'combobox' && { neededTo: 'select' }),
    // A spin box's field is not listed, and its number changes only when the focus leaves.
    ...(role === 'spinbutton' && { step: ['ArrowUp', 'ArrowDown'] }),
    ...(unknown.includes('disabled') && native.has('focusable') && { focusShowsEnabled: true }),
    ...((BUTTONS.has(role) || role === 'listitem' || role === 'treeitem') && { showsPress: true }),
    hidesDropAnswer: true,
    wheelHasMomentum: true,
    hasLongScrollSteps: true,
  };
  // Keys that are sent to the window do what EditableText would.
  if (role === 'textbox' && hasState(element, 'editable') && element.actions.includes('focus'))
    element.actions.unshift('setValue');
  if (await node.isView()) await markView(element, node);
}

async function markScene(element: LiveElement, scene: Accessible): Promise<void> {
  element.mayShowMoreText = true;
  if (!hasState(element, 'hidden') && (await scene.children()).length === 0) element.incomplete = NO_ITEMS;
}

async function unknownStatesOf(element: LiveElement, node: QuickAccessible): Promise<State[]> {
  const { role } = element;
  const native = await node.states();
  const isItem = ITEMS.has(role);
  const isUnknown: Partial<Record<State, boolean>> = {
    // Only an item that is enabled can have the focus.
    disabled: WITHOUT_DISABLED.test(node.peer.version) && !native.has('focused'),
    modal: role === 'dialog',
    mixed: role === 'checkbox' && !native.has('checked'),
    // Neither a highlight nor being the current item is passed on, but only what the app sets on `Accessible`.
    selected: isItem && !native.has('selectable'),
    checked: role === 'menuitem' || (isItem && !native.has('checkable')),
    expanded: role === 'treeitem' || (role === 'menuitem' && !native.has('expandable')),
    collapsed: role === 'treeitem' || (role === 'menuitem' && !native.has('expandable')),
  };
  return (Object.keys(isUnknown) as State[]).filter((state) => isUnknown[state] && !hasState(element, state));
}

/** No view tells how many items it has, or whether it makes them on demand. */
async function markView(element: LiveElement, view: QuickAccessible): Promise<void> {
  const [body, children, item, group] = await Promise.all([bodyOf(view), view.children(), view.item(), view.group()]);
  if (!body || hasState(element, 'hidden')) return;
  if (await view.hasDoubles()) element.incomplete = DOUBLES;
  const isPane = element.role === 'generic' || element.role === 'group';
  const boxes = await Promise.all(
    children.map(async (child) => ((await isNoItem(child)) ? undefined : child.bounds())),
  );
  // A pane's text area or view fills it, and is not made on demand.
  const items = boxes.filter((box) => box !== undefined).filter((box) => !isPane || box.height < body.height);
  if (isPane && items.length === 0) return;
  const fitsItsItems = item !== undefined && (await popupOf(item))?.kind === 'choices';
  if (!group?.isGuessed && !mayHaveMore(items, body, { fitsItsItems })) return;
  Object.assign(element, { truncated: true, partial: true });
  // The rows were numbered from the first that has been made.
  for (const each of flatten(element)) delete each.row;
}

/** Qt gives a label without text the size of its parent. */
async function isNoItem(child: Accessible): Promise<boolean> {
  const role = await child.role();
  return role === 'scroll bar' || (role === 'label' && !(await child.name())) || isHeader(child);
}
