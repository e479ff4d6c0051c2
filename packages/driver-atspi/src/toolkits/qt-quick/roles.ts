/** Qt Quick Controls borrow roles: a Page is a tab to Qt, and a dialog's row of buttons a tab list. */
import type { NativeRole } from '../../atspi/protocol.js';
import type { Item } from './item.js';
import { popupOf } from './popups.js';
import { ownBarsOf } from './views.js';

/** No tab is higher than this, and hardly a page lower. */
const HIGHEST_TAB = 100;

export function roleOfItem(item: Item): Promise<NativeRole> {
  return item.node.once(roleOfItem, async () => {
    const { role, parent } = item;
    switch (role) {
      case 'menu bar':
        return parent?.role === 'menu bar' ? 'menu item' : role;
      case 'menu item':
        if (parent && (await popupOf(parent))?.kind === 'choices') return 'list item';
        return (await item.states()).has('checked') ? 'check menu item' : role;
      // An ItemDelegate takes this role whatever the app gives it.
      case 'list item':
        return parent?.role === 'tree' ? 'tree item' : role;
      case 'page tab':
        return (await isTab(item)) ? role : 'panel';
      case 'page tab list':
        return (await Promise.all((await item.children()).map(isTab))).includes(true) ? role : 'filler';
      case 'dialog': {
        const kind = (await popupOf(item))?.kind;
        return kind === 'choices' ? 'list' : kind === 'sidebar' ? 'panel' : role;
      }
      case 'panel':
        if ((await ownBarsOf(item)).length === 0) return role;
        if ((await item.children()).some((child) => child.role === 'list item')) return 'list';
        return (await item.node.name()) ? role : 'scroll pane';
      default:
        return role;
    }
  });
}

async function isTab(item: Item): Promise<boolean> {
  if (item.role !== 'page tab' || item.parent?.role !== 'page tab list') return false;
  return ((await item.box())?.height ?? 0) <= HIGHEST_TAB;
}
