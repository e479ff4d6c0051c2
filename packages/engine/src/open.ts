import {
  type AppInfo,
  type DriverOptions,
  ignoreCode,
  invalid,
  type PaneproofError,
  type Platform,
  type Size,
} from '@paneproof/model';
import { checkOptions, Rule } from './arguments.js';
import { fromCallSite } from './calls/call-site.js';
import type { StepListener } from './calls/step.js';
import { crashError, learnOfExit } from './close.js';
import { Connection } from './connection.js';
import { AppContext, DesktopContext, INPUT_MODES, type InputMode, type Permissions } from './context.js';
import { App } from './objects/app.js';
import { Desktop } from './objects/desktop.js';
import { desktops } from './objects/internals.js';
import { TIMEOUTS } from './timeouts.js';

export interface DesktopOptions {
  /** A private desktop with its own display, buses and home folder. The default on Linux; refused on Windows. */
  headless?: boolean;
  /** The private screen's size in physical pixels. Defaults to 1920 × 1080, times the scale. */
  size?: Size;
  /** The private screen's physical pixels to one logical pixel: 1 (the default), 2, 3 or 4. */
  scale?: number;
  /** How actions reach the app. Defaults to `'auto'`. */
  input?: InputMode;
  /**
   * Whether calls may move the pointer, send keys and take the foreground. Defaults to true on a private desktop and
   * in tests, and to false on the user's own desktop.
   */
  allowFocus?: boolean;
  /** Milliseconds for each action or read; 0 is no limit. Defaults to 10 s. */
  timeout?: number;
}

const ACTION_TIMEOUT = 10_000;

export function checkDesktopOptions(options: DesktopOptions | undefined): void {
  checkOptions(options, {
    headless: Rule.boolean,
    size: Rule.size,
    scale: Rule.of('1, 2, 3 or 4', (value) => [1, 2, 3, 4].includes(value as number)),
    input: Rule.oneOf(INPUT_MODES),
    allowFocus: Rule.boolean,
    timeout: Rule.timeout,
  });
}

export function driverOptionsOf({ headless, size, scale }: DesktopOptions = {}): DriverOptions {
  return { headless, size, scale };
}

export function openDesktopOn(platform: () => Promise<Platform>, options: DesktopOptions = {}): Promise<Desktop> {
  return fromCallSite(async () => {
    checkDesktopOptions(options);
    const connection = await Connection.open(await platform(), driverOptionsOf(options));
    const { driver } = connection;
    const { input = 'auto', allowFocus = driver.isPrivate, timeout = ACTION_TIMEOUT } = options;
    return new Desktop(new DesktopContext(connection, { input, allowFocus, timeout }), () => driver.close());
  }, 'openDesktop');
}

export function contextOf(desktop: Desktop): DesktopContext {
  const context = desktops.get(desktop);
  if (!context) throw invalid('expected a paneproof desktop');
  return context;
}

/**
 * The same screen under a `Desktop` of its own, for one test. Closing that stops its calls and apps, and leaves the
 * screen as it was found, so that a test which runs on after its timeout cannot touch the next. The home
 * folder stays where `keepsHome` says that an app is still running in it.
 */
export function borrowDesktop(
  desktop: Desktop,
  options: DesktopOptions,
  { keepsHome = (): boolean => false } = {},
): Desktop {
  const { connection, driver } = contextOf(desktop);
  const { input = 'auto', allowFocus = true, timeout = ACTION_TIMEOUT } = options;
  return new Desktop(new DesktopContext(connection, { input, allowFocus, timeout }), async () => {
    if (!keepsHome()) await driver.resetHome();
    if (!driver.isPrivate) return;
    const signal = AbortSignal.timeout(TIMEOUTS.reset);
    await driver.clipboard.clear(signal);
    await driver.notifications.reset?.(signal);
    await driver.input.movePointer({ x: 0, y: 0 }, signal);
  });
}

/** The same desktop for one caller. Calls through it, and through all that comes from it, have these permissions. */
export function withPermissions(desktop: Desktop, permissions: Permissions): Desktop {
  const context = contextOf(desktop);
  const { connection, input, timeout } = context;
  return new Desktop(new DesktopContext(connection, { input, timeout, ...permissions }, context), () =>
    desktop.close(),
  );
}

/** The error for the crashes that nobody has awaited; with `unreported`, only for those that no call has thrown. */
export async function crashesOn(desktop: Desktop, { unreported = false } = {}): Promise<PaneproofError | undefined> {
  const context = contextOf(desktop);
  await Promise.all([...context.apps].filter(({ isRunning }) => isRunning).map(learnOfExit));
  return crashError(
    context,
    [...context.endings].filter(({ isReported }) => !(unreported && isReported)),
  );
}

/** For a tool that only looks at apps, and has no test to fail. */
export async function closeIgnoringCrashes(desktop: Desktop): Promise<void> {
  await desktop.close().catch(ignoreCode('APP_EXITED'));
}

/** Calls the listener as each step starts, until the returned function is called. */
export function onStep(desktop: Desktop, listener: StepListener): () => void {
  const { listeners } = contextOf(desktop);
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The apps that were launched or attached on this desktop, with their names. */
export function appsOf(desktop: Desktop): { name: string; app: App; closed: boolean }[] {
  return [...contextOf(desktop).apps].map((context) => ({
    name: context.name,
    app: new App(contextOf(desktop), context),
    closed: context.closing !== undefined,
  }));
}

/** Attaches to a program that was just listed, without a wait or a step. */
export async function attachTo(desktop: Desktop, { pid, name }: AppInfo, signal: AbortSignal): Promise<App> {
  const context = contextOf(desktop);
  return new App(context, new AppContext(context, name, await context.connection.attach(pid, signal)));
}
