import { release } from 'node:os';
import { type Check, messageOf } from '@paneproof/model';
import { SECURITY_MANDATORY_HIGH_RID } from './bindings/constants.js';
import { Host } from './host/host.js';
import { foldersOutsideHome } from './known-folders.js';
import { desktopObstacle, integrityOf } from './win32/access.js';
import { listDisplays, usePhysicalPixels } from './win32/displays.js';

/** Windows 10 version 1703, the first with version 2 of per-monitor DPI awareness. */
const OLDEST_BUILD = 15063;
const PERCENT = 100;

export async function diagnose(signal: AbortSignal): Promise<Check[]> {
  const build = Number(release().split('.')[2]);
  if (build < OLDEST_BUILD) {
    return [
      {
        title: 'Windows',
        status: 'failure',
        detail: `${release()} is too old. paneproof needs Windows 10 version 1703 or later.`,
      },
    ];
  }
  usePhysicalPixels();
  return [
    { title: 'Windows', status: 'ok', detail: `${release()} on ${process.arch}` },
    await automation(signal),
    desktop(),
    displays(),
    elevation(),
    await homeFolder(signal),
  ];
}

async function automation(signal: AbortSignal): Promise<Check> {
  const title = 'UI Automation';
  const host = new Host();
  try {
    const { cachesSubtrees, keepsFocus } = await host.call(signal, 'abilities');
    const limits = [
      ...(cachesSubtrees ? [] : ['It does not cache subtrees, so reads are slow and lean on control messages.']),
      ...(keepsFocus ? [] : ['Its actions cannot be kept from taking the focus.']),
    ];
    if (limits.length > 0) return { title, status: 'warning', detail: limits.join(' ') };
    return { title, status: 'ok', detail: 'caches subtrees, and acts without taking the focus' };
  } catch (error) {
    return { title, status: 'failure', detail: messageOf(error) };
  } finally {
    await host.close();
  }
}

function desktop(): Check {
  const obstacle = desktopObstacle();
  const detail = obstacle
    ? `${obstacle.message} Until then only accessibility actions work.`
    : 'unlocked, and takes input';
  return { title: 'Desktop', status: obstacle ? 'warning' : 'ok', detail };
}

function displays(): Check {
  const all = listDisplays().map(
    ({ bounds, scale }) => `${bounds.width} × ${bounds.height} at ${Math.round(scale * PERCENT)}%`,
  );
  return {
    title: 'Displays',
    status: all.length > 0 ? 'ok' : 'warning',
    detail: all.join(', ') || 'none. Attach a monitor, or connect with Remote Desktop.',
  };
}

function elevation(): Check {
  const isElevated = (integrityOf(process.pid) ?? 0) >= SECURITY_MANDATORY_HIGH_RID;
  const detail = isElevated
    ? 'elevated, and so are the apps that it launches'
    : 'not elevated, so apps that run as administrator cannot be driven';
  return { title: 'This process', status: 'ok', detail };
}

async function homeFolder(signal: AbortSignal): Promise<Check> {
  const title = 'Home folder';
  try {
    const outside = await foldersOutsideHome(signal);
    if (outside.length === 0) return { title, status: 'ok', detail: 'launched apps find their known folders in it' };
    const lines = outside.map(([name, folder]) => `${name}: ${folder}`);
    const detail = ['A launched app that asks Windows for one of these gets your real folder:', ...lines].join('\n');
    return { title, status: 'warning', detail };
  } catch (error) {
    return { title, status: 'warning', detail: `The known folders could not be looked up: ${messageOf(error)}` };
  }
}
