import { type Command, intersect, type LiveElement } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { ITEMS } from '../../tree/actions.js';
import { Grid } from '../../tree/grid.js';
import { pageOf } from './ancestry.js';
import { insidesOfDate } from './dates.js';
import { engineOf } from './engine.js';
import { scrollerOf, viewportOf } from './scrolling.js';

const SCROLL_ANYWHERE = 6;
const CLICK = 0;

/** A page takes each command some time after it has been accepted. */
export async function perform(element: LiveElement, given: Accessible, command: Command): Promise<boolean | undefined> {
  if (!(await pageOf(given))) return undefined;
  // A row of a long table is made up, and comes with the table's object.
  const isMadeUp = element.role === 'row' && !element.nativeRole && element.row !== undefined;
  const node = isMadeUp ? await (await Grid.of(given)).item(element.row ?? 0, 0) : given;
  if (!node) return false;
  switch (command.type) {
    case 'select':
    case 'addToSelection':
      if (!ITEMS.has(element.role) && element.role !== 'radio') return false;
      // In a <select multiple> a click toggles, so the others are cleared through the list.
      if (element.role === 'listitem' && (await node.parent?.states())?.has('multiselectable')) return undefined;
      return node.command('Action', 'DoAction', 'i', CLICK);
    case 'focus':
      return settled(node, ((await insidesOfDate(node))?.parts[0] ?? node).command('Component', 'GrabFocus'));
    case 'scrollIntoView':
      return scrollIntoView(node);
    case 'scroll': {
      const scroller = await scrollerOf(node);
      return scroller !== undefined && settled(node, engineOf(node).scrollBy(scroller, command));
    }
    default:
      return undefined;
  }
}

/** For the commands whose effect is looked for at once. */
async function settled(node: Accessible, sending: Promise<boolean>): Promise<boolean> {
  if (!(await sending)) return false;
  await engineOf(node)
    .catchUpWith(node)
    .catch(() => node.signal.throwIfAborted());
  return true;
}

async function scrollIntoView(node: Accessible): Promise<boolean> {
  if (!(await settled(node, node.command('Component', 'ScrollTo', 'u', SCROLL_ANYWHERE)))) return false;
  const now = node.renew();
  const [bounds, viewport] = await Promise.all([now.bounds(), viewportOf(now)]);
  if (!bounds || !viewport || bounds.y >= viewport.y || intersect(bounds, viewport)?.height === bounds.height)
    return true;
  // An engine takes a row under a header that sticks to be in view.
  const scroller = await scrollerOf(now.parent);
  const view = await scroller?.bounds();
  if (scroller && view && viewport.y > view.y)
    await settled(now, engineOf(now).placeAt(now, scroller, viewport.y - view.y));
  return true;
}
