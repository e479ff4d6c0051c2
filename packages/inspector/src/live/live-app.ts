import { setMaxListeners } from 'node:events';
import { type App, type AppContext, captureWindows, describeExit, targetOf } from '@paneproof/engine';
import { hasCode, ignoreError, messageOf, type NativeWindow, type Notice } from '@paneproof/model';
import { limited } from '@paneproof/trace';
import { Alarm } from './alarm.js';
import { History } from './history.js';
import { Patches } from './patches.js';
import type { Pictures } from './pictures.js';
import { Trees } from './trees.js';

/** No event tells of painting, so the pixels are compared: often for a while after any event, and else now and then. */
const LOOK = { often: 20, aWhile: 200, nowAndThen: 100 };
const PICTURE_TIMEOUT = 5000;

/** Follows one run of an app: its windows, its picture and its tree. */
export class LiveApp {
  readonly app: App;
  readonly context: AppContext;
  readonly trees: Trees;
  readonly patches: Patches;
  /** Those on screen, as far as is known. A slow app's tree has them much later. */
  readonly windows = new History<NativeWindow[]>();
  /** How it has ended. */
  ended: string | undefined;
  readonly #pictures: Pictures;
  readonly #onChange: () => void;
  readonly #stopping = new AbortController();
  readonly #wake = new Alarm();
  #pokedAt = 0;
  #seen = new Set<number>();
  #pictureProblem: string | undefined;
  #advice = '';

  constructor(app: App, pictures: Pictures, onChange: () => void) {
    this.app = app;
    this.context = targetOf(app, 'the app').app;
    this.#pictures = pictures;
    this.#onChange = onChange;
    const { signal } = this.#stopping;
    setMaxListeners(0, signal);
    this.trees = new Trees(this.context, () => this.#onRead(), signal);
    this.patches = new Patches(this.context, this.trees, onChange);
    const { run, name, desktop } = this.context;
    const onNotice = (notice: Notice): void => {
      this.patches.notice(notice);
      this.poke();
    };
    // Polling finds what an app that cannot be listened to does.
    run.subscribe('notice', onNotice, signal).catch(ignoreError('listening for events'));
    void run.exited.then((exit) => this.#end(`${name} ${describeExit(exit)}.`));
    desktop.connection.lost.addEventListener('abort', () => this.#end(`The desktop of ${name} is gone.`), { signal });
    void this.#look();
  }

  /** Aborts when the app has ended, or is no longer followed. */
  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  get problems(): string[] {
    if (this.ended) return [];
    const advice = this.#hasNoTree && `The app has no accessibility tree. ${this.#advice}`;
    return [this.trees.problem, this.#pictureProblem, advice].filter((each) => typeof each === 'string');
  }

  /** Something may have changed. */
  poke(): void {
    this.#pokedAt = performance.now();
    this.trees.poke();
    this.#wake.ring();
  }

  stop(): void {
    this.#stopping.abort();
  }

  /** A quick read may see a new window first. */
  #onRead(): void {
    const shown = this.trees.latest?.windows.flatMap(({ window }) => window ?? []) ?? [];
    const known = this.windows.latest ?? [];
    const isNew = ({ id, host, state }: NativeWindow): boolean =>
      host === undefined && state !== 'minimized' && !this.#seen.has(id) && !known.some((each) => each.id === id);
    if (shown.some(isNew)) this.windows.add([...known, ...shown.filter(isNew)]);
    this.#seen = new Set(shown.map(({ id }) => id));
    if (this.#hasNoTree && !this.#advice) this.#askAdvice().catch(ignoreError('asking why an app has no tree'));
    this.#onChange();
  }

  get #hasNoTree(): boolean {
    const windows = this.trees.latest?.windows.filter(({ window }) => window) ?? [];
    return windows.length > 0 && windows.every(({ opaque }) => opaque);
  }

  async #askAdvice(): Promise<void> {
    this.#advice = (await this.context.driver.advice({ type: 'no tree' })).join('\n');
    this.#onChange();
  }

  #end(how: string): void {
    if (this.signal.aborted) return;
    this.ended = how;
    this.stop();
    this.#onChange();
  }

  async #look(): Promise<void> {
    while (!this.signal.aborted) {
      const start = performance.now();
      const problem = await limited(PICTURE_TIMEOUT, (signal) => this.#capture(signal)).then(
        () => undefined,
        (error: unknown) => (hasCode(error, 'STALE_REF') ? undefined : `No picture: ${messageOf(error)}.`),
      );
      if (problem !== this.#pictureProblem) {
        this.#pictureProblem = problem;
        this.#onChange();
      }
      const now = performance.now();
      await Promise.all([
        new Alarm().wait(Math.max(LOOK.often, Math.min(now - start, LOOK.nowAndThen)), this.signal),
        now - this.#pokedAt > LOOK.aWhile && this.#wake.wait(LOOK.nowAndThen, this.signal),
      ]);
    }
  }

  async #capture(signal: AbortSignal): Promise<void> {
    const { driver, desktop } = this.context;
    const windows = (await driver.windows(signal)).filter(({ state }) => state !== 'minimized');
    this.windows.add(windows);
    const picture = windows.length > 0 ? await captureWindows(desktop.driver, windows, signal) : undefined;
    if (this.signal.aborted || !this.#pictures.show(picture)) return;
    this.trees.poke();
    this.#onChange();
  }
}
