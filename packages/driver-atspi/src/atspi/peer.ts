import { ignoreError, PaneproofError } from '@paneproof/model';
import { BUS, Connection, ConnectionLost, ErrorReply, type Request } from '../dbus/connection.js';
import { INTERFACE_PREFIX, PROPERTIES, REGISTRY, type Reference, ROOT_PATH } from './protocol.js';
import type { Toolkit, ToolkitFinder } from './toolkit.js';

const PEER_GONE = /\.(ServiceUnknown|NameHasNoOwner|NoReply|Disconnected)$/;
const APPLICATION = `${INTERFACE_PREFIX}Application`;
/** The cheapest call that an app answers on its UI thread. */
const ROUND_TRIP: Request = { path: ROOT_PATH, interface: `${INTERFACE_PREFIX}Accessible`, member: 'GetRole' };
/** After this many answers on another connection, the app's main loop has surely taken a command. */
const TURNS_TO_TAKE = 3;

/** The name of the toolkit of an embedded tree whose process does not answer to its name. */
export const UNREACHABLE = '(unreachable)';

/** A spare connection rests for this many commands before it is used again. */
const RESTING_SPARES = 8;

/** A connection that has carried a command, and the windows that the app had before that. */
interface Spare {
  connection: Connection;
  windows: string[];
}

/** One process on the accessibility bus. */
export class Peer {
  /** Cleared once the app has refused `Collection.GetTree`. */
  hasBulkRead: boolean;
  /** The path of the object that last said it had taken the focus. */
  lastFocused: string | undefined;
  /** Where a toolkit checks a bulk read by them: the children that each object last listed, until it announces a change. */
  readonly listings = new Map<string, string>();
  readonly #bus: Connection;
  readonly #direct: { address: string; connection: Connection } | undefined;
  readonly #spares: Spare[] = [];
  readonly #findToolkit: ToolkitFinder;
  /** The processes whose trees hang in this one's, by their unique names. */
  readonly #guests = new Map<string, Peer>();
  #twin: Peer | undefined;

  static async connect(
    bus: Connection,
    name: string,
    pid: number,
    findToolkit: ToolkitFinder,
    signal: AbortSignal,
    /** For a process that serves no application object. */
    otherToolkit = '',
  ): Promise<Peer> {
    const ask = async (request: Request): Promise<string> => {
      const reply = await unlessRefused(bus.call({ ...request, destination: name, path: ROOT_PATH }, signal), bus);
      return String(reply?.[0] ?? '');
    };
    const property = (property: string) =>
      ask({ interface: PROPERTIES, member: 'Get', signature: 'ss', body: [APPLICATION, property] });
    const [toolkitName, version, address] = await Promise.all([
      property('ToolkitName'),
      property('Version'),
      ask({ interface: APPLICATION, member: 'GetApplicationBusAddress' }),
    ]);
    // The app's own socket is twice as fast as the bus. A sandbox may hide it.
    const connection = address
      ? await Connection.toPeer(address).catch(ignoreError('connecting directly to the app'))
      : undefined;
    return new Peer(
      bus,
      name,
      pid,
      findToolkit(toolkitName || otherToolkit, version, pid),
      version,
      findToolkit,
      connection && { address, connection },
    );
  }

  private constructor(
    bus: Connection,
    readonly name: string,
    readonly pid: number,
    readonly toolkit: Toolkit,
    /** The toolkit's. */
    readonly version: string,
    findToolkit: ToolkitFinder,
    direct: { address: string; connection: Connection } | undefined,
  ) {
    this.#bus = bus;
    this.#findToolkit = findToolkit;
    this.#direct = direct;
    this.hasBulkRead = direct !== undefined;
  }

  /** Resolves to nothing if the app refuses the call, as it does for an object that is gone. */
  call(request: Request, signal: AbortSignal): Promise<unknown[] | undefined> {
    const reply = this.#direct
      ? this.#direct.connection.call(request, signal)
      : this.#bus.call({ ...request, destination: this.name }, signal);
    return unlessRefused(reply, this.#bus);
  }

  /** The process that serves this object, which one of ours names as its child. It is not in the registry. */
  async guest([name, path]: Reference, signal: AbortSignal): Promise<Peer> {
    const askBus = async (member: string): Promise<unknown> =>
      (
        await this.#bus
          .call({ ...BUS, member, signature: 's', body: [name] }, signal)
          .catch(() => signal.throwIfAborted())
      )?.[0];
    const [owner, pid] = await Promise.all([askBus('GetNameOwner'), askBus('GetConnectionUnixProcessID')]);
    if (typeof owner !== 'string' || typeof pid !== 'number')
      return new Peer(this.#bus, name, 0, this.#findToolkit(UNREACHABLE, '', 0), '', this.#findToolkit, undefined);
    const known = owner === this.name ? this : this.#guests.get(owner);
    if (known) return known;
    const request = { ...ROUND_TRIP, destination: owner, path, member: 'GetAttributes' };
    const [attributes] = (await unlessRefused(this.#bus.call(request, signal), this.#bus)) ?? [];
    const { toolkit } = (attributes ?? {}) as Record<string, string>;
    const guest = await Peer.connect(this.#bus, owner, pid, this.#findToolkit, signal, toolkit);
    // Another call may have been quicker.
    if (this.#guests.has(owner)) guest.close();
    else this.#guests.set(owner, guest);
    return this.#guests.get(owner) ?? guest;
  }

  /** The same process, for the windows that it draws with another toolkit. */
  twin(toolkit: Toolkit): Peer {
    this.#twin ??= new Peer(this.#bus, this.name, this.pid, toolkit, '', this.#findToolkit, this.#direct);
    return this.#twin;
  }

  /** The guests that have been met so far. */
  guests(): Peer[] {
    return [...this.#guests.values()];
  }

  async roundTrip(signal: AbortSignal): Promise<void> {
    await this.call(ROUND_TRIP, signal);
  }

  /** Resolves when the registry has answered all that reached it before. */
  async registryRoundTrip(signal: AbortSignal): Promise<void> {
    await unlessRefused(this.#bus.call({ ...ROUND_TRIP, destination: REGISTRY }, signal), this.#bus);
  }

  /**
   * Sends a call that makes the app do something, and says whether the app took it. Its handler may run a modal dialog.
   * Then no reply comes, and the connection that carried it is dead until the dialog closes: so it gets one to itself.
   */
  async command(request: Request, signal: AbortSignal): Promise<boolean> {
    const spare = await this.#takeSpare(signal);
    const reply = spare ? spare.call(request, signal) : this.#bus.call({ ...request, destination: this.name }, signal);
    let replied = false;
    const outcome = reply.then(
      ([accepted]) => accepted !== false,
      // An app that ends on a command has taken it.
      (error: unknown) => (signal.aborted ? Promise.reject(error) : !isRefusal(error)),
    );
    const handlerStillRuns = async (): Promise<true> => {
      for (let turn = 0; turn < TURNS_TO_TAKE && !replied; turn++)
        await this.roundTrip(signal).catch(() => signal.throwIfAborted());
      return true;
    };
    try {
      return await Promise.race([outcome, handlerStillRuns()]);
    } finally {
      replied = true;
    }
  }

  close(): void {
    this.#direct?.connection.close();
    for (const other of [...this.#guests.values(), this.#twin]) other?.close();
    for (const { connection } of this.#spares) connection.close();
  }

  /**
   * Nothing may be sent on a connection whose handler still runs, not even to find that out: GTK deadlocks on the next
   * key press. So one is used again only when every window that opened since its command has closed.
   */
  async #takeSpare(signal: AbortSignal): Promise<Connection | undefined> {
    if (!this.#direct) return undefined;
    const [children = []] = (await this.call({ ...ROUND_TRIP, member: 'GetChildren' }, signal)) ?? [];
    const windows = (children as Reference[]).map(([, path]) => path);
    const rested = this.#spares
      .slice(0, -RESTING_SPARES)
      .findIndex((spare) => windows.every((path) => spare.windows.includes(path)));
    try {
      const used = rested < 0 ? undefined : this.#spares.splice(rested, 1)[0]?.connection;
      const connection = used ?? (await Connection.toPeer(this.#direct.address));
      this.#spares.push({ connection, windows });
      // The handshake must be over, or the command could arrive after the calls that are to prove it was taken.
      if (!used || used.lost) await connection.call(ROUND_TRIP, signal);
      return connection;
    } catch (error) {
      signal.throwIfAborted();
      throw new PaneproofError('STALE_REF', 'the app left the accessibility bus', { cause: error });
    }
  }
}

function unlessRefused(reply: Promise<unknown[]>, bus: Connection): Promise<unknown[] | undefined> {
  return reply.catch((error: unknown) => (isRefusal(error) ? undefined : Promise.reject(translate(error, bus))));
}

function isRefusal(error: unknown): boolean {
  return error instanceof ErrorReply && !PEER_GONE.test(error.errorName);
}

export function translate(error: unknown, bus: Connection): unknown {
  if (!(error instanceof ErrorReply || error instanceof ConnectionLost)) return error;
  if (bus.lost) return new PaneproofError('DESKTOP_UNAVAILABLE', 'the accessibility bus is gone', { cause: error });
  return new PaneproofError('STALE_REF', 'the app left the accessibility bus', { cause: error });
}
