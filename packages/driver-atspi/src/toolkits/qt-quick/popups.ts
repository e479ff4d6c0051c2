/** Menus, dialogs, drawers and drop-down lists are all drawn in the scene, and Qt calls all but menus dialogs. */
import { grow, intersect, type Rect } from '@paneproof/model';
import { bottomOf, type Item, isNear, type Placed, placed, rightOf } from './item.js';

/** A style may shift a popup by this much against what opened it. */
const SHIFT = 8;
const CHOICE_PARTS = new Set(['list item', 'menu item', 'scroll bar', 'separator', 'unknown']);

/** `sidebar` is a drawer that lies beside the window's content, and not over it. */
export type Popup = Placed & ({ kind: 'menu' | 'dialog' | 'sidebar' } | { kind: 'choices'; combo: Item });

/** The scene's open popups, the oldest first. */
export function popupsIn(scene: Item): Promise<Popup[]> {
  return scene.node.once(popupsIn, async () => {
    const all = await scene.children();
    const open = await placed(all.filter(({ role }) => role === 'dialog' || role === 'popup menu'));
    return Promise.all(open.map((popup) => classify(popup, scene)));
  });
}

export async function popupOf(item: Item): Promise<Popup | undefined> {
  const mayBe = item.parent === item.scene && (item.role === 'dialog' || item.role === 'popup menu');
  return mayBe ? (await popupsIn(item.scene)).find((popup) => popup.item === item) : undefined;
}

/** The popup that the item is drawn in. */
export async function popupAround(item: Item): Promise<Popup | undefined> {
  return item.parent && (item.parent === item.scene ? popupOf(item) : popupAround(item.parent));
}

async function classify(popup: Placed, scene: Item): Promise<Popup> {
  if (popup.item.role === 'popup menu') return { ...popup, kind: 'menu' };
  const combo = await comboOf(popup, scene);
  if (combo) return { ...popup, kind: 'choices', combo };
  return { ...popup, kind: (await isSidebar(popup, scene)) ? 'sidebar' : 'dialog' };
}

/** A combo box keeps the focus while its list is open. */
async function comboOf({ item, box }: Placed, scene: Item): Promise<Item | undefined> {
  if (!(await item.children()).every(({ role }) => CHOICE_PARTS.has(role))) return undefined;
  const combos = await placed((await scene.descendants()).filter(({ role }) => role === 'combo box'));
  for (const combo of combos)
    if (intersect(grow(combo.box, SHIFT), box) && (await combo.item.states()).has('focused')) return combo.item;
  return undefined;
}

async function isSidebar({ box }: Placed, scene: Item): Promise<boolean> {
  const whole = await scene.box();
  if (!whole || !isNear(bottomOf(box), bottomOf(whole)) || box.height * 2 < whole.height) return false;
  if (isNear(box.x, whole.x) === isNear(rightOf(box), rightOf(whole))) return false;
  const content = await placed(
    (await scene.children()).filter((each) => each.role !== 'dialog' && each.role !== 'popup menu'),
  );
  const inner = grow(box, -SHIFT);
  // A pane that fills the window holds the sidebar's place too, and a page that has slid away lies under it.
  const beside = content.filter((each) => each.box.x >= whole.x && each.box.width < whole.width);
  return beside.length > 0 && !beside.some((each) => each.item.role !== 'tool tip' && intersect(each.box, inner));
}

/** Whether a combo box's list, or a menu item's menu, is open. Only its place tells whose a menu is. */
export async function isOpen(opener: Item): Promise<boolean> {
  const popups = await popupsIn(opener.scene);
  if (opener.role === 'combo box') return popups.some((popup) => popup.kind === 'choices' && popup.combo === opener);
  const menus = popups.filter(({ kind }) => kind === 'menu');
  const box = menus.length > 0 ? await opener.box() : undefined;
  if (!box) return false;
  if (opener.role === 'menu bar') return menus.some((menu) => hangsBelow(menu.box, box));
  const next = menus[menus.findIndex(({ item }) => item === opener.parent) + 1 || menus.length];
  return next !== undefined && isNear(next.box.y, box.y, SHIFT);
}

function hangsBelow(menu: Rect, title: Rect): boolean {
  return isNear(menu.y, bottomOf(title), SHIFT) && isNear(menu.x, title.x, SHIFT);
}
