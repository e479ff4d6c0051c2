import { type App, fromCallSite, type Locator, pointAt } from '@paneproof/engine';
import { type AriaFileOptions, assertAriaSnapshot } from '../snapshots/aria.js';
import type { MatcherRun } from '../snapshots/results.js';
import { assertScreenshot } from '../snapshots/screenshot.js';
import type { ScreenshotMatcherOptions, ScreenshotName } from '../snapshots/screenshot-options.js';
import type { SnapshotTest } from '../snapshots/snapshot-test.js';
import type { MatcherContext, MatcherOptions, MatcherResult } from './assert.js';

export function snapshotMatchers(currentTest: () => SnapshotTest) {
  return {
    /**
     * Waits until the app, window or element is at rest and looks like its baseline, a PNG beside the test. The caret and
     * pointer are kept out. A missing baseline is written, and fails the test.
     */
    toHaveScreenshot(
      this: MatcherContext,
      subject: Locator | App,
      nameOrOptions?: ScreenshotName | ScreenshotMatcherOptions,
      options?: ScreenshotMatcherOptions,
    ): Promise<MatcherResult> {
      return fromHere(currentTest(), (run) => assertScreenshot(this, run, subject, nameOrOptions, options));
    },

    /**
     * Waits until the tree fits a snapshot in the form that `ariaSnapshot()` gives, inline or in a file beside the test.
     * The snapshot may leave out elements, names and states, and may use regular expressions.
     */
    toMatchAriaSnapshot(
      this: MatcherContext,
      subject: Locator | App,
      expected?: string | AriaFileOptions,
      options?: MatcherOptions,
    ): Promise<MatcherResult> {
      return fromHere(currentTest(), (run) => assertAriaSnapshot(this, run, subject, expected, options));
    },
  };
}

/** Makes what is wrong with a baseline point at the user's line, as the errors of a step do. */
function fromHere(test: SnapshotTest, body: (run: MatcherRun) => Promise<MatcherResult>) {
  return fromCallSite((site) => body({ test, failSoftly: (error) => test.failSoftly(pointAt(error, site)) }));
}
