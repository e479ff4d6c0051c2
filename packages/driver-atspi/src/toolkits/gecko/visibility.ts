import { intersect } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import type { Visibility } from '../../atspi/toolkit.js';
import { pageOf } from '../web/ancestry.js';

/** A tab in the background, a menu bar that hides itself and what is scrolled away look alike: visible, and not showing. */
export function visibility(node: Accessible): Promise<Visibility> {
  return node.once(visibility, async () => {
    const { parent } = node;
    const [states, page] = await Promise.all([node.states(), parent && pageOf(parent)]);
    if (!states.has('visible')) return 'hidden';
    if (states.has('showing') || !parent) return 'shown';
    const around = await visibility(page ?? parent);
    if (around !== 'shown') return around;
    return page || (await isScrolledAway(node)) ? 'offscreen' : 'hidden';
  });
}

/** Whether it lies outside an ancestor that has room to show it. */
async function isScrolledAway(node: Accessible): Promise<boolean> {
  const own = await node.extents();
  for (let up = node.parent; own && up && !up.ownFrame; up = up.parent) {
    const box = await up.extents();
    if (box && !intersect(own, box)) return true;
  }
  const window = node.frame.window?.client;
  const bounds = await node.bounds();
  return bounds !== undefined && window !== undefined && !intersect(bounds, window);
}
