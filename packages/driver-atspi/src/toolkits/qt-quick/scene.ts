/** Tells Qt Quick's scenes from widgets, since one app may have both. */
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import { NULL_PATH, type Reference, ROOT_PATH } from '../../atspi/protocol.js';
import { hasLoaded } from '../../processes/proc.js';
import { hasLoadedDuring } from '../libraries.js';
import { Item } from './item.js';

const MAJOR_VERSIONS = ['5', '6'];

export function hasQtQuick(pid: number): boolean {
  return MAJOR_VERSIONS.some((major) => hasLoaded(pid, `libQt${major}Quick.so`));
}

/** Whether the app may show a scene in a `QQuickWidget`. */
function embedsScenes(node: Accessible): boolean {
  return MAJOR_VERSIONS.some((major) => hasLoadedDuring(node, `libQt${major}QuickWidgets.so`));
}

/** The scene that the object shows, if it is a Qt Quick window or a QQuickWidget. `unknown`: one of several. */
export async function sceneOf({ peer, path, signal }: Accessible): Promise<Item | 'unknown' | undefined> {
  if (path === ROOT_PATH) return undefined;
  const at = (each: string): Accessible => new Accessible(peer, each, undefined, signal);
  const node = at(path);
  const role = await node.role();
  if (role === 'frame') return (await isQuickWindow(node)) ? Item.root(node, node) : undefined;
  if (role !== 'filler' || !embedsScenes(node) || !(await node.states()).has('focusable')) return undefined;

  // A QQuickWidget renders in a window that is not on screen. Qt 6 lists the items under the widget, and Qt 5 there.
  const [first] = await node.children();
  // An item names no parent there, and a widget always does.
  if (first && (await first.property<Reference>('Accessible', 'Parent'))?.[1] !== NULL_PATH) return undefined;
  const [own, listed] = await Promise.all([
    node.extents(),
    at(ROOT_PATH).ask<Reference[]>('Accessible', 'GetChildren'),
  ]);
  const windows = (listed ?? []).map(([, each]) => at(each));
  const fits = async (window: Accessible): Promise<boolean> => {
    const [box, states] = await Promise.all([window.extents(), window.states()]);
    return box?.width === own?.width && box?.height === own?.height && !states.has('visible') && isQuickWindow(window);
  };
  const fitting = await Promise.all(windows.map((window) => unlessGone(fits(window))));
  const [window, another] = windows.filter((_, index) => fitting[index]);
  if (another || (first && !window)) return 'unknown';
  return window && Item.root(node, first ? node : window, window);
}

/** Every widget has actions, if only an empty list of them. */
async function isQuickWindow(node: Accessible): Promise<boolean> {
  return (await node.implements('Component')) && !(await node.implements('Action'));
}

/** The objects at or below this one that hold a scene. */
export async function scenesIn(
  node: Accessible,
  isScene: (node: Accessible) => Promise<boolean>,
): Promise<Accessible[]> {
  if (await isScene(node)) return [node];
  if (!embedsScenes(node)) return [];
  const states = await node.states();
  if (!states.has('visible') || states.has('manages descendants')) return [];
  const found = await Promise.all((await node.children()).map((child) => unlessGone(scenesIn(child, isScene))));
  return found.flatMap((scenes) => scenes ?? []);
}
