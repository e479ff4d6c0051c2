import { contentMatchers } from './matchers/content.js';
import { stateMatchers } from './matchers/states.js';
import type { SnapshotTest } from './snapshots/snapshot-test.js';

export * from './life-cycle.js';
export * from './snapshots/snapshot-test.js';

/**
 * The retrying matchers, in the form that `expect.extend` takes. `currentTest` is called as a snapshot matcher starts,
 * and throws if no test is running.
 */
export function matchersFor(_currentTest: () => SnapshotTest) {
  return { ...stateMatchers, ...contentMatchers };
}

export type DesktopMatchers = ReturnType<typeof matchersFor>;
