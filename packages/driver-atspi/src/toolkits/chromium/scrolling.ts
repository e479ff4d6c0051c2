import type { Accessible } from '../../atspi/accessible.js';
import { SCREEN_COORDINATES } from '../../atspi/protocol.js';
import { actionNames } from '../../tree/actions.js';
import { pageOf } from '../web/ancestry.js';
import { NOTCHES_A_PAGE } from '../web/scrolling.js';

/** An object that scrolls has an action for each of six ways, and any other no more than four actions. */
const SCROLL_ACTIONS = 6;

export async function scrolls(node: Accessible): Promise<boolean> {
  return ((await node.property<number>('Action', 'NActions')) ?? 0) >= SCROLL_ACTIONS;
}

/** It goes by whole pages. */
export async function scrollBy(node: Accessible, { dx, dy }: { dx: number; dy: number }): Promise<boolean> {
  const names = await actionNames(node);
  for (const [notches, name] of [
    [dx, dx < 0 ? 'scrollleft' : 'scrollright'],
    [dy, dy < 0 ? 'scrollup' : 'scrolldown'],
  ] as const) {
    for (let left = Math.abs(notches); left > 0 && names.includes(name); left -= NOTCHES_A_PAGE)
      await node.command('Action', 'DoAction', 'i', names.indexOf(name));
  }
  return true;
}

/** Chromium counts the point from the page's corner, and applies it to what scrolls the object. */
export async function placeAt(node: Accessible, scroller: Accessible, offset: number): Promise<boolean> {
  const page = await pageOf(scroller);
  const [own, view, origin] = await Promise.all([node.extents(), scroller.extents(), page?.extents()]);
  if (!own || !view || !origin) return false;
  const [x, y] = [origin.x + own.x - view.x, Math.round(origin.y + offset)];
  return (await node.ask<boolean>('Component', 'ScrollToPoint', 'uii', SCREEN_COORDINATES, x, y)) ?? false;
}
