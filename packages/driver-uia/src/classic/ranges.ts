import * as M from '../bindings/messages.js';
import type { Properties } from '../tree/node.js';
import { hasStyle, parentOf } from '../win32/hwnd.js';
import { AppMemory } from './app-memory.js';
import type { Control } from './control.js';
import { makeLong, post, send, sendForInt } from './messages.js';

const REDRAW = 1;

/** An up-down control's limits may be either way round. */
function range(from: number, to: number, now: number, readOnly: boolean): Properties {
  return {
    IsRangeValuePatternAvailable: true,
    RangeValueMinimum: Math.min(from, to),
    RangeValueMaximum: Math.max(from, to),
    RangeValueValue: now,
    RangeValueIsReadOnly: readOnly,
  };
}

export const trackBar: Control = {
  classes: /^msctls_trackbar32$/i,
  takesLabel: true,
  describe: (hwnd) => ({
    type: 'Slider',
    properties: range(
      sendForInt(hwnd, M.TBM_GETRANGEMIN),
      sendForInt(hwnd, M.TBM_GETRANGEMAX),
      sendForInt(hwnd, M.TBM_GETPOS),
      false,
    ),
  }),
  perform(hwnd, _, command) {
    if (command.type !== 'setRange') return false;
    const position = Math.round(command.value);
    send(hwnd, M.TBM_SETPOS, REDRAW, position);
    // What the parent hears when the user lets go of the thumb.
    const message = hasStyle(hwnd, M.TBS_VERT) ? M.WM_VSCROLL : M.WM_HSCROLL;
    post(parentOf(hwnd), message, makeLong(M.SB_THUMBPOSITION, position), hwnd);
    return post(parentOf(hwnd), message, M.SB_ENDSCROLL, hwnd);
  },
};

export const progressBar: Control = {
  classes: /^msctls_progress32$/i,
  takesLabel: true,
  describe(hwnd) {
    const limit = (low: boolean): number => sendForInt(hwnd, M.PBM_GETRANGE, Number(low));
    return { type: 'ProgressBar', properties: range(limit(true), limit(false), sendForInt(hwnd, M.PBM_GETPOS), true) };
  },
};

export const upDown: Control = {
  classes: /^msctls_updown32$/i,
  describe(hwnd) {
    using memory = new AppMemory(hwnd);
    send(hwnd, M.UDM_GETRANGE32, memory.address, memory.address + Int32Array.BYTES_PER_ELEMENT);
    const [from = 0, to = 0] = memory.readIntegers(2);
    return { type: 'Spinner', properties: range(from, to, sendForInt(hwnd, M.UDM_GETPOS32), true) };
  },
};
