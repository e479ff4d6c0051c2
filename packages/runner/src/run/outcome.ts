/** A run as reporters see it. */
import type { FullConfig, FullProject } from '../config/types.js';
import type { DeclaredTest, TestError, TestResult } from '../results.js';

export type RunStatus = 'passed' | 'failed' | 'timedout' | 'interrupted';

/** A declared test in one project, and one of its repeats. */
export interface TestCase extends DeclaredTest {
  /** The same on every machine. */
  id: string;
  project: FullProject;
  repeatEachIndex: number;
  /** One for each try. */
  results: TestResult[];
}

/** An error outside any test. It names a `file` if that could not be loaded. */
export type RunError = TestError & { file?: string };

export interface Run {
  config: FullConfig;
  tests: TestCase[];
  errors: RunError[];
  status: RunStatus;
  /** Milliseconds since 1970. */
  startTime: number;
  duration: number;
}

export type Outcome = 'expected' | 'unexpected' | 'flaky' | 'skipped' | 'interrupted' | 'didNotRun';

export function isUnexpected({ status, expectedStatus }: TestResult): boolean {
  return status !== expectedStatus && status !== 'skipped' && status !== 'interrupted';
}

export function outcomeOf({ results }: TestCase): Outcome {
  const expected = results.filter(({ status, expectedStatus }) => status === expectedStatus);
  if (results.some(isUnexpected)) return expected.length > 0 ? 'flaky' : 'unexpected';
  if (expected.length > 0) return expected.some(({ status }) => status !== 'skipped') ? 'expected' : 'skipped';
  return results.some(({ status }) => status === 'interrupted') ? 'interrupted' : 'didNotRun';
}

export const withOutcome = (tests: TestCase[], ...outcomes: Outcome[]): TestCase[] =>
  tests.filter((test) => outcomes.includes(outcomeOf(test)));
