import { setMaxListeners } from 'node:events';
import {
  type AppDriver,
  type Driver,
  type ExitStatus,
  ignoreError,
  type Output,
  PaneproofError,
  type Selector,
  typedTexts,
} from '@paneproof/model';
import type { StepListener, StepObserver } from './calls/step.js';
import type { AppRun, Connection } from './connection.js';
import { Ending, faultOf } from './crash.js';
import { InputLock } from './input-lock.js';
import type { LaunchOptions } from './launch.js';
import { PasswordFields } from './password-fields.js';
import { ActionCounts } from './state/action-counts.js';

export const INPUT_MODES = ['auto', 'semantic', 'physical'] as const;

/**
 * How actions reach the app. `semantic`: only accessibility actions and control messages. `physical`: only real pointer
 * and key events. `auto`: a real click where that is allowed, and for setters whichever the control honours.
 */
export type InputMode = (typeof INPUT_MODES)[number];

/** What a desktop's calls may do. */
export interface Permissions {
  readonly allowFocus: boolean;
  /** Stops the calls. */
  readonly signal?: AbortSignal;
}

export interface DesktopSettings extends Permissions {
  readonly input: InputMode;
  readonly timeout: number;
}

/** What all the objects of one desktop share. */
export class DesktopContext implements DesktopSettings {
  readonly connection: Connection;
  readonly driver: Driver;
  readonly input: InputMode;
  readonly allowFocus: boolean;
  readonly signal: AbortSignal | undefined;
  readonly timeout: number;
  readonly inputLock: InputLock;
  readonly listeners: Set<StepListener>;
  readonly observers: Set<StepObserver>;
  readonly apps: Set<AppContext>;
  /** One for each launch, restart and attachment. */
  readonly endings: Set<Ending>;
  readonly #closing: AbortController;

  /** With `same`, it is that desktop under other settings. */
  constructor(connection: Connection, { input, allowFocus, signal, timeout }: DesktopSettings, same?: DesktopContext) {
    this.connection = connection;
    this.driver = connection.driver;
    this.input = input;
    this.allowFocus = allowFocus;
    this.signal = signal;
    this.timeout = timeout;
    this.inputLock = same?.inputLock ?? new InputLock(this.driver.input);
    this.listeners = same?.listeners ?? new Set();
    this.observers = same?.observers ?? new Set();
    this.apps = same?.apps ?? new Set();
    this.endings = same?.endings ?? new Set();
    this.#closing = same ? same.#closing : new AbortController();
    setMaxListeners(0, this.#closing.signal);
  }

  /** Aborts when the desktop starts to close. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  /** The app that has the keyboard, if it is one of these. */
  async activeApp(signal: AbortSignal): Promise<AppContext | undefined> {
    for (const app of this.apps) {
      if (app.isRunning && (await app.driver.windows(signal)).some(({ active }) => active)) return app;
    }
    return undefined;
  }

  abortCalls(): void {
    this.#closing.abort(new PaneproofError('DESKTOP_UNAVAILABLE', 'the desktop has been closed'));
  }
}

/** One app across its restarts. */
export class AppContext {
  run: AppRun;
  exit: ExitStatus | undefined;
  /** Set once the user has closed it. */
  closing: Promise<void> | undefined;
  passwords = new PasswordFields();
  actionCounts = new ActionCounts();
  ending = new Ending();
  /** Absent for an app that was attached. */
  launchedWith: LaunchOptions | undefined;
  readonly #watchers = new Set<() => void>();

  constructor(
    readonly desktop: DesktopContext,
    /** The command, for messages. */
    readonly name: string,
    run: AppRun,
    /** Starts the program again; absent for an app that was attached. */
    readonly relaunch?: (signal: AbortSignal) => Promise<AppRun>,
  ) {
    this.run = run;
    this.follow(run);
    desktop.apps.add(this);
  }

  get driver(): AppDriver {
    return this.run.driver;
  }

  get isRunning(): boolean {
    return !this.exit && !this.closing;
  }

  follow(run: AppRun): void {
    this.passwords = new PasswordFields();
    this.actionCounts = new ActionCounts();
    this.run = run;
    this.exit = undefined;
    this.closing = undefined;
    this.ending = new Ending();
    this.desktop.endings.add(this.ending);
    void run.exited.then((exit) => {
      if (this.run !== run) return;
      if (faultOf(exit)) this.ending.crash = this.#describeEnd(exit);
      this.exit = exit;
      for (const watcher of this.#watchers) watcher();
    });
  }

  /** Calls the listener when the app may have changed or has ended, until the signal aborts. */
  watch(listener: () => void, signal: AbortSignal): void {
    this.#watchers.add(listener);
    signal.addEventListener('abort', () => this.#watchers.delete(listener), { once: true });
    // Waits poll as well.
    this.run.subscribe('change', listener, signal).catch(ignoreError('watching for changes'));
  }

  assertRunning(): void {
    if (this.closing) throw new PaneproofError('APP_EXITED', `${this.name} has been closed`);
    // An app ends with its display, and then that is the cause to name.
    this.desktop.connection.lost.throwIfAborted();
    if (!this.exit) return;
    this.ending.isReported = true;
    throw new PaneproofError('APP_EXITED', this.#describeEnd(this.exit));
  }

  #describeEnd(exit: ExitStatus): string {
    const when = this.closing ? ' as it was being closed' : '';
    return [`${this.name} ${describeExit(exit)}${when}`, ...lastOutput(this.run.output())].join('\n');
  }
}

/** What a locator stands for. */
export interface Target {
  /** The desktop that it came from, whose permissions its calls have. */
  desktop: DesktopContext;
  app: AppContext;
  selector: Selector;
}

export function describeExit({ code, signal }: ExitStatus): string {
  const fault = faultOf({ code, signal });
  if (fault) return `crashed with ${fault}`;
  if (signal) return `was ended by ${signal}`;
  return code === null ? 'has exited' : `exited with status ${code}`;
}

const QUOTED_LINES = 10;
const QUOTED_CHARACTERS = 2000;

/** The end of what an app printed, for an error message. */
export function lastOutput(output: Output): string[] {
  return Object.entries(output).flatMap(([stream, text]: [string, string]) => {
    const lines = typedTexts.redactOutput(text).slice(-QUOTED_CHARACTERS).trim().split(/\r?\n/).slice(-QUOTED_LINES);
    return text.trim() ? [`Its last output (${stream}):`, ...lines.map((line) => `  ${line}`)] : [];
  });
}
