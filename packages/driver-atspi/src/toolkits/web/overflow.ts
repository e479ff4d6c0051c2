/** Scrolling in an engine that does not say what scrolls: that shows only in children which reach beyond their parent. */
import type { Accessible } from '../../atspi/accessible.js';
import { SCREEN_COORDINATES } from '../../atspi/protocol.js';
import { ownRole, pageOf } from './ancestry.js';
import { NOTCHES_A_PAGE, SCROLLERS } from './scrolling.js';

/** Bounds are rounded outwards. */
const ROUNDING = 2;

export function overflows(node: Accessible): Promise<boolean> {
  return node.once(overflows, async () => {
    if (!SCROLLERS.has(await ownRole(node)) || !(await pageOf(node))) return false;
    const children = await node.children();
    // The first may be a header that sticks.
    const ends = [children[0], children[1], children.at(-1)].filter((child) => child !== undefined);
    const [view, beyond] = await Promise.all([
      node.extents(),
      Promise.all(ends.map((child) => Promise.all([child.extents(), child.states()]))),
    ]);
    return beyond.some(([box, states]) => {
      if (!view || !box || !states.has('visible')) return false;
      const reach = Math.max(
        view.x - box.x,
        view.y - box.y,
        box.x + box.width - view.x - view.width,
        box.y + box.height - view.y - view.height,
      );
      // What shows although it is outside, as an open menu does, is not cut off.
      return reach > ROUNDING && (!states.has('showing') || box.height > view.height || box.width > view.width);
    });
  });
}

export async function scrollBy(scroller: Accessible, { dx, dy }: { dx: number; dy: number }): Promise<boolean> {
  const last = (await scroller.children()).findLast((child) => !child.path.includes('/text'));
  const [view, box] = await Promise.all([scroller.extents(), last?.extents()]);
  if (!last || !view || !box) return false;
  return moveTo(last, box.x - (dx * view.width) / NOTCHES_A_PAGE, box.y - (dy * view.height) / NOTCHES_A_PAGE);
}

export async function placeAt(node: Accessible, scroller: Accessible, offset: number): Promise<boolean> {
  const [own, view] = await Promise.all([node.extents(), scroller.extents()]);
  return own !== undefined && view !== undefined && moveTo(node, own.x, view.y + offset);
}

function moveTo(node: Accessible, x: number, y: number): Promise<boolean> {
  return node.command('Component', 'ScrollToPoint', 'uii', SCREEN_COORDINATES, Math.round(x), Math.round(y));
}
