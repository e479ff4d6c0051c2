import { type Accessible, unlessGone } from '../../atspi/accessible.js';
import type { Peer } from '../../atspi/peer.js';
import { NULL_PATH, type Reference } from '../../atspi/protocol.js';
import type { XWindow } from '../../x11/windows.js';
import type { Gtk4Accessible } from './accessible.js';
import { popoversOf } from './anatomy.js';
import { Widget } from './widget.js';

/** From a menu's item up to its popover is at most this far. */
const DEEPEST_IN_MENU = 16;

/** A popover does not know where it is, so its window is the one of its size that no popover around it has. */
export async function pairPopovers(
  owner: Gtk4Accessible,
  popups: readonly XWindow[],
): Promise<[Accessible, XWindow][]> {
  const taken = new Set<number | undefined>();
  for (let outer: Accessible | undefined = owner; outer; outer = outer.parent)
    taken.add(outer.ownFrame?.window?.info.id);
  const { scale } = owner.frame;
  const pairs: [Accessible, XWindow][] = [];
  for (const popover of await popoversOf(await owner.widget())) {
    const { width, height } = await popover.box();
    const misfit = ({ client }: XWindow): number =>
      Math.abs(client.width - width * scale) + Math.abs(client.height - height * scale);
    const [window] = popups
      .filter(({ info, tooltip }) => !tooltip && !taken.has(info.id))
      .sort((a, b) => misfit(a) - misfit(b));
    if (!window || !(await popover.isMapped())) continue;
    taken.add(window.info.id);
    pairs.push([owner.adopt(popover), window]);
  }
  return pairs;
}

/** A field's context menu belongs to a part that is not listed. But it takes the focus, and its item leads up to it. */
export async function menuAroundFocus(peer: Peer, signal: AbortSignal): Promise<string | undefined> {
  let path = peer.lastFocused;
  for (let depth = 0; path && path !== NULL_PATH && depth < DEEPEST_IN_MENU; depth++) {
    const widget = new Widget(peer, path, undefined, signal);
    if (await unlessGone(widget.isPopover())) return (await widget.isMapped()) ? path : undefined;
    [, path] = (await widget.property<Reference>('Accessible', 'Parent')) ?? [];
  }
  return undefined;
}
