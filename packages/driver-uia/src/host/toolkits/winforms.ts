/**
 * Makes an action in WinForms run the code that a user's would. A binding takes a control's value, and a NumericUpDown
 * its text, only as the control is left. WinForms enters and leaves controls on the messages WM_SETFOCUS and
 * WM_KILLFOCUS alone (WmSetFocus in Control.cs of dotnet/winforms), so this works in a background window too.
 */
import { flatten, intersect, sameRect } from '@paneproof/model';
import { WM_KILLFOCUS, WM_SETFOCUS } from '../../bindings/messages.js';
import { button } from '../../classic/button.js';
import { controlOf } from '../../classic/controls.js';
import { sendInBackground } from '../../classic/messages.js';
import { user32 } from '../../native/ffi.js';
import { innerEditOf } from '../../tree/composites.js';
import { isType, keyOfWindow, type UiaNode } from '../../tree/node.js';
import { isWinForms } from '../../tree/toolkits/winforms.js';
import { clientRectOf, parentOf, rectOf, threadStateOf, topLevelOf } from '../../win32/hwnd.js';
import { type Action, changesState, type Toolkit } from '../action.js';

export const winForms: Toolkit = {
  applies: ({ node, ancestors }) => [node, ...ancestors].some(isWinForms),

  async perform(action) {
    const { node, command } = action;
    const control = changesState(command) && holderOfValue(action);
    if (!control) return action.send(node, command);
    const hwnd = windowOf(control);
    const { focus } = threadStateOf(hwnd);
    const rest = restingPlace(action, hwnd);

    // Entering a radio button clicks it, unless it is the active control already.
    const isClickedByEntering = isRadio(control) && rest !== undefined;
    if (isClickedByEntering && command.type !== 'select' && command.type !== 'invoke') return false;
    if (isClickedByEntering) moveFocus([focus, rest, hwnd]);
    else if (focus !== hwnd) await action.whileHandled(() => enter(hwnd, focus));
    const isSent = isClickedByEntering || (await action.send(node, command));

    const comesBack = focus !== 0 && !isRadio(action.known(keyOfWindow(focus)));
    moveFocus([hwnd, rest, comesBack ? focus : 0]);
    return isSent;
  },
};

const isRadio = (node: UiaNode | undefined): boolean => isType(node, 'RadioButton');
const windowOf = ({ properties }: UiaNode): number => properties.NativeWindowHandle ?? 0;

/** The control whose value the action changes. Trees and grids choose an item as they are entered, and bind otherwise. */
function holderOfValue({ node, ancestors, command }: Action): UiaNode | undefined {
  const control = [innerEditOf(node) ?? node, ...ancestors].find(windowOf);
  if (!control) return undefined;
  const kind = controlOf(windowOf(control));
  if (kind === button) return isRadio(control) || control.properties.IsTogglePatternAvailable ? control : undefined;
  // Leaving a combo box would close its list.
  if (command.type === 'expand' || command.type === 'collapse' || command.type === 'invoke') return undefined;
  const owner = topLevelOf(windowOf(control)) === windowOf(control) ? undefined : control;
  return kind && isType(owner, 'Edit', 'Document', 'ComboBox', 'List', 'Slider') ? owner : undefined;
}

/** A control that does nothing when it is entered, not even scroll its panel. A label is the usual one. */
function restingPlace({ ancestors }: Action, hwnd: number): number | undefined {
  const isInView = (each: number): boolean => {
    const box = rectOf(each);
    return sameRect(intersect(box, clientRectOf(parentOf(each))), box);
  };
  const form = ancestors.at(-1);
  const controls = (form ? flatten(form) : []).filter(
    (each) =>
      ![0, hwnd].includes(windowOf(each)) && each.properties.IsEnabled !== false && !each.properties.IsOffscreen,
  );
  const found = (['Text', 'Button', 'CheckBox', 'Edit'] as const)
    .flatMap((type) => controls.filter((each) => isType(each, type)))
    .find((each) => isInView(windowOf(each)));
  return found && windowOf(found);
}

/** These are sent, since the action's own message may be, and would overtake a posted one. */
async function enter(hwnd: number, from: number): Promise<void> {
  if (from) await sendInBackground(from, WM_KILLFOCUS, hwnd, 0);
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
