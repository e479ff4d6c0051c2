/** Dialogs and open lists that an app draws inside one of its windows, as web pages do. They stand as windows too. */
import { crc32 } from 'node:zlib';
import type { LiveElement, NativeWindow } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import { buildElement } from './elements.js';
import { windowRole } from './roles.js';
import { madeUp, origins, type Scan } from './scan.js';

/** Above the id of every X window. */
const FIRST_ID = 2 ** 32;

/** Oldest first. They must be read before their host, which then leaves them out. */
export async function buildInnerWindows(scan: Scan, host: Accessible | undefined): Promise<LiveElement[]> {
  if (!host?.peer.toolkit.innerWindows || host.frame.window?.info.state === 'minimized') return [];
  const nodes = (await host.peer.toolkit.innerWindows(host)).filter((node) => scan.enter(node));
  const built = await Promise.all(nodes.map((node) => scan.tolerate(buildInnerWindow(scan, node))));
  return built.filter((element) => element !== undefined);
}

async function buildInnerWindow(scan: Scan, node: Accessible | undefined): Promise<LiveElement | undefined> {
  const host = node?.frame.window?.info;
  if (!node || !host) return undefined;
  const [native, bounds, states] = await Promise.all([node.role(), node.bounds(), node.states()]);
  if (!states.has('showing')) return undefined;
  const isDialog = native === 'dialog' || native === 'alert';
  const content = await buildElement(scan, node, 'shown', isDialog ? { role: windowRole(native, true) } : {});
  const element = isDialog ? content : madeUp(`${node.key}/window`, 'window', '', [], [content]);
  const window: NativeWindow = {
    ...host,
    id: FIRST_ID + crc32(node.key),
    host: host.id,
    title: element.name,
    kind: isDialog ? 'dialog' : 'popup',
    bounds: bounds ?? host.bounds,
    state: 'normal',
  };
  Object.assign(element, { window, bounds: content.bounds });
  origins.set(element, { node, rebuild: buildInnerWindow });
  return element;
}
