import { loadPlatform, openDesktop } from '@paneproof/api';
import {
  type App,
  borrowDesktop,
  checkArgument,
  checkDesktopOptions,
  contextOf,
  crashesOn,
  type Desktop,
  type DesktopOptions,
  driverOptionsOf,
  onStep,
  Rule,
  type StepListener,
} from '@paneproof/engine';
import { isDebugging } from '@paneproof/inspector';
import { hasCode, ignoreError } from '@paneproof/model';
import { debugTest } from './debugging.js';
import type { AppOptions } from './kept-app.js';
import { AppSupply, launchAnew } from './reuse.js';
import type { SnapshotTest } from './snapshots/snapshot-test.js';
import { TestRecord, type TracedTest } from './test-record.js';
import { takeTurn } from './turn.js';
import { saveUserClipboard } from './user-clipboard.js';

const TRACE_MODES = ['off', 'on', 'retain-on-failure'] as const;

/** What `test.use` and a project's `use` take. */
export interface DesktopTestOptions {
  /** How the `app` fixture starts its app. */
  appOptions: AppOptions;
  /** How the `desktop` fixture's desktop is opened. */
  desktopOptions: DesktopOptions;
  /** When a test's trace is kept, with a last screenshot, tree and output of its app. Defaults to `'retain-on-failure'`. */
  desktopTrace: (typeof TRACE_MODES)[number];
}

/** What a test can ask for. */
export interface DesktopFixtures {
  /** The app that `appOptions` names, freshly launched in an empty home folder, or with `reuse` restored to that. */
  app: App;
  /** The worker's desktop. What a test launches on it is closed when the test ends. */
  desktop: Desktop;
}

/** What a runner tells about the test that is running. */
export interface RunningTest extends SnapshotTest, TracedTest {
  file: string;
  options: Pick<DesktopTestOptions, 'desktopOptions' | 'desktopTrace'>;
  onStep: StepListener;
  hasFailed(): boolean;
  fail(error: Error): void;
  /** Turns off the timeout of the test or hook that is running. */
  liftTimeout(): void;
}

/** One worker's desktop. It is opened when a test first needs it, and again when a test needs another kind. */
export class WorkerDesktop {
  #open: { desktop: Desktop; kind: string } | undefined;
  #loan: { test: RunningTest; screen: Desktop; desktop: Desktop } | undefined;
  readonly #apps = new AppSupply();

  /** Gives `body` a desktop with no apps but a reused one, a fresh home folder and clipboard, and clears up after it. */
  async lend(test: RunningTest, body: (desktop: Desktop) => Promise<void>): Promise<void> {
    const { desktopOptions, desktopTrace } = test.options;
    checkDesktopOptions(desktopOptions);
    checkArgument('desktopTrace', desktopTrace, Rule.oneOf(TRACE_MODES));
    const endTurn = (await loadPlatform()).isShared(driverOptionsOf(desktopOptions)) ? await takeTurn() : undefined;
    let restoreClipboard: (() => Promise<void>) | undefined;
    try {
      restoreClipboard = await saveUserClipboard(() => this.#desktopFor(desktopOptions));
      // Restoring waits until now, since on a shared desktop other workers have had the focus and the clipboard.
      await this.#apps.prepare(test).catch(() => this.#discard());
      const screen = await this.#desktopFor(desktopOptions);
      const settings = isDebugging() ? { ...desktopOptions, timeout: 0 } : desktopOptions;
      const desktop = borrowDesktop(screen, settings, { keepsHome: () => this.#apps.isKeeping });
      this.#loan = { test, screen, desktop };
      const stopListening = onStep(desktop, (step) => {
        this.#apps.watch(step);
        test.onStep(step);
      });
      const record = desktopTrace === 'off' ? undefined : new TestRecord(desktop, test);
      try {
        await record?.start({ defersSnapshots: desktopTrace === 'retain-on-failure' });
        const endDebugging = isDebugging() ? await debugTest(desktop, test) : undefined;
        await body(desktop).finally(endDebugging);
      } finally {
        stopListening();
        // A desktop that cannot be put back, as when its display has died, is not lent again.
        await this.#takeBack(test, desktop, record).catch(() => this.#discard());
        for (const crash of this.#apps.takeCrashes()) test.fail(crash);
      }
    } finally {
      // The user's desktop itself may be gone.
      await restoreClipboard?.().catch(ignoreError('restoring the clipboard'));
      endTurn?.();
    }
  }

  /** Says, for as long as `body` runs, which app the test will ask for, so that `lend` can keep or close the last one. */
  async expectApp(options: AppOptions, body: () => Promise<void>): Promise<void> {
    this.#apps.expected = options;
    try {
      await body();
    } finally {
      this.#apps.expected = undefined;
    }
  }

  /** The app for a test. Only on the desktop that was lent can it be reused, and a user's fixture may give another. */
  appFor(desktop: Desktop, options: AppOptions): Promise<App> {
    const loan = this.#loan;
    return loan?.desktop === desktop
      ? this.#apps.supply(loan.test, loan.screen, desktop, options)
      : launchAnew(desktop, options);
  }

  /** Throws if an app that was kept between tests crashes on quitting. */
  async close(): Promise<void> {
    await this.#discard();
    const [crash] = this.#apps.takeCrashes();
    if (crash) throw crash;
  }

  async #discard(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    // The desktop ends whatever this leaves.
    await this.#apps.close().catch(ignoreError('closing the apps'));
    await open?.desktop.close();
  }

  async #takeBack(test: RunningTest, desktop: Desktop, record: TestRecord | undefined): Promise<void> {
    const keepsRecord = (): boolean => test.options.desktopTrace === 'on' || test.hasFailed();
    // A test that has failed on a crash need not hear of it twice. One that caught the error must.
    const crash = await crashesOn(desktop, { unreported: test.outcome().errors.length > 0 });
    if (crash) test.fail(crash);
    if (keepsRecord()) await record?.lookAtApps();
    else record?.pause();
    const isKept = this.#apps.takeBack(test);
    this.#loan = undefined;
    try {
      await desktop.close();
    } catch (error) {
      if (!hasCode(error, 'APP_EXITED')) throw error;
      test.fail(error);
    } finally {
      if (keepsRecord()) await record?.keep();
      else record?.discard();
    }
    if (!isKept) await this.#apps.close();
  }

  async #desktopFor(options: DesktopOptions): Promise<Desktop> {
    const kind = JSON.stringify(driverOptionsOf(options));
    if (this.#open?.kind !== kind || contextOf(this.#open.desktop).connection.lost.aborted) await this.#discard();
    this.#open ??= { desktop: await openDesktop(options), kind };
    return this.#open.desktop;
  }
}
