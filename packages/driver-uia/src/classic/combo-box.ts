import { WHOLE_CONTAINER_CELLS } from '@paneproof/model';
import { ExpandCollapseState_Collapsed, ExpandCollapseState_Expanded } from '../bindings/constants.js';
import * as M from '../bindings/messages.js';
import { enumerate, user32 } from '../native/ffi.js';
import {
  allTopLevel,
  baseClassOf,
  childrenOf,
  classOf,
  hasStyle,
  stockClassOf,
  threadOf,
  threadStateOf,
} from '../win32/hwnd.js';
import { type Control, indices, itemNode, selectable } from './control.js';
import { idOf, makeLong, notifyParent, post, send, sendForInt, textOfControl, textOfItem } from './messages.js';
import { edit } from './text.js';

const isDropped = (hwnd: number): boolean => send(hwnd, M.CB_GETDROPPEDSTATE) !== 0;

/** The style does not tell: a ComboBoxEx puts an edit control into a plain drop-down list. */
function editOf(hwnd: number): number | undefined {
  return childrenOf(hwnd).find((child) => user32.IsWindowVisible(child) && edit.classes.test(baseClassOf(child)));
}

/** What an app draws itself has a pointer in place of its text. */
const hasTexts = (hwnd: number): boolean =>
  hasStyle(hwnd, M.CBS_HASSTRINGS) || !hasStyle(hwnd, M.CBS_OWNERDRAWFIXED | M.CBS_OWNERDRAWVARIABLE);

function textAt(hwnd: number, index: number): string {
  return hasTexts(hwnd) && index >= 0 ? textOfItem(hwnd, M.CB_GETLBTEXTLEN, M.CB_GETLBTEXT, index) : '';
}

/** Whether it has a choice, and no text for it. */
export function drawsChoice(hwnd: number): true | undefined {
  return (!hasTexts(hwnd) && !editOf(hwnd) && sendForInt(hwnd, M.CB_GETCURSEL) >= 0) || undefined;
}

export const comboBox: Control = {
  classes: /^combobox$/i,
  takesLabel: true,
  ownsChildren: true,

  describe(hwnd) {
    const field = editOf(hwnd);
    const dropped = isDropped(hwnd);
    const chosen = sendForInt(hwnd, M.CB_GETCURSEL);
    const total = sendForInt(hwnd, M.CB_GETCOUNT);
    // While it is open, its items are in the list's own window.
    const children = indices(0, dropped || total > WHOLE_CONTAINER_CELLS ? 0 : total).map((index) =>
      itemNode(hwnd, index, 'ListItem', undefined, { Name: textAt(hwnd, index), ...selectable(index === chosen) }),
    );
    const properties = {
      IsKeyboardFocusable: true,
      HasKeyboardFocus: [hwnd, field].includes(threadStateOf(hwnd).focus),
      IsValuePatternAvailable: true,
      IsTextPatternAvailable: field !== undefined,
      ValueIsReadOnly: field === undefined,
      ValueValue: field ? textOfControl(field) : textAt(hwnd, chosen),
      IsExpandCollapsePatternAvailable: true,
      ExpandCollapseExpandCollapseState: dropped ? ExpandCollapseState_Expanded : ExpandCollapseState_Collapsed,
    };
    return { type: 'ComboBox', properties, children, hasUnknownValue: drawsChoice(hwnd) };
  },

  perform(hwnd, item, command) {
    if (item !== undefined) return command.type === 'select' && choose(hwnd, item);
    if (command.type === 'expand' || command.type === 'collapse')
      return post(hwnd, M.CB_SHOWDROPDOWN, Number(command.type === 'expand'));
    const field = editOf(hwnd);
    return field !== undefined && (edit.perform?.(field, undefined, command) ?? false);
  },
};

function choose(hwnd: number, index: number): true {
  send(hwnd, M.CB_SETCURSEL, index);
  notifyParent(hwnd, M.CBN_SELENDOK);
  return notifyParent(hwnd, M.CBN_SELCHANGE);
}

/** The combo box whose open list this is. That list is a child of the desktop, and does not know its combo box. */
export function comboBoxOf(list: number): number | undefined {
  const isComboBox = (hwnd: number): boolean =>
    [stockClassOf, baseClassOf].some((nameOf) => comboBox.classes.test(nameOf(hwnd)));
  if (classOf(list) !== 'ComboLBox') return undefined;
  return allTopLevel()
    .filter((window) => threadOf(window) === threadOf(list))
    .flatMap((window) => enumerate('WNDENUMPROC', (each) => user32.EnumChildWindows(window, each, 0)))
    .find((child) => isComboBox(child) && isDropped(child));
}

/** Tells the combo box what its list would. It then closes, tells the app and shows the text, in a user's order. */
export function chooseInOpenList(list: number, index: number): boolean {
  const owner = comboBoxOf(list);
  if (owner === undefined) return false;
  send(list, M.LB_SETCURSEL, index);
  return post(owner, M.WM_COMMAND, makeLong(idOf(list), M.LBN_SELCHANGE), list);
}
