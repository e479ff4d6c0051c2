import { within } from '@paneproof/model';
import { PROPERTIES } from '../bindings/ids.js';
import { oleaut32, user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { allTopLevel, isEnabled, pidOf, threadStateOf } from '../win32/hwnd.js';
import { answers } from '../win32/ping.js';
import { isShown } from '../win32/window-list.js';
import type { UiaElement } from './automation.js';

const POLL = 20;
/** An app that answers messages, but not the simplest question of UI Automation within this time, has that blocked. */
const PROBE_TIMEOUT = 300;

/**
 * A pattern's method may run the app's handler before it returns, and the handler may run a modal dialog. WinForms then
 * answers no call of UI Automation, from any thread or process, until the dialog closes. This follows such a call.
 */
export class Blockage {
  /** The windows whose handlers hold UI Automation up. */
  readonly #blocked = new Set<number>();

  /** Whether only Win32 can read the app now. The end of the dialog shows at once, while the probe may lag behind. */
  get isActive(): boolean {
    return [...this.#blocked].some((hwnd) => user32.IsWindow(hwnd) && (!isEnabled(hwnd) || threadStateOf(hwnd).inMenu));
  }

  /** Resolves when the call that `start` makes returns, or when the handler that it ran is waiting for the user. */
  async untilTaken<T>(hwnd: number, element: UiaElement | undefined, start: () => Promise<T>): Promise<T | undefined> {
    const pid = pidOf(hwnd);
    const shown = (): number[] => allTopLevel().filter((each) => pidOf(each) === pid && isShown(each));
    const before = shown();
    const call = start().then((value) => ({ value }));
    for (;;) {
      const returned = await within(POLL, call);
      if (returned) return returned.value;
      const opened = shown().find((each) => !before.includes(each));
      if (opened !== undefined && answers(opened)) break;
    }
    if (element) await within(PROBE_TIMEOUT, this.#probe(before, element));
    return undefined;
  }

  async #probe(windows: readonly number[], element: UiaElement): Promise<void> {
    for (const hwnd of windows) this.#blocked.add(hwnd);
    const answer = new Struct('VARIANT');
    // Any outcome shows that calls get through again.
    await element
      .callInBackground('GetCurrentPropertyValueEx', PROPERTIES.Name[0], 1, answer.bytes)
      .catch(() => undefined);
    oleaut32.VariantClear(answer.bytes);
    for (const hwnd of windows) this.#blocked.delete(hwnd);
  }
}
