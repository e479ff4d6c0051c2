import {
  hasCode,
  intersect,
  type NativeWindow,
  type Point,
  type Rect,
  sameRect,
  type WindowCommand,
} from '@paneproof/model';
import { syncWithManager } from './barriers.js';
import type { XConnection } from './connection.js';
import type { Geometry } from './library.js';

/** A top-level window, with what only this driver needs. */
export interface XWindow {
  info: NativeWindow;
  /** The area that the program draws. */
  client: Rect;
  modal: boolean;
  tooltip: boolean;
  /** Whether it is GTK's file dialog, which Chromium and Electron use too. */
  choosesFile: boolean;
}

const INPUT_OUTPUT = 1;
const VIEWABLE = 2;
const LOCAL_CLIENT_PID = 2;
const ICONIC_STATE = 3;
const NORTH_WEST_GRAVITY = 1;
const MOVE = 0b0011 << 8;
const RESIZE = 0b1100 << 8;
/** Requests from a pager count as the user's own wish, so the manager does not refuse them. */
const FROM_PAGER = 2;
const REMOVE = 0;
const ADD = 1;
/** Toolkits keep tiny mapped windows for their own grabs. */
const SMALLEST_POPUP = 3;

/** The top-level windows of an X display, through the window manager's EWMH properties. */
export class Windows {
  readonly #x: XConnection;
  /** The mapped children of the root that bypass the window manager, oldest first. */
  readonly #popups = new Set<number>();

  constructor(x: XConnection) {
    this.#x = x;
    x.onEvent((event) => {
      if (event.wid === undefined) return;
      if (event.name === 'MapNotify' && event.overrideRedirect) this.#popups.add(event.wid);
      if (event.name === 'UnmapNotify' || event.name === 'DestroyNotify') this.#popups.delete(event.wid);
    });
  }

  /** Notes the popups that were open before we connected. */
  async start(signal: AbortSignal): Promise<void> {
    const { children } = await this.#tree(this.#x.root, signal);
    const attributes = await Promise.all(children.map((id) => unlessGone(this.#attributes(id, signal))));
    for (const [at, id] of children.entries()) {
      if (attributes[at]?.overrideRedirect && attributes[at].mapState === VIEWABLE) this.#popups.add(id);
    }
  }

  /** Oldest first, with popups after the others. `accepts` is asked with each window's process id. */
  async list(signal: AbortSignal, accepts: (pid: number) => boolean = () => true): Promise<XWindow[]> {
    const x = this.#x;
    const [managed, [active]] = await Promise.all([
      x.numbers(x.root, '_NET_CLIENT_LIST', signal),
      x.numbers(x.root, '_NET_ACTIVE_WINDOW', signal),
    ]);
    const windows = [...managed, ...this.#popups].map(async (id) => {
      const pid = await this.#pidOf(id, signal);
      return accepts(pid)
        ? this.#describe(id, { pid, active: id === active, popup: !managed.includes(id) }, signal)
        : undefined;
    });
    return (await Promise.all(windows.map(unlessGone))).filter((window) => window !== undefined);
  }

  async at(point: Point, signal: AbortSignal): Promise<XWindow | undefined> {
    const x = this.#x;

    const under: number[] = [];
    for (let window = x.root; window !== 0 && under.length < 4; ) {
      const parent = window;
      window = (
        await x.ask<{ child: number }>(
          (client, reply) => client.TranslateCoordinates(x.root, parent, point.x, point.y, reply),
          signal,
        )
      ).child;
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
  async shield(signal: AbortSignal): Promise<NativeWindow | undefined> {
    if (this.#popups.size === 0) return undefined;
    const screen = await this.#clientArea(this.#x.root, signal);
    const areas = await Promise.all([...this.#popups].map((id) => unlessGone(this.#clientArea(id, signal))));
    const fills = (area: Rect | undefined): boolean => area !== undefined && sameRect(intersect(area, screen), screen);
    const top = areas.some(fills) ? (await this.at({ x: 0, y: 0 }, signal))?.info : undefined;
    return top?.kind === 'popup' && fills(top.bounds) ? top : undefined;
  }

  /** The child of the root that is or holds this window. */
  async frameOf(window: number, signal: AbortSignal): Promise<number> {
    const { parent } = await this.#tree(window, signal);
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
          this.#clientArea(id, signal),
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

  async #describe(
    id: number,
    { pid, active, popup }: { pid: number; active: boolean; popup: boolean },
    signal: AbortSignal,
  ): Promise<XWindow | undefined> {
    const x = this.#x;
    const { atoms } = x;
    const [attributes, client, title, legacyTitle, types, states, [owner], frame, shadow, purpose] = await Promise.all([
      this.#attributes(id, signal),
      this.#clientArea(id, signal),
      x.text(id, '_NET_WM_NAME', signal),
      x.text(id, 'WM_NAME', signal),
      x.numbers(id, '_NET_WM_WINDOW_TYPE', signal),
      x.numbers(id, '_NET_WM_STATE', signal),
      x.numbers(id, 'WM_TRANSIENT_FOR', signal),
      x.numbers(id, '_NET_FRAME_EXTENTS', signal),
      x.numbers(id, '_GTK_FRAME_EXTENTS', signal),
      x.text(id, 'WM_WINDOW_ROLE', signal),
    ]);
    const minimized = states.includes(atoms._NET_WM_STATE_HIDDEN);
    if (attributes.klass !== INPUT_OUTPUT || (attributes.mapState !== VIEWABLE && !minimized)) return undefined;
    if (
      popup &&
      (Math.min(client.width, client.height) < SMALLEST_POPUP || types.includes(atoms._NET_WM_WINDOW_TYPE_DND))
    )
      return undefined;

    const [left = 0, right = 0, top = 0, bottom = 0] = [0, 1, 2, 3].map(
      (side) => (frame[side] ?? 0) - (shadow[side] ?? 0),
    );
    const bounds = {
      x: client.x - left,
      y: client.y - top,
      width: client.width + left + right,
      height: client.height + top + bottom,
    };
    const maximized =
      states.includes(atoms._NET_WM_STATE_MAXIMIZED_HORZ) && states.includes(atoms._NET_WM_STATE_MAXIMIZED_VERT);
    const isDialog = types.length > 0 ? types.includes(atoms._NET_WM_WINDOW_TYPE_DIALOG) : Boolean(owner);
    const info: NativeWindow = {
      id,
      pid,
      title: popup ? '' : title || legacyTitle,
      kind: popup ? 'popup' : isDialog ? 'dialog' : 'normal',
      bounds,
      state: minimized ? 'minimized' : maximized ? 'maximized' : 'normal',
      active,
    };
    return {
      info,
      client,
      modal: states.includes(atoms._NET_WM_STATE_MODAL),
      tooltip: types.includes(atoms._NET_WM_WINDOW_TYPE_TOOLTIP),
      choosesFile: purpose === 'GtkFileChooserDialog',
    };
  }

  /** The server knows who connected; the property is missing in old programs and wrong in sandboxed ones. */
  async #pidOf(id: number, signal: AbortSignal): Promise<number> {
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

  async #clientArea(id: number, signal: AbortSignal): Promise<Rect> {
    const x = this.#x;
    const [{ width, height }, { destX, destY }] = await Promise.all([
      x.ask<Geometry>((client, reply) => client.GetGeometry(id, reply), signal),
      x.ask<{ destX: number; destY: number }>(
        (client, reply) => client.TranslateCoordinates(id, x.root, 0, 0, reply),
        signal,
      ),
    ]);
    return { x: destX, y: destY, width, height };
  }

  #attributes(id: number, signal: AbortSignal): Promise<{ klass: number; mapState: number; overrideRedirect: number }> {
    return this.#x.ask((client, reply) => client.GetWindowAttributes(id, reply), signal);
  }

  #tree(id: number, signal: AbortSignal): Promise<{ parent: number; children: number[] }> {
    return this.#x.ask((client, reply) => client.QueryTree(id, reply), signal);
  }
}

async function unlessGone<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasCode(error, 'STALE_REF')) return undefined;
    throw error;
  }
}
