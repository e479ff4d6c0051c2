/** Which app a command means. Apps that something else started are attached as they are needed. */
import {
  type App,
  type AppContext,
  appsOf,
  attachTo,
  contextOf,
  type Desktop,
  type Target,
  targetOf,
} from '@paneproof/engine';
import {
  type AppInfo,
  ignoreCode,
  looseName,
  type NativeWindow,
  PaneproofError,
  printable,
  type Selector,
} from '@paneproof/model';
import { withExtra } from './reply.js';

const LISTING_TIMEOUT = 5000;

/** An app on the desktop, as it was when it was listed. */
export interface RunningApp {
  app: App;
  /** The program's name. */
  name: string;
  /** The process that has its first window. */
  pid: number;
  /** Whether `window launch` started it. */
  launched: boolean;
  /** Oldest first, popups too. No window is listed under two apps, although a parent process's tree may hold it. */
  windows: NativeWindow[];
}

export function appContextOf(app: App): AppContext {
  return targetOf(app, 'the app').app;
}

/** A target in this app; without a selector, the app itself. */
export function targetIn({ app }: RunningApp, selector: Selector = []): Target {
  return { ...targetOf(app, 'the app'), selector };
}

/** What is remembered of launches from one command to the next. */
export interface Launches {
  last?: AppContext;
}

export class Apps {
  readonly #desktop: Desktop;
  readonly #launches: Launches;

  constructor(desktop: Desktop, launches: Launches) {
    this.#launches = launches;
    this.#desktop = desktop;
  }

  /** Every app that has a window or was launched here, the one with the oldest first. A frozen one is listed too. */
  async all(): Promise<RunningApp[]> {
    const desktop = contextOf(this.#desktop);
    desktop.closed.throwIfAborted();
    for (const app of desktop.apps) {
      if (app.relaunch) this.#launches.last = app;
      // One that was launched and has ended may have left helpers, which closing the desktop ends.
      if (app.closing || (app.exit && !app.relaunch)) desktop.apps.delete(app);
    }
    const signal = AbortSignal.timeout(LISTING_TIMEOUT);
    const known = appsOf(this.#desktop).filter(({ app }) => appContextOf(app).isRunning);
    const launched = known.filter(({ app }) => appContextOf(app).relaunch);
    const [programs, windows, ...ofLaunched] = await Promise.all([
      desktop.driver.apps(signal),
      desktop.driver.windows(signal),
      ...launched.map(({ app }) => appContextOf(app).driver.windows(signal)),
    ]);
    const running: RunningApp[] = [];
    for (const { pid, name } of programs) {
      const at = ofLaunched.findIndex((own) => own.some((window) => window.pid === pid));
      const app =
        launched[at]?.app ??
        known.find((each) => each.app.pid === pid)?.app ??
        (await this.#attach({ pid, name }, signal));
      if (!app || running.some((each) => each.app === app)) continue;
      const own = ofLaunched[at] ?? windows.filter((window) => window.pid === pid);
      running.push({ app, name, pid, launched: at >= 0, windows: own });
    }
    // It may be between its splash screen and its main window.
    for (const [at, { app, name }] of launched.entries()) {
      if (!running.some((each) => each.app === app))
        running.push({ app, name, pid: app.pid, launched: true, windows: ofLaunched[at] ?? [] });
    }
    return running;
  }

  /** The app with this name or process id. Without either, the only one that was launched, else the only one there is. */
  async one(which: string | number | undefined): Promise<RunningApp> {
    const all = await this.all();
    const fitting = appsFitting(all, which);
    const [only, ...others] = fitting;
    // What was meant for an app that has ended must not go to whichever other one is open.
    if (!only?.launched && (which === undefined || String(which) === String(this.#launches.last?.driver.pid)))
      this.#launches.last?.assertRunning();
    if (only && others.length === 0) return only;
    const list = (apps: RunningApp[]): string => apps.map((app) => `\n  ${describeApp(app)}`).join('');
    if (only) {
      const error = new PaneproofError('AMBIGUOUS_TARGET', `${fitting.length} apps could be meant:${list(fitting)}`);
      throw withExtra(error, { suggestion: 'Give app (--app) the name or process id of one.' });
    }
    const wanted = which === undefined ? 'no app' : `no app ${JSON.stringify(which)}`;
    throw new PaneproofError(
      'APP_EXITED',
      `${wanted} shows a window${all.length > 0 ? `. These do:${list(all)}` : ''}`,
    );
  }

  /** The app with this name or process id, or without either, every app. */
  async oneOrAll(which: string | number | undefined): Promise<RunningApp[]> {
    return which === undefined ? this.all() : [await this.one(which)];
  }

  /** Nothing if the app has gone meanwhile. */
  #attach(program: AppInfo, signal: AbortSignal): Promise<App | undefined> {
    return attachTo(this.#desktop, program, signal).catch(ignoreCode('APP_EXITED', 'ACCESS_DENIED'));
  }
}

/** Those that a name or process id can mean, or that no name does. */
export function appsFitting(all: RunningApp[], which: string | number | undefined): RunningApp[] {
  if (which === undefined) return all.some(({ launched }) => launched) ? all.filter(({ launched }) => launched) : all;
  if (/^\d+$/.test(String(which)))
    return all.filter(({ app, windows }) => [app.pid, ...windows.map(({ pid }) => pid)].includes(Number(which)));
  const bare = (program: string): string => looseName(program.replace(/^.*[\\/]/, '')).replace(/\.exe$/, '');
  return all.filter(({ app, name }) => [name, appContextOf(app).name].map(bare).includes(bare(String(which))));
}

/** `mousepad (pid 12): "Untitled 1"` */
export function describeApp({ name, pid, windows }: RunningApp): string {
  const titles = windows.filter(({ kind }) => kind !== 'popup').map(({ title }) => JSON.stringify(title));
  return printable(`${name} (pid ${pid}): ${titles.join(', ')}`);
}
