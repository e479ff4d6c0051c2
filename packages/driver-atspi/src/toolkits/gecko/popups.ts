/** Gecko's own menus and panels are children of anything, mostly of the window. */
import { type Rect, sameRect } from '@paneproof/model';
import { Accessible, unlessGone } from '../../atspi/accessible.js';
import type { XWindow } from '../../x11/windows.js';
import { ownRole, pageOf } from '../web/ancestry.js';

/** The browser draws the list of every <select>, in a combo box of its own that has no other use. See SelectParent.sys.mjs. */
const DROP_DOWN = 'ContentSelectDropdown';
const BORDER = 3;
const POPUP_TAGS = new Set(['menupopup', 'panel', 'tooltip']);

export async function isDropDown(node: Accessible): Promise<boolean> {
  return (await ownRole(node)) === 'combo box' && (await node.attributes()).id === DROP_DOWN;
}

/** The list that the browser shows for this <select>, if that is open. */
export async function openListOf(select: Accessible): Promise<Accessible | undefined> {
  let window = select;
  while (window.parent) window = window.parent;
  for (const child of (await Accessible.prototype.children.call(window)).toReversed()) {
    if (!(await unlessGone(isDropDown(child)))) continue;
    const [[list], states] = await Promise.all([child.children(), child.states()]);
    if (!list || !states.has('expanded')) return undefined;
    const [own, box] = await Promise.all([select.extents(), Accessible.prototype.extents.call(list)]);
    return own && box && adjoins(own, box) ? select.childAt([list.peer.name, list.path]) : undefined;
  }
  return undefined;
}

/** Nothing says whose list it is: the <select> is neither expanded nor, for long, focused. But it opens at an edge of that. */
function adjoins(select: Rect, list: Rect): boolean {
  const meets = (a: number, b: number): boolean => Math.abs(a - b) <= BORDER;
  const overlapsAcross = list.x < select.x + select.width && select.x < list.x + list.width;
  return overlapsAcross && (meets(select.y + select.height, list.y) || meets(list.y + list.height, select.y));
}

export async function popupsOwnedBy(node: Accessible, popups: readonly XWindow[]): Promise<[Accessible, XWindow][]> {
  const role = await ownRole(node);
  // What a button or a combo box opens is found with it.
  if (/button|combo box|menu/.test(role) || (await pageOf(node))) return [];
  const owned = (await node.children()).map(async (child): Promise<[Accessible, XWindow][]> => {
    if (!(await child.states()).has('showing') || !POPUP_TAGS.has((await child.attributes()).tag ?? '')) return [];
    const bounds = await child.bounds();
    const popup = popups.find(({ client }) => sameRect(client, bounds));
    return popup ? [[child, popup]] : [];
  });
  return (await Promise.all(owned.map(unlessGone))).flatMap((each) => each ?? []);
}
