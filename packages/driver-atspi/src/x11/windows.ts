import {
  ignoreCode,
  intersect,
  type NativeWindow,
  type Point,
  type Rect,
  sameRect,
  type WindowCommand,
} from '@paneproof/model';
import { syncWithManager } from './barriers.js';
import type { XConnection } from './connection.js';
import { clientAreaOf, describe, isTiny, readFacts, VIEWABLE, type XWindow } from './describe.js';

export type { XWindow };

const ANY_PROCESS = (): boolean => true;
const LOCAL_CLIENT_PID = 2;
const ICONIC_STATE = 3;
const NORTH_WEST_GRAVITY = 1;
const MOVE = 0b0011 << 8;
const RESIZE = 0b1100 << 8;
/** Requests from a pager count as the user's own wish, so the manager does not refuse them. */
const FROM_PAGER = 2;
const REMOVE = 0;
const ADD = 1;
/** GTK maps and unmaps a drag's icon once in each frame of its flight. It has ended when it stays away for this long. */
const ICON_ABSENCE = 200;

/** The top-level windows of an X display, through the window manager's EWMH properties. */
export class Windows {
  readonly #x: XConnection;
  /** The mapped children of the root that bypass the window manager, oldest first. */
  readonly #popups = new Set<number>();
  /** Those that were too small to be anything when we came, as the window manager's own is, until they change. */
  readonly #tinyPopups = new Set<number>();
  /** When each popup that still exists was last unmapped. */
  readonly #unmappedAt = new Map<number, number>();
  readonly #lastListed = new WeakMap<object, number[]>();

  constructor(x: XConnection) {
    this.#x = x;
    x.onEvent((event) => {
      if (event.wid === undefined) return;
      if (event.name === 'MapNotify' && event.overrideRedirect) this.#popups.add(event.wid);
      if (event.name === 'ConfigureNotify' && event.wid1 && this.#tinyPopups.delete(event.wid1))
        this.#popups.add(event.wid1);
      if (event.name === 'UnmapNotify' && this.#popups.has(event.wid))
        this.#unmappedAt.set(event.wid, performance.now());
      if (event.name === 'DestroyNotify') this.#unmappedAt.delete(event.wid);
      if (event.name === 'UnmapNotify' || event.name === 'DestroyNotify')
        for (const windows of [this.#popups, this.#tinyPopups]) windows.delete(event.wid);
    });
  }

  /** Notes the popups that were open before we connected. */
  async start(signal: AbortSignal): Promise<void> {
    const x = this.#x;
    const { children } = await x.request('QueryTree', [x.root], signal);
    const attributes = await Promise.all(
      children.map((id) => unlessGone(x.request('GetWindowAttributes', [id], signal))),
    );
    for (const [at, id] of children.entries()) {
      if (!attributes[at]?.overrideRedirect || attributes[at].mapState !== VIEWABLE) continue;
      const area = await unlessGone(clientAreaOf(x, id, signal));
      if (area) (isTiny(area) ? this.#tinyPopups : this.#popups).add(id);
    }
  }

  /** Oldest first, with popups after the others. `accepts` is asked with each window's process id. */
  async list(signal: AbortSignal, accepts: (pid: number) => boolean = ANY_PROCESS): Promise<XWindow[]> {
    const x = this.#x;
    const lists = [x.numbers(x.root, '_NET_CLIENT_LIST', signal), x.numbers(x.root, '_NET_ACTIVE_WINDOW', signal)];
    // The windows of the last time are mostly still there, and asking about them now saves two round trips.
    const expected = this.#lastListed.get(accepts) ?? [];
    const ask = (id: number) => unlessGone(Promise.all([this.pidOf(id, signal), readFacts(x, id, signal)]));
    const [[managed = [], [active] = []], early] = await Promise.all([
      Promise.all(lists),
      Promise.all(expected.map(ask)),
    ]);
    const windows = [...managed, ...this.#popups].map(async (id) => {
      const [pid = await this.pidOf(id, signal), facts] = early[expected.indexOf(id)] ?? [];
      if (!accepts(pid)) return undefined;
      const identity = { id, pid, active: id === active, popup: !managed.includes(id) };
      return describe(x, identity, facts ?? (await readFacts(x, id, signal)));
    });
    const found = (await Promise.all(windows.map(unlessGone))).filter((window) => window !== undefined);
    this.#lastListed.set(
      accepts,
      found.flatMap(({ info }) => (info.kind === 'popup' ? [] : [info.id])),
    );
    return found;
  }

  /** The topmost first. */
  async stacking(signal: AbortSignal): Promise<number[]> {
    return [...(await this.#x.numbers(this.#x.root, '_NET_CLIENT_LIST_STACKING', signal)), ...this.#popups].reverse();
  }

  async at(point: Point, signal: AbortSignal): Promise<XWindow | undefined> {
    const x = this.#x;

    const under: number[] = [];
    for (let window = x.root; window !== 0 && under.length < 4; ) {
      const parent = window;
      window = (await x.request('TranslateCoordinates', [x.root, parent, point.x, point.y], signal)).child;
      under.push(window);
    }
    const windows = await this.list(signal);
    const direct = windows.find(({ info }) => under.includes(info.id));
    if (direct) return direct;
    // The point is on a frame.
    const frames = await Promise.all(windows.map(({ info }) => unlessGone(this.frameOf(info.id, signal))));
    return windows[frames.indexOf(under[0])];
  }

  /** The window that bypasses the window manager, fills the screen and takes the pointer, as a screen locker's does. */
  async screenLocker(signal: AbortSignal): Promise<NativeWindow | undefined> {
    if (this.#popups.size === 0) return undefined;
    const screen = await clientAreaOf(this.#x, this.#x.root, signal);
    const areas = await Promise.all([...this.#popups].map((id) => unlessGone(clientAreaOf(this.#x, id, signal))));
    const fills = (area: Rect | undefined): boolean => area !== undefined && sameRect(intersect(area, screen), screen);
    const top = areas.some(fills) ? (await this.at({ x: 0, y: 0 }, signal))?.info : undefined;
    return top?.kind === 'popup' && fills(top.bounds) ? top : undefined;
  }

  /** Whether one of these processes shows a drag's icon. After a drop, that may fly back and take a press on its way. */
  async showsDragIcon(accepts: (pid: number) => boolean, signal: AbortSignal): Promise<boolean> {
    const x = this.#x;
    const isIcon = async (id: number): Promise<boolean> =>
      (await x.numbers(id, '_NET_WM_WINDOW_TYPE', signal)).includes(x.atoms._NET_WM_WINDOW_TYPE_DND) &&
      accepts(await this.pidOf(id, signal)) &&
      !isTiny(await clientAreaOf(x, id, signal));
    const recent = [...this.#unmappedAt].flatMap(([id, time]) => (performance.now() - time < ICON_ABSENCE ? id : []));
    return (await Promise.all([...this.#popups, ...recent].map((id) => unlessGone(isIcon(id))))).some(Boolean);
  }

  /** The child of the root that is or holds this window. */
  async frameOf(window: number, signal: AbortSignal): Promise<number> {
    const { parent } = await this.#x.request('QueryTree', [window], signal);
    return parent === this.#x.root || parent === 0 ? window : this.frameOf(parent, signal);
  }

  async control({ id, bounds, state }: NativeWindow, command: WindowCommand, signal: AbortSignal): Promise<void> {
    const x = this.#x;
    const maximized = [x.atoms._NET_WM_STATE_MAXIMIZED_HORZ, x.atoms._NET_WM_STATE_MAXIMIZED_VERT];
    const setMaximized = (change: number): void => x.tellManager(id, '_NET_WM_STATE', change, ...maximized, FROM_PAGER);
    const unminimize = (): void => {
      if (state === 'minimized') x.client.MapWindow(id);
    };
    switch (command.type) {
      case 'activate':
        x.tellManager(id, '_NET_ACTIVE_WINDOW', FROM_PAGER);
        break;
      case 'close':
        x.tellManager(id, '_NET_CLOSE_WINDOW', 0, FROM_PAGER);
        break;
      case 'minimize':
        x.tellManager(id, 'WM_CHANGE_STATE', ICONIC_STATE);
        break;
      case 'maximize':
        unminimize();
        setMaximized(ADD);
        break;
      case 'restore':
        unminimize();
        if (state === 'maximized') setMaximized(REMOVE);
        break;
      case 'move':
      case 'resize': {
        if (state === 'maximized') setMaximized(REMOVE);
        const [client, [shadowLeft = 0, , shadowTop = 0]] = await Promise.all([
          clientAreaOf(this.#x, id, signal),
          x.numbers(id, '_GTK_FRAME_EXTENTS', signal),
        ]);
        const flags = NORTH_WEST_GRAVITY | (FROM_PAGER << 12);
        if (command.type === 'move') {
          x.tellManager(id, '_NET_MOVERESIZE_WINDOW', flags | MOVE, command.x - shadowLeft, command.y - shadowTop);
        } else {
          const [width, height] = [
            command.width - bounds.width + client.width,
            command.height - bounds.height + client.height,
          ];
          x.tellManager(id, '_NET_MOVERESIZE_WINDOW', flags | RESIZE, 0, 0, Math.max(1, width), Math.max(1, height));
        }
      }
    }
    await syncWithManager(x, signal);
  }

  /** The server knows who connected; the property is missing in old programs and wrong in sandboxed ones. */
  async pidOf(id: number, signal: AbortSignal): Promise<number> {
    const x = this.#x;
    const { res } = x.extensions;
    const ids = res
      ? await x.ask<{ value: number[] }[]>(
          (_, reply) => res.QueryClientIds([{ client: id, mask: LOCAL_CLIENT_PID }], reply),
          signal,
        )
      : [];
    return ids[0]?.value[0] || ((await x.numbers(id, '_NET_WM_PID', signal))[0] ?? 0);
  }
}

const unlessGone = <T>(request: Promise<T>): Promise<T | undefined> => request.catch(ignoreCode('STALE_REF'));
