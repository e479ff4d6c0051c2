/** What a soak kills. Each is found among the processes that this worker started, and killed by its id. */
import { descendantsOf, type Process } from './census.ts';

const DAEMONS = {
  'session bus': /^\S*dbus-daemon .*session\.conf/,
  'accessibility bus': /^\S*dbus-daemon .*accessibility\.conf/,
  registry: /^\S*at-spi2-registryd/,
  'window manager': /^\S*openbox /,
  display: /^\S*Xvfb /,
};

export type Daemon = keyof typeof DAEMONS;
export type Victim = 'app' | Daemon;
export const VICTIMS = ['app', ...Object.keys(DAEMONS)] as Victim[];

/** The worker must have one desktop open, and no more. */
export function daemonOf(daemon: Daemon): Process {
  const found = descendantsOf(process.pid).filter(({ command }) => DAEMONS[daemon].test(command));
  const [only] = found;
  if (!only || found.length > 1)
    throw new Error(`This worker has ${found.length} processes that could be the ${daemon}.`);
  return only;
}
