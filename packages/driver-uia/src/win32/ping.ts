import { abortable } from '@paneproof/model';
import { SMTO_NORMAL } from '../bindings/constants.js';
import { WM_NULL } from '../bindings/messages.js';
import { user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { classOf, threadOf } from './hwnd.js';
import { isPopup } from './window-list.js';

/** A call that waits holds a thread, so it waits this long at a time. */
const SLICE = 250;
/** A window that is never without work to do may never paint. */
const PAINT_TIMEOUT = 1000;
const WPF_CLASS = /^HwndWrapper\[/;

/** Whether the window's thread takes a message within a moment. */
export function answers(hwnd: number): boolean {
  return user32.SendMessageTimeoutW(hwnd, WM_NULL, 0, 0, SMTO_NORMAL, SLICE, 0) !== 0;
}

/**
 * Resolves when each of these windows' threads has come back for messages so many times. A thread takes sent messages
 * ahead of input and posted ones, so this is no barrier: Windows has none. In practice each round lets one more of
 * those through, and the engine still waits for an action's effect.
 */
export async function untilAnswered(windows: readonly number[], rounds: number, signal: AbortSignal): Promise<void> {
  for (const hwnd of onePerThread(windows)) {
    for (let left = rounds; left > 0; ) {
      signal.throwIfAborted();
      const started = performance.now();
      const sending = user32.SendMessageTimeoutW.background(hwnd, WM_NULL, 0, 0, SMTO_NORMAL, SLICE, 0);
      if (await abortable(sending, signal)) left--;
      // A failure that comes at once is no timeout: the window has closed, or takes no messages from this process.
      else if (performance.now() - started < SLICE / 2) break;
    }
  }
}

/**
 * Resolves when WPF has handled the input that was sent to these windows. WPF answers messages and UI Automation ahead of
 * any amount of input, but Windows gives it WM_PAINT only once its queue is empty. Its paint runs none of the app's code.
 */
export async function untilInputHandled(windows: readonly number[], signal: AbortSignal): Promise<void> {
  const painted = windows.filter((each) => WPF_CLASS.test(classOf(each)) && !isPopup(each) && !user32.IsIconic(each));
  const deadline = performance.now() + PAINT_TIMEOUT;
  for (const hwnd of onePerThread(painted)) {
    user32.InvalidateRect(hwnd, new Struct('RECT', { right: 1, bottom: 1 }).bytes, 0);
    do await untilAnswered([hwnd], 1, signal);
    while (performance.now() < deadline && (await abortable(user32.GetUpdateRect.background(hwnd, 0, 0), signal)));
  }
}

function onePerThread(windows: readonly number[]): Iterable<number> {
  return new Map(windows.map((each) => [threadOf(each), each])).values();
}
