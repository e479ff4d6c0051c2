import { PaneproofError } from '@paneproof/model';
import type { Message } from 'dbus-native';
import { BUS, type Connection, ErrorReply } from '../dbus/connection.js';
import { addMatch } from '../dbus/names.js';
import { Peer, translate } from './peer.js';
import { INTERFACE_PREFIX, REGISTRY, type Reference, ROOT_PATH } from './protocol.js';
import type { ToolkitFinder } from './toolkit.js';

/** Apps send only the events that someone has registered for. These are the ones that can end a wait. */
const EVENTS = [
  'object:state-changed',
  'object:children-changed',
  'object:text-changed',
  'object:property-change',
  'window:',
];
const REMEMBERED_SHOWN = 32;

/** What is known about one name on the bus. Names are never reused. */
interface Member {
  pid: number;
  peer?: Peer;
  /** The objects that last said they had appeared, newest last. */
  shown: string[];
}

/** The apps on an accessibility bus, and their events. */
export class Registry {
  readonly #bus: Connection;
  readonly #findToolkit: ToolkitFinder;
  readonly #members = new Map<string, Member>();
  readonly #listeners = new Set<(event: Message, pid: number | undefined) => void>();

  constructor(bus: Connection, findToolkit: ToolkitFinder) {
    this.#bus = bus;
    this.#findToolkit = findToolkit;
    bus.onSignal((signal) => this.#onEvent(signal));
  }

  async start(signal: AbortSignal): Promise<void> {
    const request = {
      destination: REGISTRY,
      path: '/org/a11y/atspi/registry',
      interface: REGISTRY,
      member: 'RegisterEvent',
    };
    await Promise.all([
      ...['Object', 'Window'].map((kind) =>
        addMatch(this.#bus, `interface='${INTERFACE_PREFIX}Event.${kind}'`, signal),
      ),
      ...EVENTS.map((event) =>
        this.#bus.call({ ...request, signature: 'sass', body: [event, [], ''] }, signal, { start: true }),
      ),
    ]);
  }

  /** The registered processes that `accepts` takes. No other app is asked anything, so a frozen one does no harm. */
  async peers(accepts: (pid: number) => boolean, signal: AbortSignal): Promise<Peer[]> {
    const request = {
      destination: REGISTRY,
      path: ROOT_PATH,
      interface: `${INTERFACE_PREFIX}Accessible`,
      member: 'GetChildren',
    };
    const [apps] = await this.#bus.call(request, signal).catch((error: unknown) => {
      throw error instanceof ErrorReply
        ? new PaneproofError('DESKTOP_UNAVAILABLE', this.#bus.deeperCause?.() ?? 'the accessibility registry is gone')
        : translate(error, this.#bus);
    });
    const names = new Set((apps as Reference[]).map(([name]) => name));
    for (const [name, member] of this.#members) {
      if (names.has(name)) continue;
      member.peer?.close();
      this.#members.delete(name);
    }
    const peers = await Promise.all([...names].map((name) => this.#peer(name, accepts, signal)));
    return peers.filter((peer) => peer !== undefined);
  }

  /** Where to look for a popup that is nobody's child, as Qt's context menus are. Each must be checked live. */
  recentlyShown(peer: Peer): string[] {
    return this.#members.get(peer.name)?.shown.toReversed() ?? [];
  }

  /** Calls the listener for each event of any app, until the returned function is called. `peers` finds the pids. */
  onEvent(listener: (event: Message, pid: number | undefined) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  close(): void {
    for (const { peer } of this.#members.values()) peer?.close();
    this.#bus.close();
  }

  async #peer(name: string, accepts: (pid: number) => boolean, signal: AbortSignal): Promise<Peer | undefined> {
    let member = this.#members.get(name);
    if (!member) {
      const request = { ...BUS, member: 'GetConnectionUnixProcessID', signature: 's', body: [name] };
      const reply = await this.#bus.call(request, signal).catch(() => signal.throwIfAborted());
      if (!reply) return undefined;
      member = this.#members.get(name) ?? { pid: Number(reply[0]), shown: [] };
      this.#members.set(name, member);
    }
    if (!accepts(member.pid)) return undefined;
    if (!member.peer) {
      const peer = await Peer.connect(this.#bus, name, member.pid, this.#findToolkit, signal);
      // Another call may have been quicker.
      if (member.peer || this.#bus.lost) peer.close();
      member.peer ??= peer;
    }
    return member.peer;
  }

  #onEvent(event: Message): void {
    const { sender = '', path = '', member: kind, body = [] } = event;
    const member = this.#members.get(sender);
    if (member && kind === 'StateChanged' && body[0] === 'showing' && body[1] === 1) {
      member.shown = [...member.shown.filter((each) => each !== path), path].slice(-REMEMBERED_SHOWN);
    }
    if (member?.peer && kind === 'StateChanged' && body[0] === 'focused' && body[1] === 1)
      member.peer.lastFocused = path;
    if (kind === 'ChildrenChanged') member?.peer?.listings.delete(path);
    const pid = (member ?? this.#hostOf(sender))?.pid;
    for (const listener of this.#listeners) listener(event, pid);
  }

  /** The events of an embedded tree are those of the app that shows it. */
  #hostOf(sender: string): Member | undefined {
    return [...this.#members.values()].find(({ peer }) => peer?.guests().some(({ name }) => name === sender));
  }
}
