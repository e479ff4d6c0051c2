/** The app draws the list of a <select>, as a tree view in a window of its own. See WebKitPopupMenu.cpp in WebKit. */
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import { ROOT_PATH } from '../../atspi/protocol.js';
import { ownRole } from '../web/ancestry.js';

/** Of an object of the app. */
export async function isOpenList(node: Accessible): Promise<boolean> {
  if ((await ownRole(node)) !== 'tree table' || !node.parent) return false;
  return node.parent.peer !== node.peer || (await node.parent.parent?.attributes())?.['window-type'] === 'combo';
}

/** The list that the app shows for this <select>, if that is open. */
export async function openListOf(select: Accessible): Promise<Accessible | undefined> {
  if (!(await Accessible.prototype.states.call(select)).has('focused')) return undefined;
  let own = select;
  while (own.parent) own = own.parent;
  const listIn = async (window: Accessible): Promise<Accessible | undefined> => {
    if ((await window.role()) !== 'window' || !(await window.states()).has('showing')) return undefined;
    const list = (await (await window.children())[0]?.children())?.[0];
    return list && (await isOpenList(list)) ? Accessible.at(list.peer, list.path, select, select.signal) : undefined;
  };
  const windows = await Accessible.at(own.peer, ROOT_PATH, undefined, select.signal).children();
  return (await Promise.all(windows.map((window) => unlessGone(listIn(window))))).find(Boolean);
}
