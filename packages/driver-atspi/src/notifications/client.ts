import {
  abortable,
  ignoreError,
  messageOf,
  type NotificationDriver,
  type NotificationInfo,
  type NotificationList,
  PaneproofError,
  within,
} from '@paneproof/model';
import { BUS, Connection, ConnectionLost, ErrorReply, type Request } from '../dbus/connection.js';
import { SESSION_TIMEOUT, type Session } from '../desktop/session.js';
import { Monitor } from './monitor.js';
import { CONTROL, NOTIFICATIONS } from './protocol.js';

/** A session bus that does not answer must not hold up a desktop on which nobody asks for notifications. */
const START_TIMEOUT = 1000;

/** A desktop's notifications: from our own server where that runs, and else as they pass to another daemon. */
export class Notifications implements NotificationDriver {
  readonly hasActions = true;
  readonly #session: Session;
  #bus: Promise<Connection> | undefined;
  #monitor: Promise<Monitor | undefined> | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** What was sent to a user's own daemon before this cannot be had from it. */
  async start(): Promise<void> {
    if (!this.#session.isPrivate) await within(START_TIMEOUT, this.#listen());
  }

  async list(signal: AbortSignal): Promise<NotificationList> {
    const [listening, owner] = await Promise.all([
      abortable(this.#listen(), signal),
      this.#ask({ ...BUS, member: 'GetConnectionUnixProcessID', signature: 's', body: [CONTROL.destination] }, signal),
    ]);
    if (!owner) return { notifications: [] };
    const own = await this.#ask({ ...CONTROL, member: 'List' }, signal);
    if (own) return { notifications: JSON.parse(String(own[0])) as NotificationInfo[] };
    return { notifications: (await listening?.list(await this.#connect(), signal)) ?? [], shownBy: Number(owner[0]) };
  }

  async invoke(id: string, action: string, signal: AbortSignal): Promise<boolean> {
    const request = { ...CONTROL, member: 'Invoke', signature: 'us', body: [Number(id), action] };
    return (await this.#ask(request, signal)) !== undefined;
  }

  async dismiss(id: string, signal: AbortSignal): Promise<void> {
    const which = { signature: 'u', body: [Number(id)] };
    if (!(await this.#ask({ ...CONTROL, member: 'Dismiss', ...which }, signal)))
      await this.#ask({ ...NOTIFICATIONS, member: 'CloseNotification', ...which }, signal);
  }

  async reset(signal: AbortSignal): Promise<void> {
    await this.#ask({ ...CONTROL, member: 'DismissAll' }, signal);
  }

  close(): void {
    for (const opening of [this.#bus, this.#monitor])
      opening?.then(
        (open) => open?.close(),
        () => {},
      );
  }

  /** A bus may refuse a monitor; the daemon's windows are then all that is known. */
  #listen(): Promise<Monitor | undefined> {
    const address = this.#session.sessionBusAddress;
    if (!address) return Promise.resolve(undefined);
    this.#monitor ??= Monitor.open(address, AbortSignal.timeout(SESSION_TIMEOUT)).catch(
      ignoreError('monitoring notifications'),
    );
    return this.#monitor;
  }

  async #connect(): Promise<Connection> {
    const address = this.#session.sessionBusAddress;
    try {
      if (!address) throw new Error('DBUS_SESSION_BUS_ADDRESS is not set');
      this.#bus ??= Connection.toBus(address, AbortSignal.timeout(SESSION_TIMEOUT));
      return await this.#bus;
    } catch (error) {
      this.#bus = undefined;
      throw noBus(error);
    }
  }

  /** Nothing if no server runs, or if it does not know the method. */
  async #ask(request: Request, signal: AbortSignal): Promise<unknown[] | undefined> {
    try {
      return await (await abortable(this.#connect(), signal)).call(request, signal);
    } catch (error) {
      if (error instanceof ErrorReply) return undefined;
      throw error instanceof ConnectionLost ? noBus(error) : error;
    }
  }
}

function noBus(cause: unknown): PaneproofError {
  const message = `notifications go over the session bus, which cannot be reached: ${messageOf(cause)}`;
  return new PaneproofError('DESKTOP_UNAVAILABLE', message, { cause });
}
