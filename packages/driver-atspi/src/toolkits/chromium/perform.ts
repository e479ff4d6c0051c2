import { type Command, intersect, type LiveElement, PaneproofError } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { ITEMS } from '../../tree/actions.js';
import { Grid } from '../../tree/grid.js';
import { pageOf } from './ancestry.js';
import { catchUpWith, isGuarded } from './pages.js';
import { placeAt, scrollBy, scrolls, viewportOf } from './scrolling.js';

const SCROLL_ANYWHERE = 6;
const CLICK = 0;

/** A page takes each command some time after the browser process has accepted it. */
export async function perform(element: LiveElement, given: Accessible, command: Command): Promise<boolean | undefined> {
  if (!(await pageOf(given))) {
    // To wait here could send the command after its deadline.
    if (command.type !== 'invoke' || !(await isGuarded(given))) return undefined;
    throw new PaneproofError('STALE_REF', 'Chromium ignores a click on a dialog that has only just opened');
  }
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
      return settled(node, node.command('Component', 'GrabFocus'));
    case 'scrollIntoView':
      return scrollIntoView(node);
    case 'scroll':
      return settled(node, scrollBy(node, command));
    default:
      return undefined;
  }
}

/** For the commands whose effect is looked for at once. */
async function settled(node: Accessible, sending: Promise<boolean>): Promise<boolean> {
  if (!(await sending)) return false;
  await catchUpWith(node).catch(() => node.signal.throwIfAborted());
  return true;
}

async function scrollIntoView(node: Accessible): Promise<boolean> {
  if (!(await settled(node, node.command('Component', 'ScrollTo', 'u', SCROLL_ANYWHERE)))) return false;
  const now = node.renew();
  const [bounds, viewport] = await Promise.all([now.bounds(), viewportOf(now)]);
  if (!bounds || !viewport || bounds.y >= viewport.y || intersect(bounds, viewport)?.height === bounds.height)
    return true;
  // Chromium takes a row under a header that sticks to be in view.
  let scroller = now.parent;
  while (scroller && !(await scrolls(scroller))) scroller = scroller.parent;
  const view = await scroller?.bounds();
  if (scroller && view && viewport.y > view.y) await settled(now, placeAt(now, scroller, viewport.y - view.y));
  return true;
}
