import path from 'node:path';
import { inspect } from 'node:util';
import {
  ALL_FACETS,
  abortable,
  type Element,
  type ExitStatus,
  type Output,
  type Part,
  type StateChange,
  TREE_VIEWS,
  type TreeView,
  toPattern,
  unsupported,
  withGroups,
  within,
} from '@paneproof/model';
import type { AppState } from '@paneproof/state';
import { chooseFile } from '../actions/file-dialog.js';
import { selectMenu } from '../actions/menu.js';
import { checkArgument, Rule } from '../arguments.js';
import { ariaSnapshot } from '../aria-snapshot.js';
import { atCallSite } from '../calls/call-site.js';
import { retry } from '../calls/retry.js';
import { retryStep, runStep, Step } from '../calls/step.js';
import { closeApp, reportCrashes } from '../close.js';
import type { AppContext, DesktopContext, Target } from '../context.js';
import { LAUNCH_TIMEOUT, waitForWindow } from '../launch.js';
import { assertHasTree } from '../lookup.js';
import {
  type ActionOptions,
  INPUT_RULES,
  menuPathRule,
  pathsRule,
  type ScreenshotOptions,
  type TimeoutOptions,
  TREE_RULES,
  type TreeOptions,
} from '../options.js';
import { deliverPng, screenshot } from '../screenshot.js';
import { type BatchOptions, type BatchResult, batch } from '../state/batch.js';
import type { BatchStep } from '../state/batch-steps.js';
import { captureState, diffState } from '../state/capture.js';
import { guard } from '../state/guard.js';
import {
  CAPTURE_RULES,
  type CaptureOptions,
  type GuardOptions,
  RESTORE_RULES,
  RESTORE_TIMEOUT,
  type RestoreOptions,
} from '../state/options.js';
import { restoreState } from '../state/restore.js';
import { type EventRecording, type RecordEventsOptions, recordEvents } from './event-recording.js';
import { Finders } from './finders.js';
import { targets } from './internals.js';
import { Locator } from './locator.js';
import { Window } from './window.js';

/** Every process and window that came from one launch: helpers, a launcher's successor, dialogs and popups. */
export class App extends Finders {
  readonly #app: AppContext;
  readonly #target: Target;
  #restarting: Promise<void> | undefined;

  constructor(desktop: DesktopContext, app: AppContext) {
    super(app, (selector) => new Locator({ desktop, app, selector }));
    this.#app = app;
    this.#target = { desktop, app, selector: [] };
    targets.set(this, this.#target);
  }

  /** The id of the process that was launched or attached. */
  get pid(): number {
    return this.#app.driver.pid;
  }

  /**
   * The window with this title, which matches like a bare name. Without a title, the oldest shown window that is no
   * dialog or popup, else the oldest dialog. It is lazy, like any locator.
   */
  window(title?: string | RegExp): Window {
    const part = atCallSite((): Part => {
      if (title === undefined) return { kind: 'window', which: 'main' };
      checkArgument('the title', title, Rule.text);
      return { kind: 'role', role: 'window', filters: [], name: toPattern(title) };
    });
    return new Window({ ...this.#target, selector: [part] });
  }

  /** The windows and dialogs that are open now, oldest first. Each stays tied to its window. */
  windows(): Promise<Window[]> {
    const app = this.#app;
    return runStep(this.#target, Step.read('app.windows', 'List windows of'), undefined, async (call) => {
      const windows = await retry(call, () => app.driver.windows(call.signal));
      return windows
        .filter(({ kind }) => kind !== 'popup')
        .map(({ id }) => new Window({ ...this.#target, selector: [{ kind: 'window', which: id }] }));
    });
  }

  /** Takes a path such as `['File', 'Save As']` through the menu bar, or through a context menu that is open. */
  selectMenu(names: readonly string[], options?: ActionOptions): Promise<void> {
    const verb = `Select menu ${[names].flat().join(' > ')} in`;
    return runStep(this.#target, Step.action('app.selectMenu', verb, INPUT_RULES), options, (call) => {
      checkArgument('the path', names, menuPathRule);
      this.#app.actionCounts.commands++;
      return selectMenu(call, this.#app, names);
    });
  }

  /** Waits for the toolkit's open or save dialog, and completes it with a file, a folder, or several files of one folder. */
  chooseFile(file: string | readonly string[], options?: ActionOptions): Promise<void> {
    const files = [file].flat();
    const verb = `Choose file ${files.join(', ')} in`;
    return runStep(this.#target, Step.action('app.chooseFile', verb, INPUT_RULES), options, (call) => {
      checkArgument('the path', file, pathsRule);
      this.#app.actionCounts.commands++;
      return chooseFile(
        call,
        this.#app,
        files.map((each) => path.resolve(each)),
      );
    });
  }

  /**
   * The app's windows and all that is shown in them, as plain JSON. `hidden` adds closed menus and other tabs. On
   * Windows, `view` gives the tree as that view of UI Automation has it, with the parts that controls are built from.
   */
  tree(options?: TreeOptions & { hidden?: boolean; view?: TreeView }): Promise<Element> {
    const spec = Step.read('app.tree', 'Read tree of', {
      ...TREE_RULES,
      hidden: Rule.boolean,
      view: Rule.oneOf(TREE_VIEWS),
    });
    return retryStep(this.#target, spec, options, async (call) => {
      const facets = options?.include ?? ALL_FACETS;
      const root = await this.#app.driver.read(
        { facets, hidden: options?.hidden ?? false, view: options?.view },
        call.signal,
      );
      assertHasTree(this.#app, root);
      return withGroups(root, facets);
    });
  }

  /** The app's windows and all that is shown in them, in the YAML form that `toMatchAriaSnapshot` takes. */
  ariaSnapshot(options?: TimeoutOptions): Promise<string> {
    return ariaSnapshot(this.#target, 'app.ariaSnapshot', options);
  }

  /** A PNG of all the app's windows, and of nothing else. */
  screenshot(options?: ScreenshotOptions): Promise<Buffer> {
    return screenshot(this.#target, options, (picture) => deliverPng(picture, options?.path));
  }

  /**
   * Records what the app's controls and windows hold, the clipboard's text, and the named files and registry keys, as
   * plain JSON. It also serves after a restart. A password is never recorded.
   */
  captureState(options?: CaptureOptions): Promise<AppState> {
    const spec = Step.read('app.captureState', 'Capture state of', CAPTURE_RULES);
    return runStep(this.#target, spec, options, (call) => captureState(call, this.#app, options));
  }

  /** How the app differs now from a captured state. It is a plain array, which prints as a change a line. */
  diffState(state: AppState, options?: TimeoutOptions): Promise<StateChange[]> {
    const spec = Step.read('app.diffState', 'Diff state of');
    return runStep(this.#target, spec, options, (call) => diffState(call, this.#app, state));
  }

  /**
   * Puts a captured state back, reads everything again, and returns what had changed. It throws `RESTORE_FAILED` with
   * what is left. Only the `files` and `registry` keys that are named here are written.
   */
  restoreState(state: AppState, options?: RestoreOptions): Promise<StateChange[]> {
    const spec = Step.action('app.restoreState', 'Restore state of', RESTORE_RULES, RESTORE_TIMEOUT);
    return runStep(this.#target, spec, options, (call) => restoreState(call, this.#app, state, options));
  }

  /** Captures the state, runs `body`, and restores the state, also when `body` throws. It returns what `body` does. */
  guard<T>(body: () => T | Promise<T>, options?: GuardOptions): Promise<T> {
    return guard(this, body, options);
  }

  /**
   * Checks all the steps, then runs them in order and returns a result for each. At the first that fails it throws a
   * `BatchError`; with `rollback`, after restoring the state from before the first step.
   */
  batch(steps: readonly BatchStep[], options?: BatchOptions): Promise<BatchResult[]> {
    return batch(this, steps, options);
  }

  /** Starts to gather the app's focus, value, structure and window events. Drain or stop the recording to get them. */
  recordEvents(options?: RecordEventsOptions): Promise<EventRecording> {
    return recordEvents(this.#target, options);
  }

  /** What the app has printed so far. Empty for an app that was attached. */
  output(): Output {
    return this.#app.run.output();
  }

  /** Waits until the app has ended. A crash that is awaited in this way does not fail the test. */
  waitForExit(options?: TimeoutOptions): Promise<ExitStatus> {
    return runStep(this.#target, Step.read('app.waitForExit', 'Wait for exit of'), options, async (call) => {
      call.waitingFor = `${this.#app.name} to exit`;
      const { run, ending } = this.#app;
      const exited = abortable(run.exited, call.signal).then((exit) => {
        ending.isExpected = true;
        return exit;
      });
      const exit = await within(call.remaining, exited);
      if (!exit) throw call.timedOut();
      return exit;
    });
  }

  /** Closes the app and launches it again in the same home folder. Locators carry on. */
  restart(options?: TimeoutOptions): Promise<void> {
    const app = this.#app;
    const spec = Step.action('app.restart', 'Restart', {}, LAUNCH_TIMEOUT);
    return runStep(this.#target, spec, options, async (call) => {
      if (!app.relaunch) throw unsupported(`${app.name} was attached, so how to start it is not known`);
      const { relaunch } = app;
      // Two at once would launch two copies.
      this.#restarting ??= (async () => {
        await call.aboutToAct();
        await closeApp(app);
        reportCrashes(app.desktop, [app.ending]);
        call.checkTime();
        app.follow(await relaunch(call.signal));
        await waitForWindow(call, app);
      })().finally(() => {
        this.#restarting = undefined;
      });
      await this.#restarting;
    });
  }

  /**
   * Closes the windows as a user would, then ends what is left, but never a process older than the launch. It throws
   * `APP_EXITED` if the app has crashed, and no call has said so.
   */
  close(): Promise<void> {
    const app = this.#app;
    if (app.desktop.closed.aborted) return app.closing ?? Promise.resolve();
    return runStep(this.#target, Step.action('app.close', 'Close', {}, 0), undefined, async (call) => {
      await call.aboutToAct();
      await closeApp(app);
      reportCrashes(app.desktop, [app.ending]);
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  [inspect.custom](): string {
    return `App(${this.#app.name})`;
  }
}
