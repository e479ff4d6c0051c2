import {
  type AppDriver,
  type Command,
  type Cover,
  type EventSink,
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
import { type Accessible, Gone, unlessGone } from './atspi/accessible.js';
import { noticeOf } from './atspi/notices.js';
import type { Peer } from './atspi/peer.js';
import type { Registry } from './atspi/registry.js';
import { perform } from './commands/perform.js';
import type { Display } from './commands/sent-keys.js';
import { programName } from './processes/proc.js';
import type { Program } from './processes/program.js';
import { adviceOn } from './toolkits/index.js';
import { startScan } from './tree/elements.js';
import { coverOf } from './tree/geometry.js';
import { Grid } from './tree/grid.js';
import { buildItem, buildRows } from './tree/items.js';
import { readTopLevels } from './tree/pairing.js';
import { madeUp, origins, type Scan } from './tree/scan.js';
import { buildWindows } from './tree/windows.js';
import { ping } from './x11/barriers.js';
import { recordInput } from './x11/input-recorder.js';
import type { XWindow } from './x11/windows.js';

/** A read that saw a widget destroyed is repeated; but an app that never rests must still get an answer. */
const READS_OF_A_CHANGING_TREE = 3;
const WINDOW_EVENTS = new Set(['MapNotify', 'UnmapNotify', 'DestroyNotify', 'ConfigureNotify', 'PropertyNotify']);

const NO_TREE_ADVICE = [
  'GTK and Qt apps need NO_AT_BRIDGE unset, and Qt also QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1, which a launch sees to.',
  'Chromium and Electron apps need ACCESSIBILITY_ENABLED=1 in their environment, which a launch sees to. If that is not enough, add the argument --force-renderer-accessibility.',
  'Java apps must be launched by paneproof and keep JAVA_TOOL_OPTIONS. They need Java 17 or later with a compiler, or else the package libatk-wrapper-java-jni.',
  'LibreOffice needs the package libreoffice-gtk3.',
  'An app that draws its own controls has no tree: use app.window() with keys and positions.',
];

/** What the apps of one desktop share. */
type Shared = Display & { scale: number; registry: Registry; emit: EventSink };

/** One app, through AT-SPI for its elements and X11 for its windows. */
export class AtspiApp implements AppDriver {
  readonly pid: number;
  readonly #program: Program;
  readonly #shared: Shared;
  readonly #known = new KnownElements();
  #lastPeers: Peer[] | undefined;
  #named: { id: number; pid: number; name: string } | undefined;

  constructor(program: Program, shared: Shared) {
    this.pid = program.pid;
    this.#program = program;
    this.#shared = shared;
  }

  async windows(signal: AbortSignal): Promise<NativeWindow[]> {
    return (await this.#ownWindows(signal)).filter(({ tooltip }) => !tooltip).map(({ info }) => info);
  }

  async read(request: ReadRequest, signal: AbortSignal): Promise<LiveElement> {
    for (let reads = 1; ; reads++) {
      const { windows, peers, nodes } = await this.#readTop(request, signal);
      const scan = startScan(request, windows, signal);
      const children = await buildWindows(scan, nodes, {
        peers,
        scale: this.#shared.scale,
        recentlyShown: (peer) => this.#shared.registry.recentlyShown(peer),
      });
      if (this.#program.mayHaveEnded())
        throw new PaneproofError('STALE_REF', 'the process that had the windows has ended');
      if (scan.disturbed && reads < READS_OF_A_CHANGING_TREE) continue;
      const root = madeUp('app', 'application', this.#nameOf(windows[0]), [], children);
      return this.#known.keep({ ...root, nativeRole: 'application' }, signal);
    }
  }

  async reread(key: string, { facets, deep }: RereadRequest, signal: AbortSignal): Promise<LiveElement | undefined> {
    const element = this.#known.get(key, signal);
    if (!element) return undefined;
    const again = async (): Promise<LiveElement | undefined> => {
      const { scan, node } = await this.#revisit(element, { facets, deep }, signal);
      const fresh = await origins.get(element)?.rebuild(scan, node);
      // A cell's place is known to its table, and not to the cell.
      return fresh && Object.assign(fresh, { row: fresh.row ?? element.row, column: fresh.column ?? element.column });
    };
    return this.#known.keep(await unlessGone(again()), signal);
  }

  async readRows(
    container: string,
    { start, count, facets }: RowsRequest,
    signal: AbortSignal,
  ): Promise<LiveElement[]> {
    const { scan, node } = await this.#revisit(this.#require(container, signal), { facets, deep: true }, signal);
    const rows = node ? await buildRows(scan, await Grid.of(node), { start, count }) : [];
    if (scan.disturbed) throw new Gone();
    return this.#known.keep(rows, signal);
  }

  async readCell(table: string, row: number, column: number, signal: AbortSignal): Promise<LiveElement | undefined> {
    const { scan, node } = await this.#revisit(this.#require(table, signal), { facets: ['text'], deep: true }, signal);
    return node && this.#known.keep(await buildItem(scan, await Grid.of(node), row, column, false), signal);
  }

  async selectedRows(container: string, most: number, signal: AbortSignal): Promise<number[] | undefined> {
    const node = origins.get(this.#require(container, signal))?.node?.renew(signal);
    if (!(await node?.implements('Table'))) return undefined;
    return (await node?.ask<number[]>('Table', 'GetSelectedRows'))?.slice(0, most);
  }

  async coveredBy(key: string, point: Point, signal: AbortSignal): Promise<Cover | undefined> {
    const node = origins.get(this.#require(key, signal))?.node;
    const cover = node && (await coverOf(node.renew(signal), point));
    if (cover || !(await this.#shared.windows.showsDragIcon(this.#program.includes, signal))) return cover;
    return { role: 'img', name: '', notReady: 'the icon of a drag is still on screen' };
  }

  async perform(key: string, command: Command, signal: AbortSignal): Promise<boolean> {
    return perform(this.#shared, this.#require(key, signal), command, signal);
  }

  async sync(signal: AbortSignal): Promise<void> {
    const [windows, peers] = await Promise.all([this.#ownWindows(signal), this.#peers(signal)]);
    // A process has one queue of X events, so one of its windows answers for all.
    const shown = windows.filter(({ info }) => info.kind !== 'popup' && info.state !== 'minimized');
    const oldest = new Map(shown.toReversed().map(({ info }) => [info.pid, info.id]));
    await Promise.all([...oldest.values()].map((window) => ping(this.#shared.x, window, signal)));
    await Promise.all(
      peers.map((peer) => (peer.toolkit.settle ?? peer.toolkit.catchUp)?.(peer, signal) ?? peer.roundTrip(signal)),
    );
  }

  async hasTree(signal: AbortSignal): Promise<boolean> {
    return (await this.#peers(signal)).length > 0;
  }

  async holdPress(signal: AbortSignal): Promise<void> {
    const peers = await this.#peers(signal);
    if (peers.some(({ toolkit }) => toolkit.losesQuickClicks)) await this.sync(signal);
  }

  async subscribe(to: number, topic: Topic, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const send = (data: Topics[Topic]): void => this.#shared.emit({ type: 'topic', to, data });
    const { x, registry } = this.#shared;
    const isOurs = this.#program.includes;
    const untilAborted = (...stops: (() => void)[]): void =>
      signal.addEventListener('abort', () => stops.map((stop) => stop()), { once: true });
    if (topic === 'change')
      return untilAborted(
        registry.onEvent(() => send(null)),
        x.onEvent(({ name, wid }) => WINDOW_EVENTS.has(name) && wid !== x.own && send(null)),
      );
    if (topic !== 'notice') return recordInput({ ...this.#shared, isOurs }, send, signal);
    untilAborted(
      registry.onEvent((event, pid) => {
        const notice = pid !== undefined && isOurs(pid) ? noticeOf(event) : undefined;
        if (notice) send(notice);
      }),
      // The window manager's lists change for an app without a tree too.
      x.onEvent(({ name, atom }) => {
        const isList = atom === x.atoms._NET_CLIENT_LIST || atom === x.atoms._NET_ACTIVE_WINDOW;
        if ((name === 'PropertyNotify' && isList) || name === 'MapNotify' || name === 'UnmapNotify')
          send({ type: 'structure' });
      }),
    );
    await this.#peers(signal);
  }

  readonly advice: AppDriver['advice'] = async (problem) =>
    problem.type === 'no window' ? adviceOn(problem.output) : NO_TREE_ADVICE;

  kill(): Promise<void> {
    return this.#program.kill();
  }

  async dispose(): Promise<void> {
    this.#program.dispose();
  }

  #peers(signal: AbortSignal): Promise<Peer[]> {
    return this.#shared.registry.peers(this.#program.includes, signal);
  }

  #require(key: string, signal: AbortSignal): LiveElement {
    const element = this.#known.get(key, signal);
    if (!element) throw new Gone();
    return element;
  }

  /** The processes are nearly always those of the last time, so they are asked while the registry confirms that. */
  async #readTop(
    request: ReadRequest,
    signal: AbortSignal,
  ): Promise<{ windows: XWindow[]; peers: Peer[]; nodes: Accessible[] }> {
    const expected = this.#lastPeers;
    const asked = Promise.all([this.#ownWindows(signal), this.#peers(signal)]);
    const early = expected && readTopLevels(expected, request, signal).catch(() => undefined);
    const [before, peers] = await asked;
    const lagging = peers.flatMap((peer) => peer.toolkit.catchUp?.(peer, signal) ?? []);
    this.#lastPeers = lagging.length > 0 ? undefined : peers;
    const windows = lagging.length > 0 ? await Promise.all(lagging).then(() => this.#ownWindows(signal)) : before;
    const isAsExpected = peers.length === expected?.length && peers.every((peer, at) => peer === expected[at]);
    return { windows, peers, nodes: (isAsExpected && (await early)) || (await readTopLevels(peers, request, signal)) };
  }

  /** A process may turn into another program, but not while it keeps a window. */
  #nameOf(window: XWindow | undefined): string {
    if (!window) return programName(this.pid);
    const { id, pid } = window.info;
    if (this.#named?.id !== id || this.#named.pid !== pid) this.#named = { id, pid, name: programName(pid) };
    return this.#named.name;
  }

  async #ownWindows(signal: AbortSignal): Promise<XWindow[]> {
    const windows = await this.#shared.windows.list(signal, this.#program.includes);
    for (const { info } of windows) this.#program.showsWindow(info.pid);
    return windows;
  }

  /** A new scan, and the element's object with nothing known about it but where its window is now. */
  async #revisit(
    element: LiveElement,
    request: RereadRequest,
    signal: AbortSignal,
  ): Promise<{ scan: Scan; node: Accessible | undefined }> {
    const scan = startScan(
      { ...request, hidden: element.states.includes('hidden') },
      await this.#ownWindows(signal),
      signal,
    );
    const node = origins.get(element)?.node?.renew(signal, ({ window, scale }) => {
      const now = scan.windows.find(({ info }) => info.id === window?.info.id);
      if (!now) throw new Gone();
      return { window: now, scale };
    });
    return { scan, node };
  }
}
