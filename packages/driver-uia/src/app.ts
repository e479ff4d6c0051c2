import {
  type AppDriver,
  type Command,
  type Cover,
  type EventSink,
  hasCode,
  ignoreError,
  KnownElements,
  type LiveElement,
  type NativeWindow,
  PaneproofError,
  type Point,
  type ReadRequest,
  type RereadRequest,
  type RowsRequest,
  type Topic,
  type Topics,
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
  emit: EventSink;
}

const ROOT = 'application';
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
const NO_PROVIDER =
  'It draws its window itself and has no UI Automation provider, or has that turned off. Accessibility Insights for Windows shows what it exposes.';

/** One app on Windows. Calls that can wait on it go to its host; the rest are made here. */
export class WindowsApp implements AppDriver {
  readonly pid: number;
  readonly #program: Program;
  readonly #services: Services;
  readonly #host: Host;
  readonly #onDispose: () => void;
  /** The calls whose elements the host must keep. */
  readonly #calls = new Set<AbortSignal>();
  readonly #known = new KnownElements();
  readonly #subscriptions = new Map<number, Topic>();
  #wasWatched = false;
  #disposed = false;
  #lastHandles: number[] = [];
  #inputSynced: number;
  #actionsToSync = 0;

  constructor(program: Program, services: Services, onDispose: () => void) {
    this.pid = program.pid;
    this.#program = program;
    this.#services = services;
    this.#host = services.hosts.take();
    this.#onDispose = onDispose;
    this.#inputSynced = services.input.sent;
  }

  async windows(): Promise<NativeWindow[]> {
    return this.#windows();
  }

  async read(request: ReadRequest, signal: AbortSignal): Promise<LiveElement> {
    // A frozen app is waited for here, where the wait can end, and so does not cost a host.
    await untilAnswered(this.#handles(), 1, signal);
    const windows = this.#windows();
    const denied = windows.map(elevationObstacle);
    if (denied.length > 0 && denied.every(Boolean)) throw denied[0];
    const children = windows.length > 0 ? await this.#call(signal, 'read', windows, request) : [];
    if (this.#program.mayHaveEnded())
      throw new PaneproofError('STALE_REF', 'the process that had the windows has ended');
    const root: LiveElement = {
      key: ROOT,
      role: 'application',
      name: '',
      nativeRole: '',
      states: [],
      actions: [],
      children,
    };
    return this.#known.keep(root, signal);
  }

  async reread(key: string, { facets, deep }: RereadRequest, signal: AbortSignal): Promise<LiveElement | undefined> {
    if (key === ROOT) return this.read({ facets, hidden: false }, signal);
    const { row, column } = this.#known.get(key, signal) ?? {};
    const fresh = await this.#call(signal, 'reread', this.#refer(key, signal), facets, deep);
    // Its place is counted among siblings that were not read again.
    return fresh && this.#known.keep({ ...fresh, row, column }, signal);
  }

  async readRows(
    container: string,
    { start, count, facets }: RowsRequest,
    signal: AbortSignal,
  ): Promise<LiveElement[]> {
    const rows = await this.#call(signal, 'readRows', this.#refer(container, signal), start, count, facets);
    return this.#known.keep(rows, signal);
  }

  async readCell(table: string, row: number, column: number, signal: AbortSignal): Promise<LiveElement | undefined> {
    return this.#known.keep(await this.#call(signal, 'readCell', this.#refer(table, signal), row, column), signal);
  }

  selectedRows(container: string, most: number, signal: AbortSignal): Promise<number[] | undefined> {
    return this.#call(signal, 'selectedRows', this.#refer(container, signal), most);
  }

  coveredBy(key: string, point: Point, signal: AbortSignal): Promise<Cover | undefined> {
    return this.#call(signal, 'coveredBy', this.#refer(key, signal), point);
  }

  perform(key: string, command: Command, signal: AbortSignal): Promise<boolean> {
    this.#actionsToSync++;
    return this.#call(signal, 'perform', this.#refer(key, signal), command);
  }

  async leaveMenuBar({ id }: NativeWindow, signal: AbortSignal): Promise<void> {
    if (!leaveMenuMode(id)) return;
    this.#actionsToSync++;
    await this.sync(signal);
  }

  async sync(signal: AbortSignal): Promise<void> {
    const [events, actions] = [this.#services.input.sent, this.#actionsToSync];
    const rounds = 1 + (events - this.#inputSynced) * ROUNDS_AN_EVENT + actions * ROUNDS_AN_ACTION;
    await untilAnswered(this.#handles(), Math.min(rounds, MOST_ROUNDS), signal);
    if (rounds > 1) await untilInputHandled(this.#handles(), signal);
    this.#inputSynced = events;
    this.#actionsToSync = Math.max(0, this.#actionsToSync - actions);
    // An app may take messages while its provider hangs.
    await this.#host.notStuck(signal);
  }

  async subscribe(to: number, topic: Topic, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    this.#wasWatched = true;
    this.#subscriptions.set(to, topic);
    // Listing the windows tells the listener what to follow, and whether its input hooks are still needed.
    const end = (): void => {
      this.#subscriptions.delete(to);
      if (topic === 'input') this.#windows();
    };
    signal.addEventListener('abort', end, { once: true });
    if (topic === 'change') return;
    this.#windows();
    await this.#services.listener.listening();
    if (topic === 'input') return;
    // The app answers this only after it has raised those events. A failure shows in the caller's own read.
    await this.read({ facets: [], hidden: false }, signal).catch(ignoreError('reading the app before listening'));
    await this.#services.listener.backlogGone();
  }

  readonly advice: AppDriver['advice'] = async ({ type }) => {
    if (type === 'no window') return [];
    const classes = this.#windows().map(({ id }) => classOf(id));
    const known = [...ADVICE].find(([pattern]) => classes.some((name) => pattern.test(name)));
    return [known?.[1] ?? NO_PROVIDER];
  };

  kill(): Promise<void> {
    return this.#program.kill();
  }

  async dispose(): Promise<void> {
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
    const topics = new Set(this.#subscriptions.values());
    if (this.#wasWatched) this.#services.listener.follow(this, { pids, windows, topics, publish: this.#publish });
    return windows;
  }

  readonly #publish = (topic: Topic, data: Topics[Topic]): void => {
    if (topic === 'input') this.#actionsToSync++;
    for (const [to, wanted] of this.#subscriptions)
      if (wanted === topic) this.#services.emit({ type: 'topic', to, data });
  };

  #handles(): number[] {
    return this.#windows().map(({ id }) => id);
  }

  #refer(key: string, signal: AbortSignal): Reference {
    const children = this.#known.get(key, signal)?.children ?? [];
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
