import { abortable, ignoreError, PaneproofError, within } from '@paneproof/model';
import {
  type Extensions,
  type Property,
  type Reply,
  type Requests,
  type XClient,
  type XDisplay,
  type XEvent,
  x11,
} from './library.js';

const ATOM_NAMES = [
  'ATOM',
  'AT_SPI_BUS',
  'CLIPBOARD',
  'INCR',
  'PANEPROOF_TRANSFER',
  'RESOURCE_MANAGER',
  'STRING',
  'TARGETS',
  'UTF8_STRING',
  'WM_CHANGE_STATE',
  'WM_NAME',
  'WM_PROTOCOLS',
  'WM_TRANSIENT_FOR',
  'WM_WINDOW_ROLE',
  '_XSETTINGS_S0',
  '_XSETTINGS_SETTINGS',
  'XdndSelection',
  '_GTK_FRAME_EXTENTS',
  '_NET_ACTIVE_WINDOW',
  '_NET_CLIENT_LIST',
  '_NET_CLIENT_LIST_STACKING',
  '_NET_CLOSE_WINDOW',
  '_NET_FRAME_EXTENTS',
  '_NET_MOVERESIZE_WINDOW',
  '_NET_REQUEST_FRAME_EXTENTS',
  '_NET_SUPPORTED',
  '_NET_SYSTEM_TRAY_S0',
  '_NET_WM_NAME',
  '_NET_WM_PID',
  '_NET_WM_PING',
  '_NET_WM_STATE',
  '_NET_WM_STATE_HIDDEN',
  '_NET_WM_STATE_MAXIMIZED_HORZ',
  '_NET_WM_STATE_MAXIMIZED_VERT',
  '_NET_WM_STATE_MODAL',
  '_NET_WM_WINDOW_TYPE',
  '_NET_WM_WINDOW_TYPE_DIALOG',
  '_NET_WM_WINDOW_TYPE_DND',
  '_NET_WM_WINDOW_TYPE_DOCK',
  '_NET_WM_WINDOW_TYPE_NORMAL',
  '_NET_WM_WINDOW_TYPE_TOOLTIP',
] as const;

export type AtomName = (typeof ATOM_NAMES)[number];

type Auth = { name: string; data: string };

/** The protocol's own atoms are the same on every server. */
const LAST_PREDEFINED_ATOM = 68;
const ANY_TYPE = 0;
const KEEP = 0;
/** In units of four bytes. */
const WHOLE_PROPERTY = 0x4000000;
const INPUT_ONLY = 2;
const LARGEST_COORDINATE = 0x7fff;
const { PropertyChange, StructureNotify, SubstructureNotify, SubstructureRedirect } = x11.eventMask;

/** The errors for a request about a window that has been destroyed or unmapped, or about its pixmap or cursor. */
const GONE = { BadWindow: 3, BadPixmap: 4, BadCursor: 6, BadMatch: 8, BadDrawable: 9 };

function fromXError(error: Error & { error?: number }): PaneproofError {
  return Object.values(GONE).some((code) => code === error.error)
    ? new PaneproofError('STALE_REF', `a window went away (${error.message})`)
    : new PaneproofError('DESKTOP_UNAVAILABLE', `the X server refused a request: ${error.message}`, { cause: error });
}

export function numbersIn(property: Property | undefined): number[] {
  const numbers: number[] = [];
  for (let at = 0; property?.format === 32 && at < property.data.length; at += 4)
    numbers.push(property.data.readUInt32LE(at));
  return numbers;
}

/** A connection to an X server, with promises. A request about a window that has gone rejects with `STALE_REF`. */
export class XConnection {
  readonly root: number;
  /** An unmapped window of ours, for the clipboard and for messages. */
  readonly own: number;
  readonly atoms = {} as Record<AtomName, number>;
  readonly extensions: Partial<Extensions> = {};
  readonly #client: XClient;
  readonly #lost = new AbortController();
  readonly #pending = new Set<(reason: unknown) => void>();
  readonly #listeners = new Set<(event: XEvent) => void>();

  static async open(name: string, auth: Auth | undefined, signal: AbortSignal): Promise<XConnection> {
    const connection = await XConnection.#connect(name, auth, signal);
    await connection.#prepare(signal).catch((error: unknown) => {
      connection.close();
      throw error;
    });
    return connection;
  }

  static #connect(name: string, auth: Auth | undefined, signal: AbortSignal): Promise<XConnection> {
    const connecting = new Promise<XConnection>((resolve, reject) => {
      const client = x11.createClient({ display: name, shm: false, ...(auth && { auth }) }, (error, display) => {
        if (error) reject(error);
        else resolve(new XConnection(client, display, name, (again) => XConnection.#connect(name, auth, again)));
      });
      client.once('error', reject);
      // Later ones are about requests without a reply, mostly to a window that has just gone.
      client.on('error', ignoreError('an X request'));
    });
    return abortable(connecting, signal);
  }

  private constructor(
    client: XClient,
    readonly display: XDisplay,
    name: string,
    /** Opens a second connection to the same server, without atoms, extensions or events. */
    readonly another: (signal: AbortSignal) => Promise<XConnection>,
  ) {
    this.#client = client;
    this.root = (display.screen[Number(/\.(\d+)$/.exec(name)?.[1] ?? 0)] ?? display.screen[0])?.root ?? 0;
    this.own = client.AllocID();
    // The package shares one cache of atoms among all connections, but each server numbers them its own way.
    client.atoms = Object.fromEntries(Object.entries(client.atoms).filter(([, atom]) => atom <= LAST_PREDEFINED_ATOM));
    client.atom_names = {};
    client.on('event', (event: XEvent) => {
      // A listener may answer an event, which throws once the connection is closed.
      if (!this.lost.aborted) for (const listener of [...this.#listeners]) listener(event);
    });
    const lose = (): void => this.#lose(`the display ${name} is gone`);
    client.on('end', lose);
    client.stream?.on('close', lose);
  }

  async #prepare(signal: AbortSignal): Promise<void> {
    const atoms = ATOM_NAMES.map(async (name) => {
      this.atoms[name] = await this.request('InternAtom', [false, name], signal);
    });
    const extensions = (['xtest', 'res', 'composite', 'shape', 'xinerama', 'fixes'] as const).map(async (name) => {
      const extension = await this.ask<unknown>((x, reply) => x.require(name, reply), signal).catch(
        ignoreError('loading an X extension'),
      );
      Object.assign(this.extensions, { [name]: extension });
    });
    await Promise.all([...atoms, ...extensions]);
    // Toolkits answer a ping on the root window, under one or the other of the structure masks.
    this.client.ChangeWindowAttributes(this.root, { eventMask: PropertyChange | StructureNotify | SubstructureNotify });
    this.client.CreateWindow(this.own, this.root, -1, -1, 1, 1, 0, 0, INPUT_ONLY, 0, { eventMask: PropertyChange });
  }

  /** For requests without a reply. */
  get client(): XClient {
    this.#lost.signal.throwIfAborted();
    return this.#client;
  }

  /** Sends a core request that has a reply. */
  request<Name extends keyof Requests>(name: Name, args: Parameters<Requests[Name]>, signal: AbortSignal) {
    return this.ask<ReturnType<Requests[Name]>>(
      (client, reply) => Reflect.apply(Reflect.get(client, name), client, [...args, reply]),
      signal,
    );
  }

  /** Sends any other request that has a reply, such as an extension's. */
  ask<T>(send: (client: XClient, reply: Reply<T>) => void, signal: AbortSignal): Promise<T> {
    const answer = new Promise<T>((resolve, reject) => {
      this.#gather();
      send(this.client, (error, value) => {
        this.#pending.delete(reject);
        if (error) reject(fromXError(error));
        else resolve(value);
        return true;
      });
      this.#pending.add(reject);
    });
    return abortable(answer, signal);
  }

  /** The requests of one turn of the event loop go in one write, which wakes the server once. */
  #gather(): void {
    const { stream } = this.#client;
    if (!stream || stream.writableCorked > 0) return;
    stream.cork();
    process.nextTick(() => stream.uncork());
  }

  /** Resolves when the server has handled all that was sent. */
  async flush(signal: AbortSignal): Promise<void> {
    await this.request('GetInputFocus', [], signal);
  }

  property(window: number, name: AtomName, signal: AbortSignal): Promise<Property> {
    return this.request('GetProperty', [KEEP, window, this.atoms[name], ANY_TYPE, 0, WHOLE_PROPERTY], signal);
  }

  async numbers(window: number, name: AtomName, signal: AbortSignal): Promise<number[]> {
    return numbersIn(await this.property(window, name, signal));
  }

  async text(window: number, name: AtomName, signal: AbortSignal): Promise<string> {
    const { data, type } = await this.property(window, name, signal);
    return data.toString(type === this.atoms.STRING ? 'latin1' : 'utf8');
  }

  /** Tells a window's program that the keyboard has come or gone. The real focus stays where it is. */
  tellOfFocus(window: number, name: 'FocusIn' | 'FocusOut'): void {
    this.client.SendEvent(window, false, 0, { name, wid: window });
  }

  /** Sends an EWMH request about a window to the window manager. */
  tellManager(window: number, message: AtomName, ...data: number[]): void {
    const padded = [...data, 0, 0, 0, 0, 0].slice(0, 5).map((value) => value >>> 0);
    this.client.SendClientMessage(
      this.root,
      window,
      this.atoms[message],
      32,
      padded,
      SubstructureNotify | SubstructureRedirect,
    );
  }

  /** Injects a key, button or motion event through XTEST. */
  fakeInput(type: number, detail: number, { x, y } = { x: 0, y: 0 }): void {
    this.#lost.signal.throwIfAborted();
    const coordinate = (value: number): number => Math.max(0, Math.min(value, LARGEST_COORDINATE));
    this.extensions.xtest?.FakeInput(type, detail, 0, this.root, coordinate(x), coordinate(y));
  }

  /** Calls the listener for each event, until the returned function is called. */
  onEvent(listener: (event: XEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Runs `send`, and resolves to the first event from then on that passes the test; to nothing after `timeout` ms. */
  eventAfter(
    send: () => void,
    test: (event: XEvent) => boolean,
    signal: AbortSignal,
    timeout?: number,
  ): Promise<XEvent | undefined> {
    let stop = (): void => {};
    const event = new Promise<XEvent | undefined>((resolve, reject) => {
      const unlisten = this.onEvent((each) => test(each) && resolve(each));
      this.#pending.add(reject);
      stop = () => {
        unlisten();
        this.#pending.delete(reject);
      };
      this.#lost.signal.throwIfAborted();
      send();
    });
    return abortable(timeout === undefined ? event : within(timeout, event), signal).finally(stop);
  }

  /** Aborts when the connection is lost or closed, with the error that each request gives from then on. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  close(why = 'the desktop has been closed'): void {
    this.#lose(why);
    this.#client.stream?.destroy();
  }

  #lose(message: string): void {
    this.#lost.abort(new PaneproofError('DESKTOP_UNAVAILABLE', message));
    for (const reject of this.#pending) reject(this.#lost.signal.reason);
    this.#pending.clear();
  }
}
