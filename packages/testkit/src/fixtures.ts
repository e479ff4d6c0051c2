/** The fixtures that both runners declare in the same way. Each adds its own `desktop`. */
import type { App, Desktop, DesktopOptions } from '@paneproof/engine';
import type { AppOptions } from './kept-app.js';
import { type DesktopTestOptions, WorkerDesktop } from './life-cycle.js';

/** Launching and waiting for a turn have deadlines of their own, and do not spend the test's. */
export const UNTIMED = { timeout: 0 };

type Given = { _workerDesktop: WorkerDesktop; _expectedApp: AppOptions; appOptions: AppOptions; desktop: Desktop };
type Use<T> = (value: T) => Promise<void>;

const fixture = <T, const Options>(value: T, options: Options): [T, Options] => [value, options];

export const SHARED_FIXTURES = {
  appOptions: fixture({}, { option: true }),
  desktopOptions: fixture({}, { option: true }),
  desktopTrace: fixture('retain-on-failure' as DesktopTestOptions['desktopTrace'], { option: true }),
  _workerDesktop: fixture(
    // biome-ignore lint/correctness/noEmptyPattern: a fixture's needs are read from this pattern
    async ({}, use: Use<WorkerDesktop>) => {
      const worker = new WorkerDesktop();
      await use(worker);
      await worker.close();
    },
    { scope: 'worker', box: true, ...UNTIMED },
  ),
  // It comes before `desktop`, which cannot ask for `appOptions` itself: a user's may be made from the desktop.
  _expectedApp: fixture(
    ({ _workerDesktop, appOptions }: Given, use: Use<AppOptions>) =>
      _workerDesktop.expectApp(appOptions, () => use(appOptions)),
    { box: true, ...UNTIMED },
  ),
  app: fixture(
    async ({ _expectedApp, _workerDesktop, desktop }: Given, use: Use<App>) =>
      use(await _workerDesktop.appFor(desktop, _expectedApp)),
    UNTIMED,
  ),
};

/** `--headed` and `actionTimeout` mean for the desktop what they mean for a browser. */
export function withRunnerDefaults(options: DesktopOptions, headless: boolean, timeout: number): DesktopOptions {
  return { ...(headless ? {} : { headless }), ...(timeout ? { timeout } : {}), ...options };
}
