import type { Rect } from '@paneproof/model';
import * as M from '../bindings/messages.js';
import { classOf } from '../win32/hwnd.js';
import { AppMemory } from './app-memory.js';
import { indices } from './control.js';
import { send, sendForInt } from './messages.js';

/** A TBBUTTON starts with its picture, its command and its state, in 32-bit and 64-bit apps alike. */
const STATE_INDEX = 2;

/** Nothing for a window that is no classic toolbar. */
export function toolbarButtonsOf(hwnd: number): { bounds: Rect | undefined; isEnabled: boolean }[] | undefined {
  if (classOf(hwnd) !== 'ToolbarWindow32') return undefined;
  using memory = new AppMemory(hwnd);
  return indices(0, sendForInt(hwnd, M.TB_BUTTONCOUNT)).map((index) => {
    send(hwnd, M.TB_GETBUTTON, index, memory.address);
    const state = memory.readIntegers(STATE_INDEX + 1)[STATE_INDEX] ?? 0;
    return { bounds: memory.askRect(M.TB_GETITEMRECT, index), isEnabled: (state & M.TBSTATE_ENABLED) !== 0 };
  });
}
