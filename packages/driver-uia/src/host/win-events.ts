import { Worker } from 'node:worker_threads';
import { WM_QUIT } from '../bindings/messages.js';
import { user32 } from '../native/ffi.js';

/** Starts the thread that waits for WinEvents. The process cannot exit until the returned function has stopped it. */
export function listenForWinEvents(onChange: (pid: number) => void): () => Promise<void> {
  const worker = new Worker(new URL('./win-events-thread.js', import.meta.url));
  const started = new Promise<number | undefined>((resolve) => {
    worker.on('message', (news: { thread: number } | { pid: number }) =>
      'pid' in news ? onChange(news.pid) : resolve(news.thread),
    );
    worker.once('error', () => resolve(undefined));
  });
  return async () => {
    const thread = await started;
    if (thread !== undefined) user32.PostThreadMessageW(thread, WM_QUIT, 0, 0);
  };
}
