/** What the command's own process and its workers say to each other. Only workers run the user's code. */
import type { Password } from '@paneproof/model';
import type { ConfigSource, FullConfig } from './config/types.js';
import type { Attachment, DeclaredTest, TestError, TestResult } from './results.js';

export interface TestOrder {
  id: string;
  file: string;
  titles: string[];
  projectIndex: number;
  repeatEachIndex: number;
  retry: number;
  /** The name of the run's journal in the output folder. */
  journal: string;
  /** The keys of the groups that the worker's next test is in too. Their `afterAll` hooks are not due yet. */
  stayIn: number[];
}

export interface TestReply extends Omit<TestResult, 'stdout' | 'stderr' | 'retry' | 'workerIndex' | 'parallelIndex'> {
  /** The key of the group whose `beforeAll` hook failed. */
  brokenGroup?: number;
}

/** A worker takes one request at a time. Workers that start later inherit an `env` that it replies with. */
export interface Requests {
  configure(source: ConfigSource): Promise<{ config: FullConfig; env: NodeJS.ProcessEnv }>;
  setUp(nothing: undefined): Promise<{ env: NodeJS.ProcessEnv }>;
  collect(file: string): Promise<DeclaredTest[]>;
  run(order: TestOrder): Promise<TestReply>;
  stop(nothing: undefined): Promise<void>;
}

export type ToWorker = { type: 'request'; name: keyof Requests; argument: unknown } | { type: 'interrupt' };

export type WorkerEvent =
  | { type: 'output'; stream: 'stdout' | 'stderr'; text: string }
  | { type: 'step'; title: string }
  /** The running test's trace, which is of most use if the worker does not live to reply. */
  | { type: 'trace'; attachment: Attachment }
  /** About to be typed into a password field, so no report may hold it. */
  | { type: 'password'; password: Password }
  /** An error outside any running test. With a `testId` it comes from work that this test left behind. */
  | { type: 'error'; error: TestError; testId?: string };

export type FromWorker =
  | WorkerEvent
  /** The answer to `interrupt`, which a worker that spins does not give. */
  | { type: 'interrupted' }
  | { type: 'reply'; value: unknown }
  /** A worker is `spoiled` if a file that it gave up on is still loading, and so would declare tests into the next. */
  | { type: 'refusal'; error: TestError; spoiled: boolean }
  /** A worker that spins cannot time itself out, so it says beforehand when it is overdue, and what that would mean. */
  | { type: 'deadline'; overdue?: { after: number; error: TestError } };

/** How long a worker has to answer an interrupt, or to clean up once its parent has died. */
export const SHUTDOWN_TIMEOUT = 3000;
/** What interrupts a run. The last is Windows' Ctrl+Break. */
export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const;
/** Node's timers take no more. */
export const LONGEST_TIMER = 2 ** 31 - 1;
