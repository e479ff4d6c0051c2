import type { AppContext, AppRun } from '@paneproof/engine';
import { type NativeWindow, outputSince, sameRect } from '@paneproof/model';
import { limited } from './camera.js';
import type { Emit } from './timeline.js';

const STREAMS = ['stdout', 'stderr'] as const;
type Stream = (typeof STREAMS)[number];

/** The characters of each stream that a trace takes as they come, and of the rest, those at its end. */
const MOST_OUTPUT = 1_000_000;
const LAST_OUTPUT = 20_000;
const WINDOWS_TIMEOUT = 1000;

/** Tells what one run of an app does by itself: what it prints, its windows, and its end. */
export class AppWatcher {
  readonly run: AppRun;
  readonly #app: number;
  readonly #emit: Emit;
  readonly #streams: Record<Stream, { start: number; position: number }>;
  #windows: NativeWindow[] = [];
  #listing: Promise<void> | undefined;
  #hasEnded = false;

  /** What an app printed before the trace started is left out. */
  constructor({ run, name }: AppContext, app: number, emit: Emit, { isOlder }: { isOlder: boolean }) {
    this.run = run;
    this.#app = app;
    this.#emit = emit;
    const from = (stream: Stream) => {
      const start = isOlder ? outputSince(run.output()[stream], 0).end : 0;
      return { start, position: start };
    };
    this.#streams = { stdout: from('stdout'), stderr: from('stderr') };
    emit({ type: 'app', app, name, pid: run.driver.pid });
    void run.exited.then(({ code, signal }) => {
      if (this.#hasEnded) return;
      this.#compare([]);
      this.end();
      emit({ type: 'exit', app, code, signal });
    });
  }

  /** Only whole lines, so that no password is cut in two. */
  checkOutput(): void {
    if (this.#hasEnded) return;
    for (const stream of STREAMS) {
      const place = this.#streams[stream];
      const room = MOST_OUTPUT - (place.position - place.start);
      if (room <= 0) continue;
      const { text, end } = outputSince(this.run.output()[stream], place.position);
      const lines = text.slice(0, text.lastIndexOf('\n', room - 1) + 1);
      if (end - text.length > place.position || lines === '') continue;
      place.position += lines.length;
      this.#emit({ type: 'output', app: this.#app, stream, text: lines });
    }
  }

  checkWindows(): Promise<void> {
    this.#listing ??= limited(WINDOWS_TIMEOUT, (signal) => this.run.driver.windows(signal))
      // A desktop that has gone is reported by the next step.
      .then(
        (windows) => this.#compare(windows),
        () => {},
      )
      .finally(() => {
        this.#listing = undefined;
      });
    return this.#listing;
  }

  /** Tells the rest of the output, and then nothing more. */
  end(): void {
    if (this.#hasEnded) return;
    this.checkOutput();
    this.#hasEnded = true;
    for (const stream of STREAMS) {
      const { position } = this.#streams[stream];
      const { text, end } = outputSince(this.run.output()[stream], position);
      const cut = text.length > LAST_OUTPUT ? text.indexOf('\n', text.length - LAST_OUTPUT) + 1 || text.length : 0;
      const leftOut = end - position - (text.length - cut);
      if (leftOut > 0)
        this.#emit({ type: 'warning', message: `${leftOut} characters of the app's ${stream} are left out.` });
      if (cut < text.length) this.#emit({ type: 'output', app: this.#app, stream, text: text.slice(cut) });
    }
  }

  #compare(windows: NativeWindow[]): void {
    if (this.#hasEnded) return;
    const app = this.#app;
    for (const window of this.#windows) {
      if (!windows.some(({ id }) => id === window.id)) this.#emit({ type: 'window', app, change: 'closed', window });
    }
    for (const window of windows) {
      const old = this.#windows.find(({ id }) => id === window.id);
      const isSame = old?.title === window.title && old.state === window.state && sameRect(old.bounds, window.bounds);
      if (!isSame) this.#emit({ type: 'window', app, change: old ? 'changed' : 'opened', window });
    }
    this.#windows = windows;
  }
}
