import { typedTexts } from '@paneproof/model';
import { accessibilityMatchers } from './matchers/accessible.js';
import type { Matcher } from './matchers/assert.js';
import { contentMatchers } from './matchers/content.js';
import { snapshotMatchers } from './matchers/snapshots.js';
import { stateMatchers } from './matchers/states.js';
import type { SnapshotTest } from './snapshots/snapshot-test.js';

export { withoutStops } from './debugging.js';
export * from './fixtures.js';
export * from './life-cycle.js';
export * from './snapshots/snapshot-test.js';
export { TRACE_NAME, type TracedTest } from './test-record.js';

/**
 * The retrying matchers, in the form that `expect.extend` takes. `currentTest` is called as a snapshot matcher starts,
 * and throws if no test is running.
 */
export function matchersFor(currentTest: () => SnapshotTest) {
  return redacting({
    ...stateMatchers,
    ...contentMatchers,
    ...snapshotMatchers(currentTest),
    ...accessibilityMatchers(currentTest),
  });
}

/** The same matchers, with passwords and secrets masked in their messages. */
function redacting<Matchers extends Record<string, Matcher<never[], never>>>(matchers: Matchers): Matchers {
  const wrap = (matcher: Matcher<never[], never>): typeof matcher =>
    async function (...args) {
      const result = await matcher.apply(this, args);
      return { ...result, message: () => typedTexts.redact(result.message()) };
    };
  return Object.fromEntries(Object.entries(matchers).map(([name, matcher]) => [name, wrap(matcher)])) as Matchers;
}

export type DesktopMatchers = ReturnType<typeof matchersFor>;
