import type { Step } from '@paneproof/engine';
import { type DesktopFixtures, type DesktopTestOptions, WorkerDesktop } from '@paneproof/testkit';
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

/** Launching and waiting for a turn have deadlines of their own, and do not spend the test's. */
const UNTIMED = { timeout: 0 };

type DesktopTest = TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & DesktopFixtures & DesktopTestOptions,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>;

/** Playwright's `test`, with the fixtures `app` and `desktop`. */
export const test: DesktopTest = base.extend<
  DesktopFixtures & DesktopTestOptions & { _expectedApp: DesktopTestOptions['appOptions'] },
  { _workerDesktop: WorkerDesktop }
>({
  appOptions: [{}, { option: true }],
  desktopOptions: [{}, { option: true }],
  desktopTrace: ['retain-on-failure', { option: true }],

  _workerDesktop: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const worker = new WorkerDesktop();
      await use(worker);
      await worker.close();
    },
    { scope: 'worker', box: true, ...UNTIMED },
  ],

  desktop: [
    async ({ _workerDesktop, desktopOptions, desktopTrace, headless, actionTimeout }, use, testInfo) => {
      // `--headed` and `actionTimeout` mean for the desktop what they mean for a browser.
      const defaults = { ...(headless ? {} : { headless }), ...(actionTimeout ? { timeout: actionTimeout } : {}) };
      const running = {
        ...snapshotTestOf(testInfo),
        ...tracedTestOf(testInfo),
        file: testInfo.file,
        options: { desktopOptions: { ...defaults, ...desktopOptions }, desktopTrace },
        onStep: reportStep,
        fail: snapshotTestOf(testInfo).failSoftly,
        liftTimeout: () => testInfo.setTimeout(0),
        hasFailed: () => testInfo.status !== testInfo.expectedStatus && testInfo.status !== 'skipped',
      };
      await _workerDesktop.lend(running, use);
    },
    UNTIMED,
  ],

  // It comes before `desktop`, which cannot ask for `appOptions` itself: a user's may be made from the desktop.
  _expectedApp: [
    ({ _workerDesktop, appOptions }, use) => _workerDesktop.expectApp(appOptions, () => use(appOptions)),
    { box: true, ...UNTIMED },
  ],

  app: [
    async ({ _expectedApp, _workerDesktop, desktop }, use) => use(await _workerDesktop.appFor(desktop, _expectedApp)),
    UNTIMED,
  ],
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
