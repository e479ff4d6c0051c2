import * as M from '../bindings/messages.js';
import { classOf, hasStyle, styleOf } from '../win32/hwnd.js';
import { AppMemory } from './app-memory.js';
import { type Control, caption, indices, itemNode } from './control.js';
import { lowWord, send, sendInBackground, textOfControl } from './messages.js';

const TO_THE_END = -1;
const CAN_UNDO = 1;

export const staticText: Control = {
  classes: /^static$/i,
  describe(hwnd) {
    // A picture's text is the name of its resource.
    if ([M.SS_ICON, M.SS_BITMAP].includes(styleOf(hwnd) & M.SS_TYPEMASK)) return { type: 'Image' };
    const text = textOfControl(hwnd);
    return { type: 'Text', properties: hasStyle(hwnd, M.SS_NOPREFIX) ? { Name: text } : caption(text) };
  },
};

export const edit: Control = {
  classes: /^(edit|richedit\w*)$/i,
  takesLabel: true,

  describe(hwnd, facets) {
    const IsPassword = hasStyle(hwnd, M.ES_PASSWORD) || send(hwnd, M.EM_GETPASSWORDCHAR) !== 0;
    const value = IsPassword || !facets.includes('text') ? undefined : textOfControl(hwnd);
    const properties = {
      IsPassword,
      IsValuePatternAvailable: true,
      IsKeyboardFocusable: true,
      ValueIsReadOnly: hasStyle(hwnd, M.ES_READONLY),
      ValueValue: value,
      HelpText: facets.includes('properties') ? cueBannerOf(hwnd) : undefined,
    };
    return {
      type: 'Edit',
      properties,
      selectedText: value && selectionIn(hwnd, value),
      singleLine: singleLineOf(hwnd),
      passwordLength: IsPassword && facets.includes('text') ? lengthOfEdit(hwnd) : undefined,
    };
  },

  // The pattern sets the window's text. That ignores the length limit, and raises no EN_CHANGE in a control of several
  // lines or in a combo box, so Save As would keep its default name (FlaUI/FlaUI#652).
  prefersMessage: (_, { type }) => type === 'setValue',

  perform(hwnd, _, command) {
    if (command.type !== 'setValue' || hasStyle(hwnd, M.ES_READONLY) || isMasked(hwnd)) return false;
    send(hwnd, M.EM_SETSEL, 0, TO_THE_END);
    return sendInBackground(hwnd, M.EM_REPLACESEL, CAN_UNDO, command.value.replace(/\r?\n/g, '\r\n'));
  },
};

/**
 * WinForms' MaskedTextBox keeps its value apart from what it shows, and EM_REPLACESEL changes only the latter. It has
 * the class of any text box, but it alone ignores a new length limit. See WndProc in its source, MaskedTextBox.cs.
 */
function isMasked(hwnd: number): boolean {
  if (!/^WindowsForms\d+\.EDIT\./i.test(classOf(hwnd)) || hasStyle(hwnd, M.ES_MULTILINE)) return false;
  const limit = send(hwnd, M.EM_GETLIMITTEXT);
  send(hwnd, M.EM_SETLIMITTEXT, limit - 1);
  const isIgnored = send(hwnd, M.EM_GETLIMITTEXT) === limit;
  send(hwnd, M.EM_SETLIMITTEXT, limit);
  return isIgnored;
}

export function singleLineOf(hwnd: number): true | undefined {
  return !hasStyle(hwnd, M.ES_MULTILINE) || undefined;
}

/** A password field tells its length too. */
export function lengthOfEdit(hwnd: number): number {
  return send(hwnd, M.WM_GETTEXTLENGTH);
}

function selectionIn(hwnd: number, value: string): string {
  const [start, end] = [Buffer.alloc(Uint32Array.BYTES_PER_ELEMENT), Buffer.alloc(Uint32Array.BYTES_PER_ELEMENT)];
  send(hwnd, M.EM_GETSEL, start, end);
  // From version 2, a rich edit control counts a line break as one character.
  const counted = /richedit\d/i.test(classOf(hwnd)) ? value.replaceAll('\r\n', '\r') : value;
  return counted.slice(start.readUInt32LE(), end.readUInt32LE());
}

function cueBannerOf(hwnd: number): string {
  using memory = new AppMemory(hwnd);
  return memory.askText((address, room) => send(hwnd, M.EM_GETCUEBANNER, address, room));
}

export const statusBar: Control = {
  classes: /^msctls_statusbar32$/i,
  describe(hwnd) {
    using memory = new AppMemory(hwnd);
    const children = indices(0, send(hwnd, M.SB_GETPARTS)).flatMap((part) => {
      // SB_GETTEXT is not told how much room there is.
      const length = lowWord(send(hwnd, M.SB_GETTEXTLENGTHW, part));
      if (length === 0) return [];
      const Name = memory.askText((address) => send(hwnd, M.SB_GETTEXTW, part, address), length);
      return itemNode(hwnd, part, 'Text', memory.askRect(M.SB_GETRECT, part), { Name });
    });
    return { type: 'StatusBar', children };
  },
};
