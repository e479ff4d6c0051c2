/** The RECORD extension: presses and changes of focus, in the order in which the server has had them. */
import { ignoreError, unsupported } from '@paneproof/model';
import type { XConnection } from './connection.js';
import type { Extensions, Recorded } from './library.js';

export const EVENT = { keyPress: 2, buttonPress: 4, buttonRelease: 5, focusIn: 9, focusOut: 10 } as const;
const CATEGORY = { fromServer: 0, started: 4 } as const;
const ALL_CLIENTS = 3;
/** No event is this late, so one of the clocks has been set. */
const CLOCK_JUMP = 10_000;
const EVENT_BYTES = 32;
const OFFSETS = { detail: 1, time: 4, x: 20, y: 22, state: 28, focusWindow: 4, focusMode: 8 } as const;

export interface DeviceEvent {
  type: number;
  /** The keycode or button. */
  detail: number;
  /** On the clock of `Date.now()`. */
  time: number;
  state: number;
  x: number;
  y: number;
}

export interface FocusEvent {
  type: number;
  detail: number;
  window: number;
  mode: number;
}

/**
 * Resolves once the listener gets the events, as it does until the signal aborts.
 *
 * X.Org's server can corrupt its own memory when it writes anything else to a recording connection while recorded data
 * waits for that. So the connection is given no events at all, and only the rarest events are recorded, which keeps its
 * socket from filling up.
 */
export async function record(
  x: XConnection,
  listener: (event: DeviceEvent | FocusEvent) => void,
  signal: AbortSignal,
): Promise<void> {
  const tap = await x.another(signal);
  for (const end of [signal, x.lost]) end.addEventListener('abort', () => tap.close(), { once: true });
  const load = <Name extends 'record' | 'xkb'>(name: Name) =>
    tap
      .ask<Extensions[Name]>((client, reply) => client.require(name, reply), signal)
      .catch(ignoreError('loading an X extension'));
  // Only a client that has asked for XKB is spared the event that all others get when the keymap changes.
  const [extension] = await Promise.all([load('record'), load('xkb')]);
  if (!extension) {
    tap.close();
    signal.throwIfAborted();
    throw unsupported('this display lacks the RECORD extension, which recording on it needs');
  }
  // The event that has come quickest tells best how the server's clock stands to ours.
  let offset = Number.POSITIVE_INFINITY;
  const onOurClock = (time: number): number => {
    const now = Date.now() - time;
    offset = now - offset > CLOCK_JUMP ? now : Math.min(offset, now);
    return time + offset;
  };
  await tap.ask((client, reply) => {
    const context = client.AllocID();
    const ranges = [
      { deviceEvents: { first: EVENT.keyPress, last: EVENT.keyPress } },
      { deviceEvents: { first: EVENT.buttonPress, last: EVENT.buttonRelease } },
      { deliveredEvents: { first: EVENT.focusIn, last: EVENT.focusOut } },
    ];
    const onData = ({ category, data }: Recorded): void => {
      if (category === CATEGORY.started) reply(null, undefined);
      for (let at = 0; category === CATEGORY.fromServer && at + EVENT_BYTES <= data.length; at += EVENT_BYTES) {
        const event = parse(data.subarray(at, at + EVENT_BYTES));
        if (event) listener('time' in event ? { ...event, time: onOurClock(event.time) } : event);
      }
    };
    extension.CreateContext(context, 0, [ALL_CLIENTS], ranges);
    extension.EnableContext(context, onData, reply);
    // The package would keep every reply until the last, and with them all that is typed anywhere.
    Object.assign(client.replies[client.seq_num] ?? [], { 3: { push() {} } });
  }, signal);
}

/** Nothing for an event that a client has made up, whose type has the top bit set. */
function parse(bytes: Buffer): DeviceEvent | FocusEvent | undefined {
  const [type, detail] = [bytes.readUInt8(0), bytes.readUInt8(OFFSETS.detail)];
  if (type === EVENT.focusIn || type === EVENT.focusOut)
    return { type, detail, window: bytes.readUInt32LE(OFFSETS.focusWindow), mode: bytes.readUInt8(OFFSETS.focusMode) };
  if (type > EVENT.buttonRelease) return undefined;
  const [time, state] = [bytes.readUInt32LE(OFFSETS.time), bytes.readUInt16LE(OFFSETS.state)];
  return { type, detail, time, state, x: bytes.readInt16LE(OFFSETS.x), y: bytes.readInt16LE(OFFSETS.y) };
}
