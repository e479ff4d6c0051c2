import type { SnapshotTest } from '@paneproof/testkit';
import type { ModifierKind } from '../declare/tree.js';
import type { TestInfo, WorkerInfo } from '../declare/types.js';
import type { TestOrder } from '../protocol.js';
import type { Annotation, Attachment, DeclaredTest, StepRecord, TestError, TestStatus } from '../results.js';
import { send } from './channel.js';
import { type Budget, Clock, now, Overdue } from './clock.js';
import { describeError } from './errors.js';
import { snapshotTestOf, testInfoOf } from './test-info.js';

const SLOW_FACTOR = 3;

/** Unwinds a test that is skipped or cut short. It is no failure of its own. */
export class Skip extends Error {}

/** One run of one test: how it has gone so far. */
export class Attempt {
  readonly test: DeclaredTest;
  readonly order: TestOrder;
  readonly worker: WorkerInfo;
  readonly clock = new Clock();
  /** Shared by the test's fixtures, its `beforeEach` hooks and its body. */
  readonly budget: Budget;
  readonly startTime = Date.now();
  readonly errors: TestError[] = [];
  readonly annotations: Annotation[];
  readonly attachments: Attachment[] = [];
  readonly steps: StepRecord[] = [];
  /** Each says what an assertion that is still trying saw last, in case the test times out first. */
  readonly explanations = new Set<() => string | undefined>();
  readonly info: TestInfo;
  readonly snapshots: SnapshotTest;
  status: TestStatus = 'passed';
  expectedStatus: TestStatus;
  /** Whether a retry would prove nothing. */
  final = false;
  /** `stopping` lasts from a reason to cut the test short until its clean-up begins. */
  phase: 'running' | 'stopping' | 'cleaning up' | 'over' = 'running';

  readonly #startedAt = now();
  readonly #recorded = new Set<unknown>();
  #isSlow = false;

  constructor(test: DeclaredTest, order: TestOrder, worker: WorkerInfo) {
    this.test = test;
    this.order = order;
    this.worker = worker;
    this.budget = { name: 'Test', timeout: test.timeout ?? worker.project.timeout, spent: 0 };
    this.annotations = [...test.annotations];
    this.expectedStatus = test.expectedStatus;
    this.info = testInfoOf(this);
    this.snapshots = snapshotTestOf(this);
    if (this.annotations.some(({ type }) => type === 'slow')) this.#slowDown();
  }

  get duration(): number {
    return Math.round(now() - this.#startedAt);
  }

  get isUnexpected(): boolean {
    return this.status !== this.expectedStatus && this.status !== 'skipped';
  }

  /** Records a failure, and lets the test go on. */
  fail(thrown: unknown): void {
    if (thrown instanceof Skip || this.#recorded.has(thrown)) return;
    this.#recorded.add(thrown);
    if (this.phase === 'over') {
      // After a test has failed or timed out, what it still throws follows from that failure, and is not reported.
      if (this.errors.length === 0) void send({ type: 'error', error: describeError(thrown), testId: this.order.id });
    } else if (this.status !== 'interrupted') {
      this.errors.push(thrown instanceof Overdue ? this.#explain(thrown.details) : describeError(thrown));
      if (this.status === 'passed' || this.status === 'skipped')
        this.status = thrown instanceof Overdue ? 'timedOut' : 'failed';
    }
  }

  /** Records an error that nothing caught, and cuts the test short: it may be waiting for the code that threw. */
  crash(thrown: unknown): void {
    this.fail(thrown);
    this.#stop();
  }

  interrupt(): void {
    if (this.phase === 'running' && this.status === 'passed') this.status = 'interrupted';
    this.#stop();
  }

  modify(kind: ModifierKind, description: string | undefined): void {
    this.annotations.push({ type: kind, description });
    if (kind === 'slow') this.#slowDown();
    else if (kind === 'fail') this.expectedStatus = 'failed';
    else {
      this.expectedStatus = 'skipped';
      if (this.status === 'passed') this.status = 'skipped';
      throw new Skip(`The test is skipped${description ? `: ${description}` : ''}`);
    }
  }

  #slowDown(): void {
    if (this.#isSlow) return;
    this.#isSlow = true;
    this.budget.timeout *= SLOW_FACTOR;
    if (this.clock.budget === this.budget) this.clock.setTimeout(this.budget.timeout);
  }

  #stop(): void {
    if (this.phase !== 'running') return;
    this.phase = 'stopping';
    this.clock.abort(new Skip('The test was cut short'));
  }

  /** A timeout points at what the test was waiting for, where that is known. */
  #explain(error: TestError): TestError {
    const innermost = (steps: StepRecord[]): StepRecord | undefined => {
      const step = steps.findLast(({ duration }) => duration < 0);
      return step && (innermost(step.steps) ?? step);
    };
    if (this.status === 'timedOut') return error;
    const step = innermost(this.steps);
    const notes = [step && `Unfinished step: ${step.title}`, ...[...this.explanations].map((explain) => explain())];
    return {
      message: [error.message, ...notes].filter(Boolean).join('\n'),
      location: step?.location ?? error.location,
    };
  }
}
