import { type DesktopFixtures, type RunningTest, WorkerDesktop } from '@paneproof/testkit';
import type { TestOptions } from '../config/types.js';
import { currentAttempt } from '../worker/current.js';
import { recordDesktopStep } from '../worker/steps.js';
import { tracedTestOf } from '../worker/traced-test.js';
import { createTest } from './test-type.js';
import type { TestType } from './types.js';

/** Launching and waiting for a turn have deadlines of their own, and do not spend the test's. */
const UNTIMED = { timeout: 0 };

/** Declares a test, which may ask for the fixtures `app` and `desktop`. */
export const test: TestType<DesktopFixtures & TestOptions, object> = createTest([]).extend<
  DesktopFixtures & TestOptions & { _expectedApp: TestOptions['appOptions'] },
  { _workerDesktop: WorkerDesktop }
>({
  appOptions: [{}, { option: true }],
  desktopOptions: [{}, { option: true }],
  desktopTrace: ['retain-on-failure', { option: true }],
  headless: [true, { option: true }],
  actionTimeout: [0, { option: true }],

  _workerDesktop: [
    // biome-ignore lint/correctness/noEmptyPattern: a fixture's needs are read from this pattern
    async ({}, use) => {
      const worker = new WorkerDesktop();
      await use(worker);
      await worker.close();
    },
    { scope: 'worker', ...UNTIMED },
  ],

  desktop: [
    async ({ _workerDesktop, desktopOptions, desktopTrace, headless, actionTimeout }, use, testInfo) => {
      const attempt = currentAttempt('desktop');
      const defaults = { ...(headless ? {} : { headless }), ...(actionTimeout ? { timeout: actionTimeout } : {}) };
      const running: RunningTest = {
        ...attempt.snapshots,
        ...tracedTestOf(attempt),
        file: testInfo.file,
        options: { desktopOptions: { ...defaults, ...desktopOptions }, desktopTrace },
        onStep: (step) => recordDesktopStep(attempt, step),
        fail: (error) => attempt.fail(error),
        liftTimeout: () => testInfo.setTimeout(0),
        hasFailed: () => attempt.isUnexpected && attempt.status !== 'interrupted',
      };
      await _workerDesktop.lend(running, use);
    },
    UNTIMED,
  ],

  // It comes before `desktop`, which cannot ask for `appOptions` itself: a user's may be made from the desktop.
  _expectedApp: [
    ({ _workerDesktop, appOptions }, use) => _workerDesktop.expectApp(appOptions, () => use(appOptions)),
    UNTIMED,
  ],

  app: [
    async ({ _expectedApp, _workerDesktop, desktop }, use) => use(await _workerDesktop.appFor(desktop, _expectedApp)),
    UNTIMED,
  ],
});
