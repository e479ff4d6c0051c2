import { type ChildProcess, fork } from 'node:child_process';
import { debugLog, type Notice, PaneproofError, type RecordedInput, within } from '@paneproof/model';
import { rebuildTrees } from './flat-trees.js';
import type { Reply } from './protocol.js';
import type { Operations } from './serve.js';

const QUOTED_CHARACTERS = 2000;
/** How long a child gets to release what it holds. */
const EXIT_TIMEOUT = 3000;

/** The child ended before it answered. */
export class ChildEnded extends Error {}

export interface ChildOptions {
  args?: string[];
  threads: number;
  /** Whether it outlives this process, which otherwise takes its children with it. */
  detached?: boolean;
  onChanged?(pid: number, notice: Notice | undefined, input: RecordedInput | undefined): void;
}

/** The parent's end of one of the driver's own processes. */
export class Child<Table extends Operations> {
  readonly #process: ChildProcess;
  readonly #ended: Promise<void>;
  readonly #waiting: { resolve(value: unknown): void; reject(error: Error): void }[] = [];
  #cause: string | undefined;
  #stderr = '';

  constructor(entry: URL, { args = [], threads, detached, onChanged }: ChildOptions) {
    const options = {
      // The test runner's loaders and debugger flags are not for it.
      execArgv: [],
      env: { ...process.env, NODE_OPTIONS: undefined, UV_THREADPOOL_SIZE: String(threads) },
      detached,
      windowsHide: true,
    };
    this.#process = fork(entry, args, {
      ...options,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#process.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
      debugLog('error', `from a driver process: ${chunk.trimEnd()}`);
      this.#stderr = (this.#stderr + chunk).slice(-QUOTED_CHARACTERS);
    });
    this.#process.on('message', (reply: Reply) =>
      'changed' in reply ? onChanged?.(reply.changed, reply.notice, reply.input) : this.#settle(reply),
    );
    this.#ended = new Promise<string>((resolve) => {
      this.#process.on('error', (error) => resolve(error.message));
      this.#process.once('exit', (code, signal) => resolve(`it ended with ${signal ?? `status ${code}`}`));
    }).then((cause) => {
      this.#cause = cause;
      for (const { reject } of this.#waiting.splice(0)) reject(this.#failure());
    });
  }

  get isAlive(): boolean {
    return this.#cause === undefined && !this.#process.killed;
  }

  call<Name extends keyof Table & string>(
    operation: Name,
    ...parameters: Parameters<Table[Name]>
  ): Promise<Awaited<ReturnType<Table[Name]>>> {
    if (this.#cause !== undefined) return Promise.reject(this.#failure());
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve: resolve as (value: unknown) => void, reject });
      // If this fails, the child is ending, and that rejects the call.
      this.#process.send({ operation, parameters }, () => undefined);
    });
  }

  kill(): void {
    this.#process.kill();
  }

  async close(): Promise<void> {
    if (this.#process.connected) this.#process.disconnect();
    await within(EXIT_TIMEOUT, this.#ended);
    if (this.isAlive) this.kill();
    await this.#ended;
  }

  #settle(reply: Exclude<Reply, { changed: number }>): void {
    const waiting = this.#waiting.shift();
    if (!('error' in reply)) {
      waiting?.resolve(rebuildTrees(reply.value));
      return;
    }
    const { code, message, retry } = reply.error;
    waiting?.reject(
      code ? new PaneproofError(code, message, { retry }) : new Error(`paneproof's Windows driver failed: ${message}`),
    );
  }

  #failure(): ChildEnded {
    return new ChildEnded([this.#cause, this.#stderr.trim()].filter(Boolean).join('\n'));
  }
}
