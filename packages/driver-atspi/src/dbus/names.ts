import { abortable } from '@paneproof/model';
import { BUS, type Connection } from './connection.js';

/** Resolves once a service owns this name on the bus. */
export async function waitForName(bus: Connection, name: string, signal: AbortSignal): Promise<void> {
  let stop = (): void => {};
  const appeared = new Promise<void>((resolve) => {
    stop = bus.onSignal(
      ({ member, body }) => member === 'NameOwnerChanged' && body?.[0] === name && body[2] && resolve(),
    );
  });
  try {
    await addMatch(bus, `member='NameOwnerChanged',arg0='${name}'`, signal);
    const [isThere] = await bus.call({ ...BUS, member: 'NameHasOwner', signature: 's', body: [name] }, signal);
    if (!isThere) await abortable(appeared, signal);
  } finally {
    stop();
  }
}

export async function addMatch(bus: Connection, rule: string, signal: AbortSignal): Promise<void> {
  await bus.call({ ...BUS, member: 'AddMatch', signature: 's', body: [`type='signal',${rule}`] }, signal);
}

/** Asks the session bus where the accessibility bus is. */
export async function accessibilityBusAddress(session: Connection, signal: AbortSignal): Promise<string> {
  const request = {
    destination: 'org.a11y.Bus',
    path: '/org/a11y/bus',
    interface: 'org.a11y.Bus',
    member: 'GetAddress',
  };
  return String((await session.call(request, signal, { start: true }))[0]);
}
