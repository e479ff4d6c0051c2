import { inspect } from 'node:util';
import { type AppInfo, type DisplayInfo, ignoreError, type NativeWindow } from '@paneproof/model';
import { ATTACH_RULES, type AttachOptions, attach } from '../attach.js';
import type { Call } from '../calls/call.js';
import { runStep, type Scope, Step } from '../calls/step.js';
import { closeApp, reportCrashes } from '../close.js';
import type { DesktopContext } from '../context.js';
import { LAUNCH_RULES, LAUNCH_TIMEOUT, type LaunchOptions, launch } from '../launch.js';
import type { ScreenshotOptions } from '../options.js';
import { deliverPng, screenshot } from '../screenshot.js';
import { listNotifications } from '../shell/notifications.js';
import { App } from './app.js';
import { Clipboard, Keyboard, Mouse } from './devices.js';
import { desktops } from './internals.js';
import { Notification } from './notification.js';

/** A top-level window of any app. */
export type WindowInfo = NativeWindow;

/** A screen with its apps, pointer, keyboard and clipboard: a private one, or the user's own. */
export class Desktop {
  readonly keyboard: Keyboard;
  readonly mouse: Mouse;
  readonly clipboard: Clipboard;
  readonly #desktop: DesktopContext;
  readonly #scope: Scope;
  readonly #release: () => Promise<void>;
  #closing: Promise<void> | undefined;

  /** `release` runs when the apps are closed. */
  constructor(desktop: DesktopContext, release: () => Promise<void>) {
    this.#desktop = desktop;
    this.#scope = { desktop };
    this.#release = release;
    this.keyboard = new Keyboard(desktop);
    this.mouse = new Mouse(desktop);
    this.clipboard = new Clipboard(desktop);
    desktops.set(this, desktop);
  }

  /** The temporary folder that launched apps take for the user's home. It is removed on `close`. */
  get home(): string {
    return this.#desktop.driver.home;
  }

  /** The variables that a child process needs to join this desktop. Merge them over `process.env`. */
  get env(): Record<string, string> {
    return { ...this.#desktop.driver.env };
  }

  /** Starts an app, and resolves once it shows a window. */
  launch(options: LaunchOptions): Promise<App> {
    const title = `Launch ${options?.command ?? options?.appId}`;
    const spec = Step.action('desktop.launch', title, LAUNCH_RULES, LAUNCH_TIMEOUT);
    return runStep(this.#scope, spec, options, async (call) => new App(call.desktop, await launch(call, options)));
  }

  /** Waits for an app that something else started. Closing the desktop leaves it running. */
  attach(options: AttachOptions): Promise<App> {
    const spec = Step.action('desktop.attach', 'Attach to an app', ATTACH_RULES);
    return runStep(this.#scope, spec, options, async (call) => new App(call.desktop, await attach(call, options)));
  }

  /** The programs that have a window. */
  apps(): Promise<AppInfo[]> {
    return this.#read('apps', (call) => this.#desktop.driver.apps(call.signal));
  }

  /** The windows and dialogs of all apps, oldest first. */
  windows(): Promise<WindowInfo[]> {
    return this.#read('windows', async (call) =>
      (await this.#desktop.driver.windows(call.signal)).filter(({ kind }) => kind !== 'popup'),
    );
  }

  /** The window that has the keyboard, or null. */
  foreground(): Promise<WindowInfo | null> {
    return this.#read(
      'foreground',
      async (call) => (await this.#desktop.driver.windows(call.signal)).find(({ active }) => active) ?? null,
    );
  }

  /** The monitors. */
  displays(): Promise<DisplayInfo[]> {
    return this.#read('displays', (call) => this.#desktop.driver.displays(call.signal));
  }

  /** The notifications that show now, oldest first. To wait for one, use `expect.poll`. */
  notifications(): Promise<Notification[]> {
    return this.#read('notifications', async (call) =>
      (await listNotifications(call)).map((info) => new Notification(this.#desktop, info)),
    );
  }

  /** A PNG of the whole screen. */
  screenshot(options?: ScreenshotOptions): Promise<Buffer> {
    return screenshot(this.#scope, options, (picture) => deliverPng(picture, options?.path));
  }

  /**
   * Stops the calls that are running, closes the apps that it launched, and removes all that it made. It then throws
   * `APP_EXITED` if an app has crashed, and no call has said so.
   */
  close(): Promise<void> {
    this.#closing ??= (async () => {
      const desktop = this.#desktop;
      desktop.abortCalls();
      // A desktop that is gone holds no keys.
      await desktop.inputLock.releaseAll().catch(ignoreError('releasing keys and buttons'));
      try {
        await Promise.all([...desktop.apps].map((app) => (app.relaunch ? closeApp(app) : app.run.dispose())));
        reportCrashes(desktop, desktop.endings);
      } finally {
        await this.#release();
      }
    })();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  [inspect.custom](): string {
    return `Desktop(${this.#desktop.driver.isPrivate ? 'private' : "the user's own"})`;
  }

  #read<T>(method: string, body: (call: Call) => Promise<T>): Promise<T> {
    const spec = Step.read(`desktop.${method}`, `Read ${method}`);
    return runStep(this.#scope, spec, undefined, body);
  }
}
