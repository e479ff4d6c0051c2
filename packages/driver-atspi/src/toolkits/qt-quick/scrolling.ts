/** A scroll bar tells neither its position nor its size. Its two actions each move the view by a tenth of its content. */
import { intersect, type Rect } from '@paneproof/model';
import { type Accessible, unlessGone } from '../../atspi/accessible.js';
import type { Peer } from '../../atspi/peer.js';
import { actionNames } from '../../tree/actions.js';
import { inScene, type QuickAccessible } from './accessible.js';
import { type Placed, placed } from './item.js';
import { bodyOf } from './places.js';
import { isBar, isUpright, ownBarsOf, runsAlong } from './views.js';

/** This many steps go from one end to the other. */
const WHOLE_WAY = 11;

/** By app, the scroll bars whose step has gone past an item. The view then destroyed it, and would again. */
const tooCoarse = new WeakMap<Peer, Set<string>>();

/** A ScrollView has the scroll bars of the view that fills it. */
export async function barsOf(view: QuickAccessible): Promise<Placed[]> {
  const [item, group, box] = await Promise.all([view.item(), view.group(), view.extents()]);
  if (group) return placed(group.members.filter(isBar));
  const own = item ? await ownBarsOf(item) : [];
  if (own.length > 0 || !item?.parent || !box) return own;
  const around = await placed((await item.parent.children()).filter(isBar));
  return around.filter((bar) => runsAlong(bar, box));
}

async function step(bar: Placed | undefined, steps: number): Promise<boolean> {
  const node = bar?.item.node;
  const action = node ? (await actionNames(node)).indexOf(steps > 0 ? 'increase' : 'decrease') : -1;
  if (!node || action < 0) return false;
  for (let done = 0; done < Math.min(Math.abs(steps), WHOLE_WAY); done++)
    await node.command('Action', 'DoAction', 'i', action);
  return true;
}

/** The view that is or holds the object. */
async function viewAt(object: Accessible | undefined): Promise<QuickAccessible | undefined> {
  const node = object && (await inScene(object));
  return !node || (await node.isView()) ? node : viewAt(node.parent);
}

export async function scrollBy(node: QuickAccessible, { dx, dy }: { dx: number; dy: number }): Promise<boolean> {
  const view = await viewAt(node);
  const bars = view ? await barsOf(view) : [];
  const across = bars.find((bar) => !isUpright(bar));
  const sent = [dx !== 0 && (await step(across, dx)), dy !== 0 && (await step(bars.find(isUpright), dy))];
  return sent.includes(true);
}

/** False where the steps are too long to land on the item, which a view would destroy as it went past. */
export async function scrollIntoView(node: QuickAccessible): Promise<boolean> {
  const view = await viewAt(node.parent);
  const [bar, body] = view ? [(await barsOf(view)).find(isUpright), await bodyOf(view)] : [];
  let box = await node.bounds();
  if (!bar || !body || !box || tooCoarse.get(node.peer)?.has(bar.item.path)) return false;
  const shows = (now: Rect): boolean => (intersect(now, body)?.height ?? 0) * 2 >= Math.min(now.height, body.height);
  const direction = box.y < body.y ? -1 : 1;
  for (let steps = 0; steps < WHOLE_WAY && !shows(box); steps++) {
    await step(bar, direction);
    const now: Rect | undefined = await unlessGone(node.renew().bounds());
    if (!now || (!shows(now) && (now.y < body.y ? -1 : 1) !== direction)) {
      await step(bar, -direction);
      tooCoarse.set(node.peer, (tooCoarse.get(node.peer) ?? new Set<string>()).add(bar.item.path));
      return false;
    }
    box = now;
  }
  return shows(box);
}
