import type { ConfigSource, FullConfig } from '../config/types.js';
import type { WorkerEvent } from '../protocol.js';
import { hasColor } from '../reporters/terminal.js';
import { type WorkerIndexes, WorkerProcess } from './worker-process.js';

const FIRST: WorkerIndexes = { workerIndex: 0, parallelIndex: 0 };

/** A worker that has been asked to load the config. */
export interface StartingWorker {
  worker: WorkerProcess;
  ready: Promise<FullConfig>;
}

/** All worker processes of a run. */
export class WorkerPool {
  /** Hears the workers that are running no test. */
  readonly onEvent: (event: WorkerEvent) => void;
  readonly #source: ConfigSource;
  readonly #living = new Set<WorkerProcess>();
  /** A worker's output is a pipe, so it would not know that its messages may have colours. */
  #env: NodeJS.ProcessEnv = hasColor() ? { ...process.env, FORCE_COLOR: '1' } : process.env;
  #isConfigured = false;

  constructor(source: ConfigSource, onEvent: (event: WorkerEvent) => void) {
    this.#source = source;
    this.onEvent = onEvent;
  }

  start(indexes = FIRST): StartingWorker {
    const worker = new WorkerProcess(indexes, this.#env, this.onEvent);
    this.#living.add(worker);
    void worker.exited.then(() => this.#living.delete(worker));
    const ready = worker.request('configure', this.#source).then(({ config, env }) => {
      // So that `process.env.NAME ??= …` in a config gives all workers one value.
      if (!this.#isConfigured) this.#env = env;
      this.#isConfigured = true;
      return config;
    });
    // One that was started ahead of need may never be asked.
    ready.catch(() => {});
    return { worker, ready };
  }

  /** Runs the global setup in this worker. Stopping the worker runs the teardown. */
  async setUp(worker: WorkerProcess): Promise<void> {
    this.#env = (await worker.request('setUp', undefined)).env;
  }

  interrupt(): void {
    for (const worker of this.#living) worker.interrupt();
  }

  /** For a run that must end although a teardown hangs. */
  limitStop(): void {
    for (const worker of this.#living) worker.limitStop();
  }

  kill(): void {
    for (const worker of this.#living) worker.kill();
  }

  /** The oldest stops last, since it holds the global setup. */
  async stop(): Promise<void> {
    for (const worker of [...this.#living].reverse()) await worker.stop();
  }
}
