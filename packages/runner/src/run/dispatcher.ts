/** Hands jobs to workers, and decides what follows a failure. */
import type { TestReply, WorkerEvent } from '../protocol.js';
import type { Reporter } from '../reporters/reporter.js';
import type { TestResult } from '../results.js';
import { workerKeyOf } from './jobs.js';
import { isUnexpected, type Run, type TestCase, withOutcome } from './outcome.js';
import type { StartingWorker, WorkerPool } from './worker-pool.js';
import { WorkerFailure } from './worker-process.js';

/** A place for one worker at a time. A worker without a `key` has run no test yet. */
interface Slot {
  parallelIndex: number;
  occupant?: StartingWorker;
  key?: string;
}

export interface Dispatch {
  run: Run;
  pool: WorkerPool;
  reporter: Reporter;
  /** The name of the run's journal in each output folder. */
  journal: string;
  /** Aborted when no more tests are to start. */
  halted: AbortSignal;
  onTooManyFailures(): void;
}

export class Dispatcher {
  readonly #context: Dispatch;
  #workersStarted = 0;

  constructor(context: Dispatch) {
    this.#context = context;
  }

  /** `first` is a worker that is already under way. */
  async run(jobs: TestCase[][], workers: number, first: StartingWorker | undefined): Promise<void> {
    const queue = [...jobs];
    this.#workersStarted = first ? 1 : 0;
    const work = async (parallelIndex: number): Promise<void> => {
      const slot: Slot = { parallelIndex, occupant: parallelIndex === 0 ? first : undefined };
      for (let job = queue.shift(); job && !this.#context.halted.aborted; job = queue.shift())
        await this.#runJob(slot, job);
      await this.#vacate(slot);
    };
    await Promise.all(Array.from({ length: workers }, (_, index) => work(index)));
  }

  async #runJob(slot: Slot, job: TestCase[]): Promise<void> {
    let waiting = [...job];
    for (let test = waiting.shift(); test && !this.#context.halted.aborted; test = waiting.shift()) {
      if (test.expectedStatus === 'skipped') {
        this.#record(test, blankResult(test));
        continue;
      }
      const next = waiting.find(({ expectedStatus }) => expectedStatus !== 'skipped');
      const { result, brokenGroup } = await this.#runTest(slot, test, next);
      this.#record(test, result);
      if (!isUnexpected(result)) continue;
      waiting = this.#afterFailure(test, brokenGroup, job, waiting);
      // A failure may have left anything behind.
      await this.#vacate(slot);
    }
  }

  /** Skips the tests that depend on the failed one, and returns those that are still to run, retries first. */
  #afterFailure(failed: TestCase, brokenGroup: number | undefined, job: TestCase[], waiting: TestCase[]): TestCase[] {
    const isIn = (test: TestCase, group: number | undefined): boolean => test.path.some(({ key }) => key === group);
    const dependants = waiting.filter((test) => isIn(test, failed.serialGroup) || isIn(test, brokenGroup));
    for (const test of dependants) this.#record(test, blankResult(test));
    const rest = waiting.filter((test) => !dependants.includes(test));
    if (!isDueRetry(failed)) {
      const { run, onTooManyFailures } = this.#context;
      const { maxFailures } = run.config;
      const failures = withOutcome(run.tests, 'unexpected').filter((test) => !isDueRetry(test));
      if (maxFailures > 0 && failures.length >= maxFailures) onTooManyFailures();
      return rest;
    }
    return [
      ...job.filter((test) => test === failed || isIn(test, failed.serialGroup) || dependants.includes(test)),
      ...rest,
    ];
  }

  async #runTest(slot: Slot, test: TestCase, next: TestCase | undefined) {
    const { run, pool, reporter, journal, halted } = this.#context;
    const { worker, ready } = await this.#workerFor(slot, test);
    const result: TestResult = { ...blankResult(test), ...worker.indexes };
    if (halted.aborted) return { result };
    reporter.list?.onTestBegin(test);
    worker.onEvent = (event: WorkerEvent) => {
      if (event.type === 'step') return reporter.list?.onStep(test, event.title);
      if (event.type === 'trace') result.attachments = [event.attachment];
      if (event.type === 'output') result[event.stream] += event.text;
      pool.onEvent(event);
    };
    let reply: Partial<TestReply>;
    try {
      await ready;
      const { id, file, titles, repeatEachIndex } = test;
      const projectIndex = run.config.projects.indexOf(test.project);
      const stayIn = next?.path.map(({ key }) => key) ?? [];
      reply = await worker.request('run', {
        id,
        file,
        titles,
        projectIndex,
        repeatEachIndex,
        retry: result.retry,
        journal,
        stayIn,
      });
    } catch (failure) {
      if (!(failure instanceof WorkerFailure)) throw failure;
      const duration = Date.now() - result.startTime;
      // A worker's death is not the failure that `test.fail` expects.
      const death = { status: failure.timedOut ? 'timedOut' : 'failed', expectedStatus: 'passed' } as const;
      reply = halted.aborted ? { status: 'interrupted', duration } : { ...death, duration, errors: [failure.details] };
    }
    worker.onEvent = pool.onEvent;
    const { brokenGroup, ...facts } = reply;
    return { result: { ...result, ...facts }, brokenGroup };
  }

  async #workerFor(slot: Slot, test: TestCase): Promise<StartingWorker> {
    const key = workerKeyOf(test);
    if ((slot.key ?? key) !== key || !slot.occupant?.worker.isAlive) await this.#vacate(slot);
    slot.key = key;
    slot.occupant ??= this.#context.pool.start({
      workerIndex: this.#workersStarted++,
      parallelIndex: slot.parallelIndex,
    });
    return slot.occupant;
  }

  async #vacate(slot: Slot): Promise<void> {
    await slot.occupant?.worker.stop();
    slot.occupant = undefined;
    slot.key = undefined;
  }

  #record(test: TestCase, result: TestResult): void {
    test.results.push(result);
    this.#context.reporter.list?.onTestEnd(test, result);
  }
}

function isDueRetry({ results, retries, project }: TestCase): boolean {
  return results.length <= (retries ?? project.retries) && !results.at(-1)?.final;
}

/** The result of a test that has not run. */
function blankResult({ results, expectedStatus, annotations }: TestCase): TestResult {
  return {
    status: 'skipped',
    expectedStatus,
    retry: results.length,
    workerIndex: -1,
    parallelIndex: -1,
    startTime: Date.now(),
    duration: 0,
    errors: [],
    annotations,
    attachments: [],
    steps: [],
    stdout: '',
    stderr: '',
  };
}
