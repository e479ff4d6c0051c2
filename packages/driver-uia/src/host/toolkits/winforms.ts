/**
 * Makes an action in WinForms run the code that a user's would. A binding takes a control's value, and a NumericUpDown
 * its text, only as the control is left. WinForms enters and leaves controls on the messages WM_SETFOCUS and
 * WM_KILLFOCUS alone (WmSetFocus in Control.cs of dotnet/winforms), so this works in a background window too.
 */
import { flatten, intersect, PaneproofError, sameRect } from '@paneproof/model';
import { BM_GETSTATE, BST_FOCUS, WM_KILLFOCUS, WM_SETFOCUS } from '../../bindings/messages.js';
import { button } from '../../classic/button.js';
import { comboBoxOf } from '../../classic/combo-box.js';
import { controlOf } from '../../classic/controls.js';
import { send, sendInBackground } from '../../classic/messages.js';
import { edit } from '../../classic/text.js';
import { user32 } from '../../native/ffi.js';
import { innerEditOf } from '../../tree/composites.js';
import { isType, keyOfWindow, type UiaNode, withProperties } from '../../tree/node.js';
import { expansionOf } from '../../tree/states.js';
import { isWinForms } from '../../tree/toolkits/winforms.js';
import { clientRectOf, parentOf, rectOf, stockClassOf, threadStateOf, topLevelOf } from '../../win32/hwnd.js';
import { type Action, changesState, type Toolkit } from '../action.js';

export const winForms: Toolkit = {
  applies: ({ node, ancestors }) => [node, ...ancestors].some(isWinForms),

  async perform(action) {
    const { node, command } = action;
    if (!changesState(command)) return action.send(node, command);
    // A disabled control cannot be entered, so its binding would not take the value.
    if (node.properties.IsEnabled === false) return false;
    if (command.type === 'expand' && isType(node, 'ComboBox')) await enterControl(action, node);
    const control = holderOfValue(action);
    if (control) return changeWhileEntered(action, control);
    // A button validates the active control by itself, but a NumericUpDown takes its text only on losing the focus.
    const { focus } = threadStateOf(action.top);
    if (focus && controlOf(windowOf(node)) === button && controlOf(focus) === edit) moveFocus([focus, focus]);
    return action.send(node, command);
  },
};

const isRadio = (node: UiaNode | undefined): boolean => isType(node, 'RadioButton');
const windowOf = ({ properties }: UiaNode): number => properties.NativeWindowHandle ?? 0;

async function changeWhileEntered(action: Action, control: UiaNode): Promise<boolean> {
  const { node, command } = action;
  const hwnd = windowOf(control);
  const rest = temporaryFocusTarget(action.known(keyOfWindow(topLevelOf(hwnd))), hwnd);
  const focusNow = (): number => threadStateOf(hwnd).focus;
  const backTo = (focus: number): number => (isRadio(action.known(keyOfWindow(focus))) ? 0 : focus);

  // Entering a radio button clicks it, unless it is the active control already.
  if (isRadio(control) && rest) {
    const clicks = command.type === 'select' || command.type === 'invoke';
    if (clicks) moveFocus([focusNow(), rest, hwnd, rest, backTo(focusNow())]);
    return clicks;
  }
  // Leaving an open combo box would close its list, so that one is entered after the choice.
  const isOpen = topLevelOf(hwnd) !== action.top || expansionOf(control) === 'expanded';
  if (!isOpen) await enterControl(action, control);
  // Entering a NumericUpDown may have given it the real focus.
  const focus = focusNow();
  const isSent = await action.send(node, command);
  moveFocus([...(isOpen && focus !== hwnd ? [focus] : []), hwnd, rest, backTo(focus)]);
  return isSent;
}

/** While another field fails validation a control cannot be entered, and its binding would never take a new value. */
async function enterControl(action: Action, control: UiaNode): Promise<void> {
  const hwnd = windowOf(control);
  const focusNow = (): number => threadStateOf(hwnd).focus;
  const hasFocus = (): boolean => focusNow() === hwnd || parentOf(focusNow()) === hwnd;
  if (hasFocus()) return action.whileHandled(() => enter(hwnd, focusNow()));
  const isFocused = user32.GetForegroundWindow() === action.top && (await action.send(control, { type: 'focus' }));
  if (isFocused ? hasFocus() : await enterByMessages(action, hwnd)) return;
  const holder = action.known(keyOfWindow(focusNow()))?.properties.Name;
  const who = holder ? JSON.stringify(holder) : 'another control';
  throw new PaneproofError('NO_EFFECT', `${who} keeps the focus, as a field does whose value is not valid`, {
    retry: 'safe',
  });
}

/** Buttons such as Cancel are entered without validation, so one button is no proof. */
const MOST_BUTTONS_TRIED = 3;

/**
 * False if the form kept the focus elsewhere. It then holds WM_SETFOCUS back from the native control, which shows in a
 * text box's caret and in a button's state. For a control of another kind, the form's buttons are entered first.
 */
async function enterByMessages(action: Action, hwnd: number): Promise<boolean> {
  const tryToEnter = async (each: number): Promise<boolean | undefined> => {
    await action.whileHandled(() => enter(each, threadStateOf(hwnd).focus));
    if (controlOf(each) === button) return (send(each, BM_GETSTATE) & BST_FOCUS) !== 0;
    return isPlainEdit(each) ? threadStateOf(each).caret === each : undefined;
  };
  if (controlOf(hwnd) !== button && !isPlainEdit(hwnd)) {
    const others = controlsInView(action.known(keyOfWindow(topLevelOf(hwnd))), hwnd);
    const buttons = others.filter((each) => controlOf(windowOf(each)) === button && isType(each, 'Button', 'CheckBox'));
    if (buttons.length === 0 && others.some((each) => isType(each, 'Edit') && parentOf(windowOf(each)) !== hwnd)) {
      const reason =
        'the app takes its value only if no other field fails validation, which shows only in the active one';
      throw new PaneproofError('FOCUS_NOT_ALLOWED', reason, { retry: 'safe' });
    }
    for (const each of buttons.slice(0, MOST_BUTTONS_TRIED).map(windowOf)) {
      if (!(await tryToEnter(each))) return false;
      await sendInBackground(each, WM_KILLFOCUS, 0, 0);
    }
  }
  return (await tryToEnter(hwnd)) !== false;
}

/** A rich edit control may draw a caret of its own. */
const isPlainEdit = (hwnd: number): boolean => stockClassOf(hwnd).toLowerCase() === 'edit';

/** The control whose value the action changes. Trees and grids choose an item as they are entered, and bind otherwise. */
function holderOfValue(action: Action): UiaNode | undefined {
  const { node, ancestors, command } = action;
  const control = [innerEditOf(node) ?? node, ...ancestors].find(windowOf);
  const kind = control && controlOf(windowOf(control));
  if (!control || !kind) return undefined;
  if (kind === button) return isRadio(control) || control.properties.IsTogglePatternAvailable ? control : undefined;
  if (command.type === 'expand' || command.type === 'collapse' || command.type === 'invoke') return undefined;
  const comboBox = comboBoxOf(windowOf(control));
  if (comboBox) return action.known(keyOfWindow(comboBox));
  return isType(control, 'Edit', 'Document', 'ComboBox', 'List', 'Slider') ? control : undefined;
}

/** The form's other controls. Entering one that is out of view would scroll its panel. */
function controlsInView(form: UiaNode | undefined, hwnd: number): UiaNode[] {
  const isInView = (each: number): boolean => {
    const box = rectOf(each);
    return sameRect(intersect(box, clientRectOf(parentOf(each))), box);
  };
  return (form ? flatten(form) : []).filter(
    (each) => ![0, hwnd].includes(windowOf(each)) && !each.properties.IsOffscreen && isInView(windowOf(each)),
  );
}

/** A control that does nothing when it is entered. A label is the usual one. */
function temporaryFocusTarget(form: UiaNode | undefined, hwnd: number): number | undefined {
  const controls = controlsInView(form, hwnd).filter((each) => each.properties.IsEnabled !== false);
  const [found] = (['Text', 'Button', 'CheckBox', 'Edit'] as const).flatMap((type) =>
    controls.filter((each) => isType(each, type)),
  );
  return found && windowOf(found);
}

/** These are sent, since the action's own message may be, and would overtake a posted one. */
async function enter(hwnd: number, from: number): Promise<void> {
  if (from && from !== hwnd) await sendInBackground(from, WM_KILLFOCUS, hwnd, 0);
  await sendInBackground(hwnd, WM_SETFOCUS, from, 0);
}

/** Posts the messages for a way through these controls. One that the action has destroyed takes none, which is no fault. */
function moveFocus(way: readonly (number | undefined)[]): void {
  const stops = way.filter((stop) => stop !== undefined);
  for (const [at, to] of stops.slice(1).entries()) {
    const from = stops[at] ?? 0;
    if (from) user32.PostMessageW(from, WM_KILLFOCUS, to, 0);
    if (to) user32.PostMessageW(to, WM_SETFOCUS, from, 0);
  }
}

/** WinForms says that the current item of a list, tree or grid has the focus, whether or not its control has. */
export function withTrueFocus(node: UiaNode, control = 0): UiaNode {
  const own = windowOf(node);
  const isClaimed = !own && node.properties.HasKeyboardFocus && isWinForms(node) && !isType(node, 'MenuItem');
  const children = node.children.map((child) => withTrueFocus(child, own || control));
  const isFalse = isClaimed && threadStateOf(control).focus !== control;
  return { ...(isFalse ? withProperties(node, { HasKeyboardFocus: false }) : node), children };
}
