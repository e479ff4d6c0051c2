import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  type App,
  type Desktop,
  type DesktopOptions,
  handBack,
  type LaunchOptions,
  type Step,
  shareApp,
  whyNotShareable,
} from '@paneproof/engine';
import { isMenuItem, messageOf } from '@paneproof/model';
import { type AppState, CLOSED_MENU } from '@paneproof/state';

/** How the `app` fixture starts its app. */
export interface AppOptions extends LaunchOptions {
  /**
   * Keeps the app for the worker's next test, and restores its state, its folders and the clipboard in between.
   * Where that cannot be proved, or a test fails, it is launched anew. `ignore` names what may differ, such as a clock.
   */
  reuse?: boolean | { ignore?: readonly string[] };
}

/** What decides whether a test can take over the app of the one before. */
export interface Setup {
  appOptions: AppOptions;
  desktopOptions: DesktopOptions;
}

/** Past these a launch is the quicker way. */
const CAPTURE_TIMEOUT = 5000;
const RESTORE_TIMEOUT = 15_000;
/** An app may go on filling its window for a moment after that shows. */
const MOST_CAPTURES = 5;

/** An app that outlives a test. Between tests it belongs to a desktop of its own, whose steps no test sees. */
export class KeptApp {
  readonly #setup: Setup;
  readonly #keeper: Desktop;
  readonly #app: App;
  readonly #state: AppState;
  #usedUnreadMenu = false;

  /** Takes the state that each test is to start from. Throws if there is none to be had. */
  static async keep(launched: App, keeper: Desktop, setup: Setup): Promise<KeptApp> {
    const { reuse } = setup.appOptions;
    const ignore = typeof reuse === 'object' ? reuse.ignore : undefined;
    const app = shareApp(launched, keeper);
    try {
      for (let captures = 1; ; captures++) {
        const state = await app.captureState({
          files: foldersOf(keeper),
          strict: true,
          ignore,
          timeout: CAPTURE_TIMEOUT,
        });
        assertAllRead(state);
        const changes = await app.diffState(state, { timeout: CAPTURE_TIMEOUT });
        if (changes.length === 0) return new KeptApp(setup, keeper, app, state);
        if (captures === MOST_CAPTURES) throw new Error(`it keeps changing by itself:\n${changes}`);
      }
    } catch (error) {
      handBack(app);
      throw error;
    }
  }

  private constructor(setup: Setup, keeper: Desktop, app: App, state: AppState) {
    this.#setup = structuredClone(setup);
    this.#keeper = keeper;
    this.#app = app;
    this.#state = state;
  }

  suits({ appOptions = this.#setup.appOptions, desktopOptions }: Partial<Setup>): boolean {
    return isDeepStrictEqual(structuredClone({ appOptions, desktopOptions }), this.#setup);
  }

  lendTo(desktop: Desktop): App {
    return shareApp(this.#app, desktop);
  }

  /** A check mark in a menu that cannot be read while it is closed would carry over unseen. */
  watch({ kind, api, finished }: Step): void {
    if (kind !== 'action' || !this.#state.unverifiable.some(({ reason }) => reason === CLOSED_MENU)) return;
    void finished.then(({ target }) => {
      if (api === 'app.selectMenu' || (target && isMenuItem(target))) this.#usedUnreadMenu = true;
    });
  }

  /** Takes the app back after a test, or says why it cannot serve another. */
  takeBack(app: App): string | undefined {
    const unproved = this.#usedUnreadMenu ? 'the test used a menu, and closed menus cannot be read' : undefined;
    const reason = whyNotShareable(app, this.#app) ?? unproved;
    if (!reason) handBack(app);
    return reason;
  }

  /** Puts the first state back, or says what is left. */
  async restore(): Promise<string | undefined> {
    try {
      await this.#app.restoreState(this.#state, { files: foldersOf(this.#keeper), timeout: RESTORE_TIMEOUT });
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  /** Ends the app, and empties the home folder and the clipboard. */
  close(): Promise<void> {
    return this.#keeper.close();
  }
}

/** The desktop's own folders that apps write to. On Windows all lie in the home folder. */
function foldersOf({ home, env }: Desktop): string[] {
  const named = [env.TMPDIR, env.XDG_RUNTIME_DIR, env.XDG_CONFIG_DIRS, env.XDG_DATA_DIRS].join(':').split(':');
  return [home, ...named.filter((folder) => path.dirname(folder) === path.dirname(home))];
}

/** What a state has not read of a password field or a large container would carry over unnoticed. */
function assertAllRead({ windows }: AppState): void {
  const unread = windows.flatMap(({ controls }) => controls).find(({ actions }) => actions !== undefined);
  if (unread)
    throw new Error(`what ${unread.target} holds cannot be read. To let it carry over, name it in reuse: { ignore }.`);
}
