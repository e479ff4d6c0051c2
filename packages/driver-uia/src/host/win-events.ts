import { Worker } from 'node:worker_threads';
import type { Notice } from '@paneproof/model';
import { WM_QUIT } from '../bindings/messages.js';
import { user32 } from '../native/ffi.js';

/** Starts the thread that waits for WinEvents. The process cannot exit until `stop` has ended it. */
export function listenForWinEvents(onChange: (pid: number, notice: Notice | undefined) => void): {
  started: Promise<unknown>;
  stop(): Promise<void>;
} {
  const worker = new Worker(new URL('./win-events-thread.js', import.meta.url));
  const started = new Promise<number | undefined>((resolve) => {
    worker.on('message', (message: { thread: number } | { pid: number; notice: Notice | undefined }) =>
      'pid' in message ? onChange(message.pid, message.notice) : resolve(message.thread),
    );
    worker.once('error', () => resolve(undefined));
  });
  const stop = async (): Promise<void> => {
    const thread = await started;
    if (thread !== undefined) user32.PostThreadMessageW(thread, WM_QUIT, 0, 0);
  };
  return { started, stop };
}
