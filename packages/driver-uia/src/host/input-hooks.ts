import { Worker } from 'node:worker_threads';
import { type RecordedInput, unsupported } from '@paneproof/model';
import { WM_QUIT } from '../bindings/messages.js';
import { user32 } from '../native/ffi.js';

/** What the hooks' thread says: that it runs, or that this top-level window is about to get input. */
export type HookMessage = { thread: number } | { window: number; pid: number; input: RecordedInput };

/** Passes on the input that goes to some processes. The hooks are set only while a process is followed. */
export class InputHooks {
  /** Resolves when the threads of earlier hooks have been told to quit. */
  stopped: Promise<unknown> = Promise.resolve();
  readonly #onInput: (pid: number, input: RecordedInput) => void;
  #pids = new Set<number>();
  #owners = new Map<number, number>();
  #thread: Promise<number> | undefined;

  constructor(onInput: (pid: number, input: RecordedInput) => void) {
    this.#onInput = onInput;
  }

  /** Resolves when the hooks are set, if they are needed. */
  get started(): Promise<unknown> | undefined {
    return this.#thread;
  }

  /** A packaged app's window belongs to another process, so `windows` says whose each really is. */
  follow(pids: readonly number[], windows: readonly { id: number; pid: number }[]): void {
    this.#pids = new Set(pids);
    this.#owners = new Map(windows.map(({ id, pid }) => [id, pid]));
    if (pids.length > 0) this.#thread ??= this.#start();
    else {
      const stopping = this.#thread?.then((thread) => user32.PostThreadMessageW(thread, WM_QUIT, 0, 0));
      this.stopped = Promise.allSettled([this.stopped, stopping]);
      this.#thread = undefined;
    }
  }

  #start(): Promise<number> {
    const worker = new Worker(new URL('./input-hooks-thread.js', import.meta.url));
    const thread = new Promise<number>((resolve, reject) => {
      worker.on('message', (message: HookMessage) => {
        if ('thread' in message) return resolve(message.thread);
        const pid = this.#owners.get(message.window) ?? message.pid;
        if (this.#pids.has(pid)) this.#onInput(pid, message.input);
      });
      worker.once('error', ({ message }) => reject(unsupported(message)));
    });
    // Whoever waits for `started` hears of a failure.
    thread.catch(() => undefined);
    return thread;
  }
}
