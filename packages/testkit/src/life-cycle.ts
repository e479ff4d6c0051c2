import { loadPlatform, openDesktop } from '@paneproof/api';
import {
  type App,
  borrowDesktop,
  checkArgument,
  checkDesktopOptions,
  type Desktop,
  type DesktopOptions,
  driverOptionsOf,
  type LaunchOptions,
  oneOf,
  onStep,
  type StepListener,
} from '@paneproof/engine';
import { PaneproofError } from '@paneproof/model';
import type { SnapshotTest } from './snapshots/snapshot-test.js';
import { TestRecord, type TracedTest } from './test-record.js';
import { takeTurn } from './turn.js';

const TRACE_MODES = ['off', 'on', 'retain-on-failure'] as const;

/** What `test.use` and a project's `use` take. */
export interface DesktopTestOptions {
  /** How the `app` fixture starts its app. */
  appOptions: LaunchOptions;
  /** How the `desktop` fixture's desktop is opened. */
  desktopOptions: DesktopOptions;
  /** When a test's trace is kept, with a last screenshot, tree and output of its app. Defaults to `'retain-on-failure'`. */
  desktopTrace: (typeof TRACE_MODES)[number];
}

/** What a test can ask for. */
export interface DesktopFixtures {
  /** The app that `appOptions` names, freshly launched in an empty home folder. */
  app: App;
  /** The worker's desktop. What a test launches on it is closed when the test ends. */
  desktop: Desktop;
}

/** What a runner tells about the test that is running. */
export interface RunningTest extends SnapshotTest, TracedTest {
  options: Pick<DesktopTestOptions, 'desktopOptions' | 'desktopTrace'>;
  onStep: StepListener;
  hasFailed(): boolean;
}

/** One worker's desktop. It is opened when a test first needs it, and again when a test needs another kind. */
export class WorkerDesktop {
  #open: { desktop: Desktop; kind: string } | undefined;

  /** Gives `body` a desktop with no apps, an empty home folder and an empty clipboard, and clears up after it. */
  async lend(test: RunningTest, body: (desktop: Desktop) => Promise<void>): Promise<void> {
    const { desktopOptions, desktopTrace } = test.options;
    checkDesktopOptions(desktopOptions);
    checkArgument('desktopTrace', desktopTrace, oneOf(TRACE_MODES));
    const endTurn = (await loadPlatform()).isShared(driverOptionsOf(desktopOptions)) ? await takeTurn() : undefined;
    try {
      const desktop = borrowDesktop(await this.#desktopFor(desktopOptions), desktopOptions);
      const stopListening = onStep(desktop, test.onStep);
      const record = desktopTrace === 'off' ? undefined : new TestRecord(desktop, test);
      try {
        await record?.start();
        await body(desktop);
      } finally {
        stopListening();
        if (desktopTrace === 'on' || test.hasFailed()) await record?.keep();
        else record?.discard();
        // A desktop that cannot be put back, as when its display has died, is not lent again.
        await desktop.close().catch(() => this.close());
      }
    } finally {
      endTurn?.();
    }
  }

  async close(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    await open?.desktop.close();
  }

  async #desktopFor(options: DesktopOptions): Promise<Desktop> {
    const kind = JSON.stringify(driverOptionsOf(options));
    if (this.#open?.kind !== kind) await this.close();
    this.#open ??= { desktop: await openDesktop(options), kind };
    return this.#open.desktop;
  }
}

export function launchApp(desktop: Desktop, options: LaunchOptions | undefined): Promise<App> {
  if (options && Object.keys(options).length > 0) return desktop.launch(options);
  const message = "the app fixture needs a program to start. Add: test.use({ appOptions: { command: 'your-app' } })";
  throw new PaneproofError('INVALID_ARGUMENT', message);
}
