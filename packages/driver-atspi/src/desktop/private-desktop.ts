import type { ChildProcess } from 'node:child_process';
import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { abortable, type DriverOptions, messageOf, PaneproofError } from '@paneproof/model';
import { Connection } from '../dbus/connection.js';
import { accessibilityBusAddress, waitForName } from '../dbus/names.js';
import { escapeAddress } from '../dbus/socket.js';
import { isEnding } from '../processes/proc.js';
import type { Workspace } from '../processes/workspace.js';
import type { DesktopProgram } from '../system/programs.js';
import { waitForWindowManager } from '../x11/barriers.js';
import { XConnection } from '../x11/connection.js';
import { COOKIE_NAME, writeDaemonFiles, writeToolkitSettings } from './config-files.js';
import { homeEnv, inheritedEnv, TOOLKIT_ENV } from './environment.js';
import { SESSION_TIMEOUT, type Session } from './session.js';

const SCREEN = { width: 1920, height: 1080 };
const COOKIE_BYTES = 16;
/** Each daemon that can say when it is ready does so on this descriptor. */
const READY_FD = 3;
const QUOTED_CHARACTERS = 1000;
const X_SOCKETS = '/tmp/.X11-unix';
/** Xvfb would take the lowest free number. A server that is just giving that up then deletes the new one's socket. */
const DISPLAY_NUMBERS = [1000, 10_000_000] as const;
const JOBS: Record<DesktopProgram, string> = {
  Xvfb: 'the display',
  openbox: 'the window manager',
  'dbus-daemon': 'the session bus',
  'at-spi-bus-launcher': 'the accessibility bus',
  'at-spi2-registryd': 'the accessibility registry',
};

/** Starts an X server, a window manager, a session bus and an accessibility bus that belong to this workspace alone. */
export async function startPrivateDesktop(
  workspace: Workspace,
  programs: Record<DesktopProgram, string>,
  { scale = 1, size = { width: SCREEN.width * scale, height: SCREEN.height * scale } }: DriverOptions,
): Promise<Session> {
  const cookie = randomBytes(COOKIE_BYTES);
  const [paths] = await Promise.all([writeDaemonFiles(workspace.folder, cookie), writeToolkitSettings(workspace)]);
  const env: Record<string, string> = {
    ...homeEnv(workspace.home),
    ...TOOLKIT_ENV,
    XAUTHORITY: paths.xauthority,
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${escapeAddress(paths.busSocket)}`,
    // Apps must ask the session bus for it: given the address here, Qt 6.4 connects but never registers.
    // GTK 4 takes an empty one for no bus, so that stands only where it must hide the user's own.
    ...(process.env.AT_SPI_BUS_ADDRESS && { AT_SPI_BUS_ADDRESS: '' }),
    XDG_RUNTIME_DIR: workspace.runtime,
    XDG_CONFIG_DIRS: `${workspace.config}:/etc/xdg`,
    XDG_DATA_DIRS: `${process.env.XDG_DATA_DIRS || '/usr/local/share:/usr/share'}:${workspace.data}`,
    XDG_SESSION_TYPE: 'x11',
    TMPDIR: workspace.temporary,
    GDK_SCALE: String(scale),
    QT_SCALE_FACTOR: String(scale),
    GSK_RENDERER: 'cairo',
    GIO_USE_VFS: 'local',
    // Under the plain C locale, toolkits mangle every character beyond ASCII.
    ...(process.env.LC_ALL || process.env.LC_CTYPE || process.env.LANG ? {} : { LANG: 'C.UTF-8' }),
  };

  // Apps do not find a daemon that is started anew, so a desktop that has lost one is lost whole.
  let lose = (_why: string): void => {};
  const lost = new Promise<string>((resolve) => {
    lose = resolve;
  });
  const failed = new AbortController();
  const { signal } = failed;
  const late = AbortSignal.timeout(SESSION_TIMEOUT);
  const giveUp = (): void => failed.abort(new Error(`it was not ready after ${SESSION_TIMEOUT / 1000} s`));
  late.addEventListener('abort', giveUp);
  const start = (name: DesktopProgram, args: string[], more: NodeJS.ProcessEnv = {}): ChildProcess => {
    // The daemons keep out of the apps' folders, which are emptied between tests.
    const folders = { ...homeEnv(paths.own), XDG_RUNTIME_DIR: paths.own };
    const own = { ...inheritedEnv(true), ...env, ...folders, GSETTINGS_BACKEND: 'memory', ...more };
    const { child } = workspace.start(programs[name], args, {
      env: own,
      cwd: '/',
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    });
    let said = '';
    child.stderr?.on('data', (chunk) => {
      said = (said + chunk).slice(-QUOTED_CHARACTERS);
    });
    child.on('error', (error) => failed.abort(error));
    child.on('exit', (code, by) => lose(`${JOBS[name]} is gone: ${name} ended (${by ?? `status ${code}`})`));
    child.on('close', (code, by) =>
      failed.abort(new Error(`${name} ended (${by ?? `status ${code}`})\n${said}`.trim())),
    );
    return child;
  };
  const firstLine = async (child: ChildProcess): Promise<string> =>
    String((await abortable(once(child.stdio[READY_FD] as Readable, 'data'), signal))[0]).trim();

  const open: { close(): void }[] = [];
  const kept = <T extends { close(): void }>(connection: T): T => {
    open.push(connection);
    return connection;
  };
  try {
    const screen = `${size.width}x${size.height}x24`;
    const xArgs = [
      `:${randomInt(...DISPLAY_NUMBERS)}`,
      '-displayfd',
      `${READY_FD}`,
      '-auth',
      paths.xauthority,
      '-screen',
      '0',
      screen,
    ];
    // Keys must not repeat when a busy machine delays their release.
    const server = start('Xvfb', [...xArgs, '-nolisten', 'tcp', '-noreset', '-dpi', '96', '-r', '-s', '0']);
    const busArgs = [`--config-file=${paths.busConfig}`, '--nofork', `--print-address=${READY_FD}`];
    // The bus starts our notification server, which must not run the loaders of this process.
    const bus = start('dbus-daemon', busArgs, { NODE_OPTIONS: undefined });
    const displayNumber = async (): Promise<string> => {
      const number = await firstLine(server);
      // A server that is killed leaves its socket.
      workspace.adopt(`${X_SOCKETS}/X${number}`);
      return number;
    };
    const [number, busAddress] = await Promise.all([displayNumber(), firstLine(bus)]);
    env.DISPLAY = `:${number}`;

    const startDisplay = async (): Promise<XConnection> => {
      // Without a compose file, each change of the keymap costs openbox seconds.
      start('openbox', ['--sm-disable', '--config-file', paths.openbox], { XCOMPOSEFILE: '/dev/null' });
      const x = kept(
        await XConnection.open(`:${number}`, { name: COOKIE_NAME, data: cookie.toString('latin1') }, signal),
      );
      await waitForWindowManager(x, signal);
      return x;
    };
    let sessionBus: Connection | undefined;
    const startAccessibility = async (): Promise<Connection> => {
      start('at-spi-bus-launcher', ['--launch-immediately', '--a11y=1'], { ATSPI_DBUS_IMPLEMENTATION: 'dbus-daemon' });
      const session = kept(await Connection.toBus(busAddress, signal));
      await waitForName(session, 'org.a11y.Bus', signal);
      const address = await accessibilityBusAddress(session, signal);
      sessionBus = session;
      session.onClose(() => lose('the session bus is gone'));
      start('at-spi2-registryd', []);
      const accessibility = kept(await Connection.toBus(address, signal));
      accessibility.onClose(() => lose('the accessibility bus is gone'));
      await waitForName(accessibility, 'org.a11y.atspi.Registry', signal);
      return accessibility;
    };
    const [x, accessibilityBus] = await Promise.all([startDisplay(), startAccessibility()]);
    // The others end with these two, and may be heard of first.
    const deeperCause = (): string | undefined => {
      if (server.pid && isEnding(server.pid)) return `the display :${number} is gone`;
      return bus.pid && isEnding(bus.pid) ? 'the session bus is gone' : undefined;
    };
    // Every call needs the display, so each then gives this reason.
    void lost.then((why) => x.close(deeperCause() ?? why));
    accessibilityBus.deeperCause = deeperCause;
    x.lost.addEventListener('abort', () => sessionBus?.close());
    return { isPrivate: true, env, scale, x, accessibilityBus, sessionBusAddress: busAddress };
  } catch (error) {
    failed.abort(error);
    for (const connection of open) connection.close();
    const message = `the private desktop did not start: ${messageOf(error)}\nTo check this machine, run: npx paneproof doctor`;
    throw new PaneproofError('DESKTOP_UNAVAILABLE', message, { cause: error });
  } finally {
    late.removeEventListener('abort', giveUp);
  }
}
