/** A GtkModelButton, the item of a popover's menu, has the role of a check box or radio button, and is never checked. */
import type { State } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { RELATION, SCREEN_COORDINATES } from '../../atspi/protocol.js';

/** Its `min-height` in GTK's own theme. A real check box is as high as its text. */
const MODEL_BUTTON_HEIGHT = 26;

export async function unknownCheck(node: Accessible, states: ReadonlySet<State>): Promise<State[]> {
  const path: Accessible[] = [];
  for (let up = node.parent; up?.parent; up = up.parent) path.unshift(up);
  const [popover] = path;
  if (states.has('checked') || !popover || (await popover.role()) !== 'panel') return [];
  if ((await popover.related(RELATION.popupFor)).length === 0) return [];
  // A popover that is made as a menu holds a stack of boxes.
  const roles = await Promise.all(path.slice(1, 3).map((each) => each.role()));
  return roles.join() === 'panel,filler' || (await looksLikeItem(node)) ? ['checked'] : [];
}

/** For a menu that the app has put together itself, where real check boxes may stand among the items. */
async function looksLikeItem(node: Accessible): Promise<boolean> {
  if ((await node.role()) === 'radio button') return (await node.related(RELATION.memberOf)).length === 0;
  const [x, , , height] = await placeOf(node);
  if (height === MODEL_BUTTON_HEIGHT) return true;
  const isLike = async (other: Accessible): Promise<boolean> => {
    const role = await other.role();
    if (role !== 'push button' && !(role === 'radio button' && (await looksLikeItem(other)))) return false;
    const [otherX, , , otherHeight] = await placeOf(other);
    return otherX === x && otherHeight === height;
  };
  return (await Promise.all(((await node.parent?.children()) ?? []).map(isLike))).includes(true);
}

/** In GTK's own pixels, whatever the display's scale. */
async function placeOf(node: Accessible): Promise<number[]> {
  return (await node.ask<number[]>('Component', 'GetExtents', 'u', SCREEN_COORDINATES)) ?? [];
}
