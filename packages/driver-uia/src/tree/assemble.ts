/** UI Automation shows a menu or list both under what opened it and in its own window. Here each element is in one place. */
import { flatten, intersect, type NativeWindow, sameRect } from '@paneproof/model';
import { CONTROL_TYPES } from '../bindings/ids.js';
import { boundsOf, isType, type UiaNode } from './node.js';
import { expansionOf } from './states.js';

export interface WindowTree {
  window: NativeWindow;
  node: UiaNode;
}

const isChoice = (node: UiaNode): boolean => isType(node, 'List', 'ListItem', 'Menu', 'MenuItem');

/** Changes the trees, which are given oldest first. A popup is newer than what opened it, and keeps what both have. */
export function placeOnce(trees: readonly WindowTree[]): void {
  const taken = new Set<string>();
  for (const { node } of trees.toReversed()) {
    const own = new Set([node.key]);
    const visit = (parent: UiaNode): void => {
      parent.children = parent.children.filter(({ key }) => !taken.has(key));
      for (const [at, child] of parent.children.entries()) {
        // Some providers give two elements one runtime id.
        if (own.has(child.key)) child.key = `${parent.key}/${at}`;
        own.add(child.key);
        visit(child);
      }
    };
    visit(node);
    for (const key of own) taken.add(key);
  }
  for (const tree of trees.filter(({ window }) => window.kind === 'popup')) {
    fillPopup(tree, trees);
    markAsMenu(tree.node);
  }
}

/** WPF shows a submenu as a bare window of menu items. */
function markAsMenu(popup: UiaNode): void {
  const all = flatten(popup);
  if (all.some((node) => isType(node, 'MenuItem')) && !all.some((node) => isType(node, 'Menu', 'MenuBar', 'ToolBar')))
    popup.properties.ControlType = CONTROL_TYPES.Menu;
}

/**
 * Some toolkits show the choices only under their opener, though a click on one lands in the popup. Others show them
 * in both under different ids, and of a WPF combo box's only those under the opener can be selected.
 */
function fillPopup({ window, node: popup }: WindowTree, trees: readonly WindowTree[]): void {
  if (isType(popup, 'ToolTip') || popup.children.some((child) => isType(child, 'ToolTip'))) return;
  const isInPopup = (node: UiaNode): boolean => {
    const bounds = boundsOf(node);
    return isChoice(node) && bounds !== undefined && intersect(bounds, window.bounds) !== undefined;
  };
  const opener = trees
    .flatMap(({ node }) => (node === popup ? [] : flatten(node)))
    .findLast(
      (node) =>
        isType(node, 'ComboBox', 'MenuItem') && expansionOf(node) === 'expanded' && node.children.some(isInPopup),
    );
  if (!opener) return;
  const own = flatten(popup);
  const holder = own.find(({ children }) => children.some(isCopy)) ?? (own.some(isChoice) ? undefined : popup);
  if (holder) {
    const copies = holder.children.filter(isCopy);
    // What an item shows has one id in both places, and so has stayed with its copy.
    const withContent = (item: UiaNode): UiaNode => {
      const copy = copies.find((each) => sameRect(boundsOf(each), boundsOf(item)));
      return copy && item.children.length === 0 ? { ...item, children: copy.children } : item;
    };
    const items = opener.children.filter(isChoice).map(withContent);
    holder.children = [...holder.children.filter((child) => !isCopy(child)), ...items];
  }
  opener.children = opener.children.filter((child) => !isChoice(child));
}

function isCopy(node: UiaNode): boolean {
  return isType(node, 'ListItem') && !node.properties.IsSelectionItemPatternAvailable;
}
