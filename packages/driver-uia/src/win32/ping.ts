import { abortable } from '@paneproof/model';
import { SMTO_NORMAL } from '../bindings/constants.js';
import { WM_NULL } from '../bindings/messages.js';
import { user32 } from '../native/ffi.js';
import { threadOf } from './hwnd.js';

/** A call that waits holds a thread, so it waits this long at a time. */
const SLICE = 250;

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
  for (const hwnd of new Map(windows.map((each) => [threadOf(each), each])).values()) {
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
