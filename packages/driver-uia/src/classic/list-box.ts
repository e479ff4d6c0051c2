import { type Rect, WHOLE_CONTAINER_CELLS } from '@paneproof/model';
import * as M from '../bindings/messages.js';
import { Struct, toRect } from '../native/struct.js';
import type { UiaNode } from '../tree/node.js';
import { onScreen } from '../win32/displays.js';
import { classOf, clientRectOf, hasStyle } from '../win32/hwnd.js';
import { chooseInOpenList } from './combo-box.js';
import { type Control, indices, itemNode, selectable } from './control.js';
import { notifyParent, post, send, sendForInt, textOfItem } from './messages.js';

const ALL_ITEMS = -1;
const NO_ITEM = -1;

const count = (hwnd: number): number => sendForInt(hwnd, M.LB_GETCOUNT);
const takesMany = (hwnd: number): boolean => hasStyle(hwnd, M.LBS_MULTIPLESEL | M.LBS_EXTENDEDSEL);

function rectAt(hwnd: number, index: number): Rect {
  const rect = new Struct('RECT');
  send(hwnd, M.LB_GETITEMRECT, index, rect.bytes);
  return onScreen(hwnd, toRect(rect));
}

function rows(hwnd: number, start: number, most: number): UiaNode[] {
  // What an app draws itself has a pointer in place of its text.
  const hasText = hasStyle(hwnd, M.LBS_HASSTRINGS) || !hasStyle(hwnd, M.LBS_OWNERDRAWFIXED | M.LBS_OWNERDRAWVARIABLE);
  return indices(start, most, count(hwnd)).map((index) => ({
    ...itemNode(hwnd, index, 'ListItem', rectAt(hwnd, index), {
      Name: hasText ? textOfItem(hwnd, M.LB_GETTEXTLEN, M.LB_GETTEXT, index) : '',
      IsScrollItemPatternAvailable: true,
      ...selectable(sendForInt(hwnd, M.LB_GETSEL, index) > 0),
    }),
    index,
  }));
}

export const listBox: Control = {
  classes: /^(listbox|combolbox)$/i,
  takesLabel: true,
  count,
  rows,

  selected(hwnd, most) {
    if (!takesMany(hwnd)) return [sendForInt(hwnd, M.LB_GETCURSEL)].filter((index) => index >= 0);
    const found = new Int32Array(most);
    return [...found.subarray(0, Math.max(0, sendForInt(hwnd, M.LB_GETSELITEMS, most, Buffer.from(found.buffer))))];
  },

  describe(hwnd) {
    const total = count(hwnd);
    if (total <= WHOLE_CONTAINER_CELLS) return { type: 'List', children: rows(hwnd, 0, total) };
    const top = sendForInt(hwnd, M.LB_GETTOPINDEX);
    const shown = Math.ceil(clientRectOf(hwnd).height / Math.max(1, rectAt(hwnd, top).height));
    return { type: 'List', children: rows(hwnd, top, shown), partial: { total } };
  },

  // A provider's Select tells a combo box's app nothing of a user's choice, and in WinForms keeps other items selected.
  prefersMessage: (_, { type }) => type !== 'scrollIntoView',

  perform(hwnd, item, { type }) {
    if (item === undefined) return false;
    if (type === 'scrollIntoView') return post(hwnd, M.LB_SETTOPINDEX, item);
    const many = takesMany(hwnd);
    if (type === 'removeFromSelection') {
      if (many) send(hwnd, M.LB_SETSEL, 0, item);
      else send(hwnd, M.LB_SETCURSEL, NO_ITEM);
      return notifyParent(hwnd, M.LBN_SELCHANGE);
    }
    if (type !== 'select' && !(type === 'addToSelection' && many)) return false;
    if (classOf(hwnd) === 'ComboLBox') return chooseInOpenList(hwnd, item);
    if (many && type === 'select') send(hwnd, M.LB_SETSEL, 0, ALL_ITEMS);
    if (many) send(hwnd, M.LB_SETSEL, 1, item);
    else send(hwnd, M.LB_SETCURSEL, item);
    return notifyParent(hwnd, M.LBN_SELCHANGE);
  },
};
