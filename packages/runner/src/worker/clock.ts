import type { Location } from '@paneproof/engine';
import { LONGEST_TIMER } from '../protocol.js';
import type { TestError } from '../results.js';
import { send } from './channel.js';

/** Time that several tasks may share, as a test's fixtures, `beforeEach` hooks and body do. */
export interface Budget {
  /** Starts the sentence "… timeout of 30000ms exceeded". */
  name: string;
  /** In milliseconds; 0 is no limit. */
  timeout: number;
  spent: number;
}

export interface Task<T> {
  /** Ends the sentence "… exceeded while". */
  doing?: string;
  location?: Location;
  body(): T | Promise<T>;
}

export class Overdue extends Error {
  readonly details: TestError;

  constructor(details: TestError) {
    super(details.message);
    this.details = details;
  }
}

interface Running {
  task: Task<unknown>;
  budget: Budget;
  startedAt: number;
  abort(reason: unknown): void;
  timer?: NodeJS.Timeout;
}

/** Tests may fake the global ones. */
const { setTimeout, clearTimeout } = globalThis;
export const now = performance.now.bind(performance);

/** Runs one task at a time, and gives up on one that overruns its budget. */
export class Clock {
  #running: Running | undefined;

  /** That of the running task. */
  get budget(): Budget | undefined {
    return this.#running?.budget;
  }

  async run<T>(task: Task<T>, budget: Budget): Promise<T> {
    const running: Running = { task, budget, startedAt: now(), abort: () => {} };
    this.#running = running;
    try {
      const result = await new Promise<T>((resolve, reject) => {
        running.abort = reject;
        // The parent must know the deadline before the task can block this process.
        this.#arm(running)
          .then(async () => (this.#running === running ? resolve(await task.body()) : undefined))
          .catch(reject);
      });
      // A task that blocked the event loop has kept the timer from firing.
      if (remaining(running) < 0) throw new Overdue(overdueError(running));
      return result;
    } finally {
      clearTimeout(running.timer);
      budget.spent += now() - running.startedAt;
      this.#running = undefined;
    }
  }

  setTimeout(timeout: number): void {
    if (!this.#running) return;
    this.#running.budget.timeout = timeout;
    void this.#arm(this.#running);
  }

  /** Stops waiting for the running task, which nothing can stop itself. */
  abort(reason: unknown): void {
    this.#running?.abort(reason);
  }

  #arm(running: Running): Promise<void> {
    clearTimeout(running.timer);
    const after = Math.max(0, remaining(running));
    if (after > LONGEST_TIMER) return send({ type: 'deadline' });
    const error = overdueError(running);
    running.timer = setTimeout(() => running.abort(new Overdue(error)), after);
    return send({ type: 'deadline', overdue: { after, error } });
  }
}

function remaining({ budget, startedAt }: Running): number {
  return (budget.timeout || Number.POSITIVE_INFINITY) - budget.spent - (now() - startedAt);
}

function overdueError({ budget, task: { doing, location } }: Running): TestError {
  return {
    message: `${budget.name} timeout of ${budget.timeout}ms exceeded${doing ? ` while ${doing}` : ''}.`,
    location,
  };
}
