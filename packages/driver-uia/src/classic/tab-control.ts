import * as M from '../bindings/messages.js';
import { AppMemory } from './app-memory.js';
import { type Control, caption, indices, itemNode, selectable } from './control.js';
import { post, sendForInt } from './messages.js';

export const tabControl: Control = {
  classes: /^systabcontrol32$/i,

  describe(hwnd) {
    using memory = new AppMemory(hwnd);
    const chosen = sendForInt(hwnd, M.TCM_GETCURSEL);
    const children = indices(0, sendForInt(hwnd, M.TCM_GETITEMCOUNT)).map((index) => {
      const { text } = memory.ask(M.TCM_GETITEMW, index, 'TCITEMW', { mask: M.TCIF_TEXT });
      const properties = { ...caption(text), ...selectable(index === chosen) };
      return itemNode(hwnd, index, 'TabItem', memory.askRect(M.TCM_GETITEMRECT, index), properties);
    });
    return { type: 'Tab', children };
  },

  // TCM_SETCURSEL would not tell the parent, which is what shows the page.
  perform: (hwnd, item, { type }) => item !== undefined && type === 'select' && post(hwnd, M.TCM_SETCURFOCUS, item),
};
