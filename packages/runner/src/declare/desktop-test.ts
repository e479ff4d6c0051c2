import {
  type DesktopFixtures,
  type RunningTest,
  SHARED_FIXTURES,
  UNTIMED,
  type WorkerDesktop,
  withRunnerDefaults,
} from '@paneproof/testkit';
import type { TestOptions } from '../config/types.js';
import { currentAttempt } from '../worker/current.js';
import { recordDesktopStep } from '../worker/steps.js';
import { tracedTestOf } from '../worker/traced-test.js';
import { createTest } from './test-type.js';
import type { TestType } from './types.js';

/** Declares a test, which may ask for the fixtures `app` and `desktop`. */
export const test: TestType<DesktopFixtures & TestOptions, object> = createTest([]).extend<
  DesktopFixtures & TestOptions & { _expectedApp: TestOptions['appOptions'] },
  { _workerDesktop: WorkerDesktop }
>({
  headless: [true, { option: true }],
  actionTimeout: [0, { option: true }],
  desktop: [
    async ({ _workerDesktop, desktopOptions, desktopTrace, headless, actionTimeout }, use, testInfo) => {
      const attempt = currentAttempt('desktop');
      const running: RunningTest = {
        ...attempt.snapshots,
        ...tracedTestOf(attempt),
        file: testInfo.file,
        options: { desktopOptions: withRunnerDefaults(desktopOptions, headless, actionTimeout), desktopTrace },
        onStep: (step) => recordDesktopStep(attempt, step),
        fail: (error) => attempt.fail(error),
        liftTimeout: () => testInfo.setTimeout(0),
        hasFailed: () => attempt.isUnexpected && attempt.status !== 'interrupted',
      };
      await _workerDesktop.lend(running, use);
    },
    UNTIMED,
  ],

  ...SHARED_FIXTURES,
});
