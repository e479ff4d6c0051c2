import {
  type AppDriver,
  type Command,
  type ExitStatus,
  type Facet,
  hasCode,
  ignoreError,
  type LiveElement,
  type NativeWindow,
  type Notice,
  type Output,
  PaneproofError,
  type Point,
  type ReadRequest,
  type RecordedInput,
} from '@paneproof/model';
import type { Reference } from './host/app-session.js';
import type { Host } from './host/host.js';
import type { HostPool } from './host/host-pool.js';
import type { Listener } from './host/listener.js';
import type { Program } from './process/program.js';
import { elevationObstacle } from './win32/access.js';
import { classOf, pidOf } from './win32/hwnd.js';
import type { Input } from './win32/input.js';
import { leaveMenuMode } from './win32/menu-mode.js';
import { untilAnswered, untilInputHandled } from './win32/ping.js';
import type { WindowList } from './win32/window-list.js';

/** What the apps of one desktop share. */
export interface Services {
  hosts: HostPool;
  listener: Listener;
  windows: WindowList;
  input: Input;
}

/** An input event makes up to two messages, and an action a few. */
const ROUNDS_AN_EVENT = 2;
const ROUNDS_AN_ACTION = 4;
const MOST_ROUNDS = 2000;
/** Releasing an element tells its app, which may be frozen. */
const RELEASE_TIMEOUT = 1000;

const ADVICE = new Map([
  [
    /^Chrome_WidgetWin/,
    'Chromium and Electron build their tree only on demand: add --force-renderer-accessibility to args.',
  ],
  [
    /^SunAwt/,
    'Swing and AWT speak only the Java Access Bridge, which paneproof does not. Drive the app with keys and the pointer.',
  ],
]);

/** One app on Windows. Calls that can wait on it go to its host; the rest are made here. */
export class WindowsApp implements AppDriver {
  readonly pid: number;
  readonly exited: Promise<ExitStatus>;
  readonly #program: Program;
  readonly #services: Services;
  readonly #host: Host;
  readonly #onDispose: () => void;
  /** The calls whose elements the host must keep. */
  readonly #calls = new Set<AbortSignal>();
  readonly #watchers = new Set<() => void>();
  readonly #listeners = new Set<(notice: Notice) => void>();
  readonly #inputListeners = new Set<(input: RecordedInput) => void>();
  #wasWatched = false;
  #disposed = false;
  #lastHandles: number[] = [];
  #inputSynced: number;
  #actionsToSync = 0;

  constructor(program: Program, services: Services, onDispose: () => void) {
    this.pid = program.pid;
    this.exited = program.exited;
    this.#program = program;
    this.#services = services;
    this.#host = services.hosts.take();
    this.#onDispose = onDispose;
    this.#inputSynced = services.input.sent;
  }

  output(): Output {
    return this.#program.output();
  }

  async windows(): Promise<NativeWindow[]> {
    return this.#windows();
  }

  async read(request: ReadRequest, signal: AbortSignal): Promise<LiveElement> {
    // A frozen app is waited for here, where the wait can end, and so does not cost a host.
    await this.#untilAnswered(1, signal);
    const windows = this.#windows();
    const denied = windows.map(elevationObstacle);
    if (denied.length > 0 && denied.every(Boolean)) throw denied[0];
    const children = windows.length > 0 ? await this.#call(signal, 'read', windows, request) : [];
    if (this.#program.mayHaveEnded())
      throw new PaneproofError('STALE_REF', 'the process that had the windows has ended');
    return { key: 'application', role: 'application', name: '', nativeRole: '', states: [], actions: [], children };
  }

  async reread(
    element: LiveElement,
    { facets, deep }: { facets: readonly Facet[]; deep: boolean },
    signal: AbortSignal,
  ): Promise<LiveElement | undefined> {
    if (element.role === 'application') return this.read({ facets, hidden: false }, signal);
    const fresh = await this.#call(signal, 'reread', this.#refer(element), facets, deep);
    // Its place is counted among siblings that were not read again.
    return fresh && { ...fresh, row: element.row, column: element.column };
  }

  readRows(
    container: LiveElement,
    { start, count, facets }: { start: number; count: number; facets: readonly Facet[] },
    signal: AbortSignal,
  ): Promise<LiveElement[]> {
    return this.#call(signal, 'readRows', this.#refer(container), start, count, facets);
  }

  readCell(table: LiveElement, row: number, column: number, signal: AbortSignal): Promise<LiveElement | undefined> {
    return this.#call(signal, 'readCell', this.#refer(table), row, column);
  }

  selectedRows(container: LiveElement, most: number, signal: AbortSignal): Promise<number[] | undefined> {
    return this.#call(signal, 'selectedRows', this.#refer(container), most);
  }

  coveredBy(
    element: LiveElement,
    point: Point,
    signal: AbortSignal,
  ): Promise<Pick<LiveElement, 'role' | 'name'> | undefined> {
    return this.#call(signal, 'coveredBy', this.#refer(element), point);
  }

  perform(element: LiveElement, command: Command, signal: AbortSignal): Promise<boolean> {
    this.#actionsToSync++;
    return this.#call(signal, 'perform', this.#refer(element), command);
  }

  async leaveMenuBar({ id }: NativeWindow, signal: AbortSignal): Promise<void> {
    if (!leaveMenuMode(id)) return;
    this.#actionsToSync++;
    await this.sync(signal);
  }

  async sync(signal: AbortSignal): Promise<void> {
    const [events, actions] = [this.#services.input.sent, this.#actionsToSync];
    const rounds = 1 + (events - this.#inputSynced) * ROUNDS_AN_EVENT + actions * ROUNDS_AN_ACTION;
    await this.#untilAnswered(Math.min(rounds, MOST_ROUNDS), signal);
    if (rounds > 1) await untilInputHandled(this.#handles(), signal);
    this.#inputSynced = events;
    this.#actionsToSync = Math.max(0, this.#actionsToSync - actions);
    // An app may take messages while its provider hangs.
    await this.#host.notStuck(signal);
  }

  watch(listener: () => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.#wasWatched = true;
    this.#watchers.add(listener);
    signal.addEventListener('abort', () => this.#watchers.delete(listener), { once: true });
  }

  async listen(listener: (notice: Notice) => void, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    this.#wasWatched = true;
    this.#listeners.add(listener);
    signal.addEventListener('abort', () => this.#listeners.delete(listener), { once: true });
    // Listing the windows tells the listener what to follow.
    this.#windows();
    await this.#services.listener.listening();
    // The app answers this only after it has raised those events. A failure shows in the caller's own read.
    await this.read({ facets: [], hidden: false }, signal).catch(ignoreError('reading the app before listening'));
    await this.#services.listener.backlogGone();
  }

  async recordInput(listener: (input: RecordedInput) => void, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    this.#wasWatched = true;
    this.#inputListeners.add(listener);
    // Listing the windows tells the listener whether the hooks are still needed.
    signal.addEventListener('abort', () => this.#inputListeners.delete(listener) && this.#windows(), { once: true });
    this.#windows();
    await this.#services.listener.listening();
  }

  accessibilityAdvice(): string {
    const classes = this.#windows().map(({ id }) => classOf(id));
    const known = [...ADVICE].find(([pattern]) => classes.some((name) => pattern.test(name)));
    return (
      known?.[1] ??
      'It draws its window itself and has no UI Automation provider, or has that turned off. Accessibility Insights for Windows shows what it exposes.'
    );
  }

  kill(): Promise<void> {
    return this.#program.kill();
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#calls.clear();
    this.#release();
    this.#services.hosts.giveBack(this.#host);
    this.#services.listener.follow(this, undefined);
    this.#program.dispose();
    this.#onDispose();
  }

  #windows(): NativeWindow[] {
    if (this.#disposed) return [];
    const pids = this.#program.pids();
    const windows = this.#services.windows.list(pids);
    for (const { pid } of windows) this.#program.showsWindow(pid);
    this.#lastHandles = windows.map(({ id }) => id);
    const onChange = (): void => {
      for (const watcher of this.#watchers) watcher();
    };
    const tell = (notice: Notice): void => {
      for (const listener of this.#listeners) listener(notice);
    };
    const onNotice = this.#listeners.size > 0 ? tell : undefined;
    const pass = (input: RecordedInput): void => {
      this.#actionsToSync++;
      for (const listener of this.#inputListeners) listener(input);
    };
    const onInput = this.#inputListeners.size > 0 ? pass : undefined;
    if (this.#wasWatched) this.#services.listener.follow(this, { pids, windows, onChange, onNotice, onInput });
    return windows;
  }

  #untilAnswered(rounds: number, signal: AbortSignal): Promise<void> {
    return untilAnswered(this.#handles(), rounds, signal);
  }

  #handles(): number[] {
    return this.#windows().map(({ id }) => id);
  }

  #refer({ key, children }: LiveElement): Reference {
    return { key, inner: children.map((child) => child.key), windows: this.#windows() };
  }

  /** A process that is exiting denies access as one with more rights does, but it loses its windows. */
  readonly #call: Host['call'] = (signal, operation, ...parameters) => {
    const windows = this.#lastHandles;
    const answer = this.#hostFor(signal).call(signal, operation, ...parameters);
    return answer.catch(async (error: unknown) => {
      if (!hasCode(error, 'ACCESS_DENIED') || error.retry === 'unsafe') throw error;
      await untilAnswered(windows, 1, signal);
      throw windows.every(pidOf) ? error : new PaneproofError('STALE_REF', 'the window went away');
    });
  };

  /** The host keeps what it has read until the last call that is using it ends. */
  #hostFor(signal: AbortSignal): Host {
    signal.throwIfAborted();
    if (this.#disposed) throw new PaneproofError('APP_EXITED', 'the app has been closed');
    if (!this.#calls.has(signal)) {
      this.#calls.add(signal);
      signal.addEventListener('abort', () => this.#calls.delete(signal) && this.#calls.size === 0 && this.#release(), {
        once: true,
      });
    }
    return this.#host;
  }

  #release(): void {
    // If this fails, the host has been replaced, and holds nothing.
    this.#host.call(AbortSignal.timeout(RELEASE_TIMEOUT), 'release').catch(ignoreError('releasing elements'));
  }
}
