import type { Step } from '@paneproof/engine';
import {
  type DesktopFixtures,
  type DesktopTestOptions,
  SHARED_FIXTURES,
  UNTIMED,
  type WorkerDesktop,
  withRunnerDefaults,
} from '@paneproof/testkit';
import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestType,
} from '@playwright/test';
import { snapshotTestOf } from './snapshot-test.js';
import { tracedTestOf } from './traced-test.js';

type DesktopTest = TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & DesktopFixtures & DesktopTestOptions,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>;

/** Playwright's `test`, with the fixtures `app` and `desktop`. */
export const test: DesktopTest = base.extend<
  DesktopFixtures & DesktopTestOptions & { _expectedApp: DesktopTestOptions['appOptions'] },
  { _workerDesktop: WorkerDesktop }
>({
  desktop: [
    async ({ _workerDesktop, desktopOptions, desktopTrace, headless, actionTimeout }, use, testInfo) => {
      const running = {
        ...snapshotTestOf(testInfo),
        ...tracedTestOf(testInfo),
        file: testInfo.file,
        options: { desktopOptions: withRunnerDefaults(desktopOptions, headless, actionTimeout), desktopTrace },
        onStep: reportStep,
        fail: snapshotTestOf(testInfo).failSoftly,
        liftTimeout: () => testInfo.setTimeout(0),
        hasFailed: () => testInfo.status !== testInfo.expectedStatus && testInfo.status !== 'skipped',
      };
      await _workerDesktop.lend(running, use);
    },
    UNTIMED,
  ],

  ...SHARED_FIXTURES,
});

function reportStep({ kind, title, location, finished }: Step): void {
  // Playwright makes a step of each assertion itself.
  if (kind === 'assertion') return;
  const body = async (): Promise<void> => {
    const { error } = await finished;
    if (error) throw error;
  };
  // The caller gets the error from the call itself.
  base.step(title, body, { location }).catch(() => {});
}
