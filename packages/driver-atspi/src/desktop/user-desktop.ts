import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { type DriverOptions, invalid, messageOf, PaneproofError } from '@paneproof/model';
import { Connection } from '../dbus/connection.js';
import { accessibilityBusAddress } from '../dbus/names.js';
import { escapeAddress } from '../dbus/socket.js';
import { XConnection } from '../x11/connection.js';
import { homeEnv, TOOLKIT_ENV } from './environment.js';
import { SESSION_TIMEOUT, type Session } from './session.js';

const USE_PRIVATE = 'An app that paneproof launches on a private desktop, the default, needs no such thing.';
const STANDARD_DPI = 96;

/** Joins the desktop that this process runs in. None of its settings is changed. */
export async function joinUserDesktop(home: string, { size, scale }: DriverOptions): Promise<Session> {
  if (size || scale) throw invalid('size and scale apply only to a private desktop, not with { headless: false }');
  const display = process.env.DISPLAY;
  if (!display) {
    const problem = process.env.WAYLAND_DISPLAY
      ? 'this desktop is Wayland-only, and paneproof needs an X11 display'
      : 'DISPLAY is not set';
    throw new PaneproofError('DESKTOP_UNAVAILABLE', `${problem}. ${USE_PRIVATE}`);
  }
  const signal = AbortSignal.timeout(SESSION_TIMEOUT);
  const x = await XConnection.open(display, undefined, signal).catch((error: unknown) => {
    throw new PaneproofError(
      'DESKTOP_UNAVAILABLE',
      `cannot open the display ${display}: ${messageOf(error)}. ${USE_PRIVATE}`,
    );
  });
  try {
    const address = await findAccessibilityBus(x, signal);
    const accessibilityBus = await Connection.toBus(address, signal);
    // Apps get another home folder, where they would not find the cookie.
    const cookies = process.env.XAUTHORITY ?? path.join(homedir(), '.Xauthority');
    const env = {
      ...homeEnv(home),
      ...TOOLKIT_ENV,
      DISPLAY: display,
      ...(existsSync(cookies) && { XAUTHORITY: cookies }),
    };
    const sessionBusAddress = findSessionBus();
    return { isPrivate: false, env, scale: await readScale(x, signal), x, accessibilityBus, sessionBusAddress };
  } catch (error) {
    x.close();
    const message = `this desktop has no accessibility bus: ${messageOf(error)}\nInstall at-spi2-core and log in again. ${USE_PRIVATE}`;
    throw new PaneproofError('ACCESSIBILITY_OFF', message, { cause: error });
  }
}

/** The places that toolkits look in, in their order. */
async function findAccessibilityBus(x: XConnection, signal: AbortSignal): Promise<string> {
  const announced = process.env.AT_SPI_BUS_ADDRESS || (await x.text(x.root, 'AT_SPI_BUS', signal));
  if (announced) return announced;
  const address = findSessionBus();
  if (!address) throw new Error('DBUS_SESSION_BUS_ADDRESS is not set');
  const session = await Connection.toBus(address, signal);
  try {
    return await accessibilityBusAddress(session, signal);
  } finally {
    session.close();
  }
}

function findSessionBus(): string | undefined {
  const { DBUS_SESSION_BUS_ADDRESS: address, XDG_RUNTIME_DIR: runtime } = process.env;
  return address || (runtime ? `unix:path=${escapeAddress(`${runtime}/bus`)}` : undefined);
}

async function readScale(x: XConnection, signal: AbortSignal): Promise<number> {
  const dpi = /^Xft\.dpi:\s*([\d.]+)/m.exec(await x.text(x.root, 'RESOURCE_MANAGER', signal))?.[1];
  return dpi ? Number(dpi) / STANDARD_DPI : Number(process.env.GDK_SCALE) || 1;
}
