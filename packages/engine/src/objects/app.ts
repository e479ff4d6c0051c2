import path from 'node:path';
import { inspect } from 'node:util';
import {
  ALL_FACETS,
  abortable,
  type Element,
  type ExitStatus,
  type Output,
  PaneproofError,
  type Part,
  TREE_VIEWS,
  type TreeView,
  toPattern,
  toPlainElement,
  within,
} from '@paneproof/model';
import { chooseFile } from '../actions/file-dialog.js';
import { selectMenu } from '../actions/menu.js';
import { booleanRule, checkArgument, listOf, oneOf, rule, stringRule, textRule } from '../arguments.js';
import { ariaSnapshot } from '../aria-snapshot.js';
import { atCallSite } from '../calls/call-site.js';
import { retry } from '../calls/retry.js';
import { INPUT_RULES } from '../calls/step.js';
import { closeApp } from '../close.js';
import type { AppContext, Target } from '../context.js';
import { LAUNCH_TIMEOUT, waitForWindow } from '../launch.js';
import { assertHasTree } from '../lookup.js';
import { type ActionOptions, SCREENSHOT_RULES, type ScreenshotOptions, type TimeoutOptions } from '../options.js';
import { captureApp, deliverPng } from '../screenshot.js';
import { Finders } from './finders.js';
import { targets } from './internals.js';
import { Locator } from './locator.js';
import { targetStep } from './target-step.js';
import { Window } from './window.js';

const menuPathRule = rule(
  "an array of names, such as ['File', 'Save']",
  (value) => listOf(stringRule).accepts(value) && (value as []).length > 0,
);

/** Every process and window that came from one launch: helpers, a launcher's successor, dialogs and popups. */
export class App extends Finders {
  readonly #app: AppContext;
  readonly #target: Target;
  #restarting: Promise<void> | undefined;

  constructor(app: AppContext) {
    super(app, (selector) => new Locator({ app, selector }));
    this.#app = app;
    this.#target = { app, selector: [] };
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
      checkArgument('the title', title, textRule);
      return { kind: 'role', role: 'window', filters: [], name: toPattern(title) };
    });
    return new Window({ app: this.#app, selector: [part] });
  }

  /** The windows and dialogs that are open now, oldest first. Each stays tied to its window. */
  windows(): Promise<Window[]> {
    const app = this.#app;
    return targetStep(this.#target, { kind: 'read', api: 'app.windows', verb: 'List windows of' }, async (call) => {
      const windows = await retry(call, () => app.driver.windows(call.signal));
      return windows
        .filter(({ kind }) => kind !== 'popup')
        .map(({ id }) => new Window({ app, selector: [{ kind: 'window', which: id }] }));
    });
  }

  /** Takes a path such as `['File', 'Save As']` through the menu bar, or through a context menu that is open. */
  selectMenu(names: readonly string[], options?: ActionOptions): Promise<void> {
    const verb = `Select menu ${[names].flat().join(' > ')} in`;
    return targetStep(
      this.#target,
      { kind: 'action', api: 'app.selectMenu', verb, options, rules: INPUT_RULES },
      (call) => {
        checkArgument('the path', names, menuPathRule);
        return selectMenu(call, this.#app, names);
      },
    );
  }

  /** Waits for the toolkit's open or save dialog, and completes it with this file. */
  chooseFile(file: string, options?: ActionOptions): Promise<void> {
    const verb = `Choose file ${file} in`;
    return targetStep(
      this.#target,
      { kind: 'action', api: 'app.chooseFile', verb, options, rules: INPUT_RULES },
      (call) => {
        checkArgument('the path', file, stringRule);
        return chooseFile(call, this.#app, path.resolve(file));
      },
    );
  }

  /**
   * The app's windows and all that is shown in them, as plain JSON. `hidden` adds closed menus and other tabs. On
   * Windows, `view` gives the tree as that view of UI Automation has it, with the parts that controls are built from.
   */
  tree(options?: TimeoutOptions & { hidden?: boolean; view?: TreeView }): Promise<Element> {
    return targetStep(
      this.#target,
      {
        kind: 'read',
        api: 'app.tree',
        verb: 'Read tree of',
        options,
        rules: { hidden: booleanRule, view: oneOf(TREE_VIEWS) },
      },
      (call) =>
        retry(call, async () => {
          const root = await this.#app.driver.read(
            { facets: ALL_FACETS, hidden: options?.hidden ?? false, view: options?.view },
            call.signal,
          );
          assertHasTree(this.#app, root);
          return toPlainElement(root);
        }),
    );
  }

  /** The app's windows and all that is shown in them, in the YAML form that `toMatchAriaSnapshot` takes. */
  ariaSnapshot(options?: TimeoutOptions): Promise<string> {
    return ariaSnapshot(this.#target, 'app.ariaSnapshot', options);
  }

  /** A PNG of all the app's windows, and of nothing else. */
  screenshot(options?: ScreenshotOptions): Promise<Buffer> {
    const spec = { kind: 'read', api: 'app.screenshot', verb: 'Screenshot', options, rules: SCREENSHOT_RULES } as const;
    return targetStep(this.#target, spec, async (call) => deliverPng(await captureApp(call, this.#app), options?.path));
  }

  /** What the app has printed so far. Empty for an app that was attached. */
  output(): Output {
    return this.#app.driver.output();
  }

  /** Waits until the app has ended. */
  waitForExit(options?: TimeoutOptions): Promise<ExitStatus> {
    return targetStep(
      this.#target,
      { kind: 'read', api: 'app.waitForExit', verb: 'Wait for exit of', options },
      async (call) => {
        call.waitingFor = `${this.#app.name} to exit`;
        const exited = abortable(this.#app.driver.exited, call.signal);
        const exit = await (Number.isFinite(call.remaining) ? within(call.remaining, exited) : exited);
        if (!exit) throw call.timedOut();
        return exit;
      },
    );
  }

  /** Closes the app and launches it again in the same home folder. Locators carry on. */
  restart(options?: TimeoutOptions): Promise<void> {
    const app = this.#app;
    const spec = {
      kind: 'action',
      api: 'app.restart',
      verb: 'Restart',
      options,
      defaultTimeout: LAUNCH_TIMEOUT,
    } as const;
    return targetStep(this.#target, spec, async (call) => {
      if (!app.relaunch)
        throw new PaneproofError('NOT_SUPPORTED', `${app.name} was attached, so how to start it is not known`);
      const { relaunch } = app;
      // Two at once would launch two copies.
      this.#restarting ??= (async () => {
        await call.aboutToAct();
        await closeApp(app);
        call.checkTime();
        app.follow(await relaunch(call.signal));
        await waitForWindow(call, app);
      })().finally(() => {
        this.#restarting = undefined;
      });
      await this.#restarting;
    });
  }

  /** Closes the windows as a user would, then ends what is left, but never a process older than the launch. */
  close(): Promise<void> {
    const app = this.#app;
    if (app.desktop.closed.aborted) return app.closing ?? Promise.resolve();
    const spec = { kind: 'action', api: 'app.close', verb: 'Close', defaultTimeout: 0 } as const;
    return targetStep(this.#target, spec, async (call) => {
      await call.aboutToAct();
      await closeApp(app);
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  [inspect.custom](): string {
    return `App(${this.#app.name})`;
  }
}
