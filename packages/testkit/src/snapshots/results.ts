import type { MatcherResult } from '../matchers/assert.js';
import type { SnapshotTest } from './snapshot-test.js';

/** One call of a snapshot matcher. */
export interface MatcherRun {
  test: SnapshotTest;
  /** The test's own, with the error made to point at this call. */
  failSoftly(error: Error): void;
}

/** A result with the fields that Playwright's own snapshot matchers add. */
export interface SnapshotResult extends MatcherResult {
  /** Source text for the matcher's first argument, with `{indent}` for the indentation of its line. */
  suggestedRebaseline?: string;
  shouldNotRetryTest?: boolean;
}

export const PASSED: SnapshotResult = { pass: true, message: () => '' };

/** A retry would pass on the baseline just written, and the run with it. */
export const WROTE_BASELINE: SnapshotResult = { ...PASSED, shouldNotRetryTest: true };
