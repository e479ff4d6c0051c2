import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import {
  type FromWorker,
  LONGEST_TIMER,
  type Requests,
  SHUTDOWN_TIMEOUT,
  type ToWorker,
  type WorkerEvent,
} from '../protocol.js';
import type { TestError } from '../results.js';

const ENTRY = fileURLToPath(new URL('../worker/main.js', import.meta.url));
/** Past its deadline, a worker has this long to notice by itself and to start cleaning up. */
const GRACE = 2000;
/** Holds until the worker names a deadline of its own. */
const UNANSWERED = { after: 60_000, error: { message: 'The worker stopped answering.' } };
/** For its teardown, once the run is out of time or has been told to end. */
const STOP_LIMIT = 10_000;
const BLOCKED = 'Its worker was blocked, as by a loop that never waits, and had to be killed.';

/** A request that the worker refused, or did not live to answer. */
export class WorkerFailure extends Error {
  readonly details: TestError;
  readonly timedOut: boolean;

  constructor(details: TestError, timedOut = false) {
    super(details.message);
    this.details = details;
    this.timedOut = timedOut;
  }
}

export interface WorkerIndexes {
  workerIndex: number;
  parallelIndex: number;
}

/** The parent's end of a worker. */
export class WorkerProcess {
  readonly indexes: WorkerIndexes;
  /** Whoever is using the worker listens here. */
  onEvent: (event: WorkerEvent) => void;
  /** Never rejects. */
  readonly exited: Promise<void>;

  readonly #child: ChildProcess;
  #pending: { resolve(value: unknown): void; reject(failure: WorkerFailure): void } | undefined;
  /** Why it has ended, or is about to. */
  #end: WorkerFailure | undefined;
  #latest: Promise<unknown> = Promise.resolve();
  #stopping: Promise<void> | undefined;
  #deadline: NodeJS.Timeout | undefined;
  #interruptTimer: NodeJS.Timeout | undefined;
  #isTearingDown = false;
  #hasStopLimit = false;
  #stopTimer: NodeJS.Timeout | undefined;

  constructor(indexes: WorkerIndexes, env: NodeJS.ProcessEnv, onEvent: (event: WorkerEvent) => void) {
    this.indexes = indexes;
    this.onEvent = onEvent;
    this.#child = fork(ENTRY, {
      env: { ...env, TEST_WORKER_INDEX: `${indexes.workerIndex}`, TEST_PARALLEL_INDEX: `${indexes.parallelIndex}` },
      serialization: 'advanced',
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.#child.on('message', (message: FromWorker) => this.#receive(message));
    // What arrives here was written by a test's own child process, or by Node as it crashed.
    for (const stream of ['stdout', 'stderr'] as const)
      this.#child[stream]?.setEncoding('utf8').on('data', (text) => this.onEvent({ type: 'output', stream, text }));
    this.exited = new Promise<string>((resolve) => {
      this.#child.on('error', (error) => this.#child.pid === undefined && resolve(error.message));
      this.#child.on('exit', (code, signal) => setImmediate(resolve, signal ? `signal ${signal}` : `status ${code}`));
    }).then((how) => this.#onExit(how));
  }

  get isAlive(): boolean {
    return this.#end === undefined;
  }

  /** Rejects with a `WorkerFailure`. */
  request<Name extends keyof Requests>(
    name: Name,
    argument: Parameters<Requests[Name]>[0],
  ): ReturnType<Requests[Name]> {
    this.#latest = new Promise<unknown>((resolve, reject) => {
      if (this.#end) return reject(this.#end);
      this.#pending = { resolve, reject };
      this.#watch(UNANSWERED);
      this.#send({ type: 'request', name, argument });
    });
    return this.#latest as ReturnType<Requests[Name]>;
  }

  /** Cuts short what it is doing, unless that is to stop. It still cleans up. */
  interrupt(): void {
    if (!this.#pending || this.#stopping) return;
    this.#send({ type: 'interrupt' });
    this.#interruptTimer ??= setTimeout(() => this.kill(), SHUTDOWN_TIMEOUT);
  }

  /** From now on, tearing down has a limit. */
  limitStop(): void {
    this.#hasStopLimit = true;
    if (this.#isTearingDown) this.#startStopTimer();
  }

  /** Lets it tear down and end. What goes wrong meanwhile comes as an event. */
  stop(): Promise<void> {
    const ask = async (): Promise<void> => {
      // One that was started ahead of need may still be loading the config.
      await this.#latest.catch(() => {});
      this.#isTearingDown = true;
      if (this.#hasStopLimit) this.#startStopTimer();
      if (this.isAlive)
        await this.request('stop', undefined).catch(({ details }: WorkerFailure) => {
          this.onEvent({ type: 'error', error: details });
          this.kill();
        });
      await this.exited;
    };
    this.#stopping ??= ask();
    return this.#stopping;
  }

  /** The desktop's own watchdog then ends the apps. */
  kill(reason = new WorkerFailure({ message: 'The worker was killed before it had cleaned up.' })): void {
    this.#end ??= reason;
    this.#child.kill('SIGKILL');
  }

  #startStopTimer(): void {
    const message = `The teardown was killed, since it had not ended ${STOP_LIMIT / 1000} s after the run was stopped.`;
    this.#stopTimer ??= setTimeout(() => this.kill(new WorkerFailure({ message })), STOP_LIMIT).unref();
  }

  #receive(message: FromWorker): void {
    if (message.type === 'deadline') this.#watch(message.overdue);
    else if (message.type === 'interrupted') clearTimeout(this.#interruptTimer);
    else if (message.type === 'reply') this.#takePending()?.resolve(message.value);
    else if (message.type !== 'refusal') this.onEvent(message);
    else if (message.spoiled) this.kill(new WorkerFailure(message.error));
    else this.#takePending()?.reject(new WorkerFailure(message.error));
  }

  #takePending() {
    const pending = this.#pending;
    this.#pending = undefined;
    clearTimeout(this.#deadline);
    return pending;
  }

  #watch(overdue: { after: number; error: TestError } | undefined): void {
    clearTimeout(this.#deadline);
    if (!overdue || !this.#pending) return;
    const { after, error } = overdue;
    const giveUp = (): void =>
      this.kill(new WorkerFailure({ ...error, message: `${error.message}\n${BLOCKED}` }, true));
    this.#deadline = setTimeout(giveUp, Math.min(after + GRACE, LONGEST_TIMER));
  }

  #onExit(how: string): void {
    const unexplained = !this.#end && !this.#stopping && !this.#pending;
    this.#end ??= new WorkerFailure({ message: `The worker process ended unexpectedly (${how}).` });
    if (unexplained) this.onEvent({ type: 'error', error: this.#end.details });
    this.#takePending()?.reject(this.#end);
    clearTimeout(this.#interruptTimer);
    clearTimeout(this.#stopTimer);
    // A process that a test left running may hold these open for ever.
    this.#child.stdout?.destroy();
    this.#child.stderr?.destroy();
  }

  #send(message: ToWorker): void {
    // A failure to send means that it has died, which `exit` reports.
    this.#child.send(message, () => {});
  }
}
