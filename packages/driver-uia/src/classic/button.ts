import { GW_HWNDNEXT, GW_HWNDPREV, WS_GROUP } from '../bindings/constants.js';
import * as M from '../bindings/messages.js';
import { user32 } from '../native/ffi.js';
import { classOf, hasStyle, styleOf } from '../win32/hwnd.js';
import { type Control, caption, selectable } from './control.js';
import { notifyParent, post, send, textOfControl } from './messages.js';

const CHECK_BOXES = [M.BS_CHECKBOX, M.BS_AUTOCHECKBOX, M.BS_3STATE, M.BS_AUTO3STATE];
const RADIO_BUTTONS = [M.BS_RADIOBUTTON, M.BS_AUTORADIOBUTTON];
/** How many states each kind steps through by itself when it is clicked. */
const STATE_COUNTS = new Map([
  [M.BS_AUTOCHECKBOX, 2],
  [M.BS_AUTO3STATE, 3],
]);

const kindOf = (hwnd: number): number => styleOf(hwnd) & M.BS_TYPEMASK;

const isWinForms = (hwnd: number): boolean => classOf(hwnd).startsWith('WindowsForms');

export const button: Control = {
  classes: /^button$/i,

  describe(hwnd) {
    const kind = kindOf(hwnd);
    const properties = caption(textOfControl(hwnd));
    if (kind === M.BS_GROUPBOX) return { type: 'Group', properties };
    if (RADIO_BUTTONS.includes(kind)) {
      return {
        type: 'RadioButton',
        properties: { ...properties, ...selectable(send(hwnd, M.BM_GETCHECK) === M.BST_CHECKED) },
      };
    }
    if (!CHECK_BOXES.includes(kind))
      return { type: 'Button', properties: { ...properties, IsInvokePatternAvailable: true } };
    // A button's three states are numbered as ToggleState's are.
    const toggle = { IsTogglePatternAvailable: true, ToggleToggleState: send(hwnd, M.BM_GETCHECK) };
    return { type: hasStyle(hwnd, M.BS_PUSHLIKE) ? 'Button' : 'CheckBox', properties: { ...properties, ...toggle } };
  },

  // WinForms draws all its kinds of button itself, so the style does not tell them apart.
  hidesKind: (hwnd) => isWinForms(hwnd) && kindOf(hwnd) === M.BS_OWNERDRAW,

  // Invoke waits for a WinForms handler, and holds up every later call while that runs a modal dialog. WinForms' Toggle
  // sets the state, and raises no Click.
  prefersMessage: (hwnd, { type }) => type === 'invoke' || isWinForms(hwnd),

  perform(hwnd, _, { type }) {
    // WinForms handles BM_CLICK itself.
    if (isWinForms(hwnd)) return ['invoke', 'toggle', 'select'].includes(type) && post(hwnd, M.BM_CLICK);
    const kind = kindOf(hwnd);
    const offered = RADIO_BUTTONS.includes(kind) ? 'select' : CHECK_BOXES.includes(kind) ? 'toggle' : 'invoke';
    if (kind === M.BS_GROUPBOX || type !== offered) return false;
    // On BM_CLICK a native button would take the focus, and in an inactive dialog do nothing.
    const states = STATE_COUNTS.get(kind);
    if (states) send(hwnd, M.BM_SETCHECK, (send(hwnd, M.BM_GETCHECK) + 1) % states);
    if (kind === M.BS_AUTORADIOBUTTON) {
      for (const each of groupOf(hwnd)) send(each, M.BM_SETCHECK, each === hwnd ? M.BST_CHECKED : M.BST_UNCHECKED);
    }
    return notifyParent(hwnd, M.BN_CLICKED);
  },
};

/** A group runs from a control with WS_GROUP up to the next one. */
function groupOf(hwnd: number): number[] {
  const group = [hwnd];
  for (let at = hwnd; at && !hasStyle(at, WS_GROUP); group.push(at)) at = user32.GetWindow(at, GW_HWNDPREV);
  for (
    let at = user32.GetWindow(hwnd, GW_HWNDNEXT);
    at && !hasStyle(at, WS_GROUP);
    at = user32.GetWindow(at, GW_HWNDNEXT)
  )
    group.push(at);
  return group.filter((each) => each && classOf(each) === classOf(hwnd) && kindOf(each) === M.BS_AUTORADIOBUTTON);
}
