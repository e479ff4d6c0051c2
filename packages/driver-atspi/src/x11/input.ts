import type { InputDriver, MouseButton } from '@paneproof/model';
import { syncWithManager } from './barriers.js';
import type { XConnection } from './connection.js';
import { refusesDrop } from './drop-cursor.js';
import type { Keyboard } from './keyboard.js';
import { numberSetting } from './settings.js';
import type { Windows } from './windows.js';

const BUTTON_PRESS = 4;
const BUTTON_RELEASE = 5;
const MOTION = 6;
const ABSOLUTE = 0;
const RELATIVE = 1;
const BUTTONS: Record<MouseButton, number> = { left: 1, middle: 2, right: 3 };
/** X reports the wheel as buttons. */
const WHEEL = { up: 4, down: 5, left: 6, right: 7 };
/** What has been sent cannot be called back at a deadline. */
const NOTCHES_AT_ONCE = 100;
/** Chromium's, and Java's default. GTK and Qt take 400 ms unless the desktop sets another time. */
const FIXED_DOUBLE_CLICK_TIME = 500;

/** Real pointer and key events through the XTEST extension. */
export function createInput(x: XConnection, keyboard: Keyboard, windows: Windows): InputDriver {
  const turn = async (button: number, notches: number, signal: AbortSignal): Promise<void> => {
    for (let notch = 1; notch <= Math.abs(notches); notch++) {
      if (notch % NOTCHES_AT_ONCE === 0) await syncWithManager(x, signal);
      x.fakeInput(BUTTON_PRESS, button);
      x.fakeInput(BUTTON_RELEASE, button);
    }
  };
  return {
    obstacle: async (target, signal) => {
      if (!x.extensions.xtest)
        return { code: 'NOT_SUPPORTED', message: 'this display lacks the XTEST extension, which real input needs' };
      // Keys that are meant for no window in particular may be meant for this one.
      const locker = target && (await windows.screenLocker(signal));
      if (!locker || locker.pid === target.pid) return undefined;
      const message = `the desktop is locked: a window of process ${locker.pid} covers the screen and would take the input. Unlock it, or use a private desktop.`;
      return { code: 'DESKTOP_UNAVAILABLE', message };
    },
    pointerPosition: async (signal) => {
      const { rootX, rootY } = await x.request('QueryPointer', [x.root], signal);
      return { x: rootX, y: rootY };
    },
    doubleClickTime: async (signal) =>
      Math.max(FIXED_DOUBLE_CLICK_TIME, (await numberSetting(x, 'Net/DoubleClickTime', signal)) ?? 0),
    movePointer: (to, signal) => {
      x.fakeInput(MOTION, ABSOLUTE, to);
      return x.flush(signal);
    },
    setButton: (button, down, signal) => {
      // GTK 4 gives a press to the widget of the last motion, which a popup that has closed may have made up since ours.
      if (down) x.fakeInput(MOTION, RELATIVE);
      x.fakeInput(down ? BUTTON_PRESS : BUTTON_RELEASE, BUTTONS[button]);
      return down ? syncWithManager(x, signal) : x.flush(signal);
    },
    refusesDrop: (signal) => refusesDrop(x, signal),
    turnWheel: async (dx, dy, signal) => {
      await turn(dy < 0 ? WHEEL.up : WHEEL.down, dy, signal);
      await turn(dx < 0 ? WHEEL.left : WHEEL.right, dx, signal);
      return syncWithManager(x, signal);
    },
    setKey: (key, down, signal) => keyboard.setKey(key, down, signal),
    typeText: (text, signal) => keyboard.typeText(text, signal),
  };
}
