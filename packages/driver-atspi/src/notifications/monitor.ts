import { randomUUID } from 'node:crypto';
import { abortable, type NotificationInfo } from '@paneproof/model';
import type { Message } from 'dbus-native';
import { BUS, Connection } from '../dbus/connection.js';
import { NOTIFICATIONS, NOTIFY_ARGUMENTS, type Notify, toNotification } from './protocol.js';

const NOTIFY_SIGNATURE = Object.values(NOTIFY_ARGUMENTS).join('');
/** A daemon that never answers, or never says that one has closed, must not fill our memory. */
const MOST_KEPT = 1000;

/** Follows what apps send to a notification daemon, which has no way to tell us. It keeps that in memory only. */
export class Monitor {
  readonly #connection: Connection;
  /** The start of names that nobody owns. Asking for one puts a mark into the stream of messages. */
  readonly #mark = `org.paneproof.Mark_${randomUUID().replaceAll('-', '')}`;
  readonly #awaitingMarks = new Map<unknown, () => void>();
  readonly #unanswered = new Map<string, Notify>();
  readonly #shown = new Map<number, NotificationInfo>();
  #marks = 0;

  static async open(address: string, signal: AbortSignal): Promise<Monitor> {
    const monitor = new Monitor(await Connection.toBus(address, signal));
    const rules = [
      `type='method_call',interface='${NOTIFICATIONS.interface}',member='Notify'`,
      `sender='${NOTIFICATIONS.destination}'`,
      `type='signal',member='NameOwnerChanged',arg0='${NOTIFICATIONS.destination}'`,
      `type='method_call',member='NameHasOwner',arg0namespace='${monitor.#mark}'`,
    ];
    try {
      await monitor.#connection.becomeMonitor(rules, (message) => monitor.#handle(message), signal);
    } catch (error) {
      monitor.close();
      throw error;
    }
    return monitor;
  }

  private constructor(connection: Connection) {
    this.#connection = connection;
    connection.onClose(() => {
      this.#shown.clear();
      for (const resolve of this.#awaitingMarks.values()) resolve();
    });
  }

  /** Those that show, with all that the bus had passed on when this was called. */
  async list(bus: Connection, signal: AbortSignal): Promise<NotificationInfo[]> {
    if (this.#connection.lost) return [];
    const name = `${this.#mark}.n${++this.#marks}`;
    const marked = new Promise<void>((resolve) => this.#awaitingMarks.set(name, resolve));
    try {
      await bus.call({ ...BUS, member: 'NameHasOwner', signature: 's', body: [name] }, signal);
      await abortable(marked, signal);
    } finally {
      this.#awaitingMarks.delete(name);
    }
    return [...this.#shown.values()];
  }

  close(): void {
    this.#connection.close();
  }

  #handle({ member, sender, serial, destination, replySerial, signature, body = [] }: Message): void {
    if (member === 'NameHasOwner') this.#awaitingMarks.get(body[0])?.();
    else if (member === 'NameOwnerChanged') this.#shown.clear();
    else if (member === 'NotificationClosed') this.#shown.delete(Number(body[0]));
    else if (member === 'Notify' && signature === NOTIFY_SIGNATURE) {
      const named = Object.fromEntries(Object.keys(NOTIFY_ARGUMENTS).map((name, at) => [name, body[at]]));
      // The hints may hold a picture.
      keep(this.#unanswered, `${sender} ${serial}`, { ...named, hints: {} } as Notify);
    } else {
      const key = `${destination} ${replySerial}`;
      const [request, [id]] = [this.#unanswered.get(key), body];
      this.#unanswered.delete(key);
      if (request && typeof id === 'number') keep(this.#shown, id, toNotification(id, request));
    }
  }
}

function keep<K, V>(map: Map<K, V>, key: K, value: V): void {
  const [oldest = key] = map.set(key, value).keys();
  if (map.size > MOST_KEPT) map.delete(oldest);
}
