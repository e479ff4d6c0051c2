import { checkTreeDepth, TreeBudget } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import * as M from '../bindings/messages.js';
import type { UiaNode } from '../tree/node.js';
import { threadStateOf } from '../win32/hwnd.js';
import { AppMemory } from './app-memory.js';
import { type Control, itemNode, selectable } from './control.js';
import { post, send } from './messages.js';

/** The items that are not folded away. An item is known by its handle. */
function itemsFrom(
  memory: AppMemory,
  first: number,
  hasFocus: boolean,
  budget = new TreeBudget(),
  depth = 0,
): UiaNode[] {
  checkTreeDepth(depth);
  const { hwnd } = memory;
  const nodes: UiaNode[] = [];
  for (let hItem = first; hItem; hItem = send(hwnd, M.TVM_GETNEXTITEM, M.TVGN_NEXT, hItem)) {
    budget.spend();
    const fields = {
      mask: M.TVIF_TEXT | M.TVIF_STATE | M.TVIF_CHILDREN,
      hItem,
      stateMask: M.TVIS_SELECTED | M.TVIS_EXPANDED,
    };
    const { item, text } = memory.ask(M.TVM_GETITEMW, 0, 'TVITEMW', fields);
    const isSelected = (item.get('state') & M.TVIS_SELECTED) !== 0;
    const isExpanded = (item.get('state') & M.TVIS_EXPANDED) !== 0;
    const expansion = isExpanded ? C.ExpandCollapseState_Expanded : C.ExpandCollapseState_Collapsed;
    const TEXT_ONLY = 1;
    const node = itemNode(hwnd, hItem, 'TreeItem', memory.askRect(M.TVM_GETITEMRECT, TEXT_ONLY, hItem), {
      Name: text,
      HasKeyboardFocus: hasFocus && isSelected,
      IsScrollItemPatternAvailable: true,
      IsExpandCollapsePatternAvailable: true,
      ExpandCollapseExpandCollapseState: item.get('cChildren') ? expansion : C.ExpandCollapseState_LeafNode,
      ...selectable(isSelected),
    });
    if (isExpanded)
      node.children = itemsFrom(
        memory,
        send(hwnd, M.TVM_GETNEXTITEM, M.TVGN_CHILD, hItem),
        hasFocus,
        budget,
        depth + 1,
      );
    nodes.push(node);
  }
  return nodes;
}

export const treeView: Control = {
  classes: /^systreeview32$/i,
  takesLabel: true,

  describe(hwnd) {
    using memory = new AppMemory(hwnd);
    const root = send(hwnd, M.TVM_GETNEXTITEM, M.TVGN_ROOT);
    return { type: 'Tree', children: itemsFrom(memory, root, threadStateOf(hwnd).focus === hwnd) };
  },

  perform(hwnd, item, { type }) {
    if (item === undefined) return false;
    if (type === 'select') return post(hwnd, M.TVM_SELECTITEM, M.TVGN_CARET, item);
    if (type === 'removeFromSelection') return post(hwnd, M.TVM_SELECTITEM, M.TVGN_CARET);
    if (type === 'scrollIntoView') return post(hwnd, M.TVM_ENSUREVISIBLE, 0, item);
    if (type !== 'expand' && type !== 'collapse') return false;
    // Once an item has been open, the message would change it without telling the app. Real input does tell it.
    if (send(hwnd, M.TVM_GETITEMSTATE, item, M.TVIS_EXPANDEDONCE) & M.TVIS_EXPANDEDONCE) return false;
    return post(hwnd, M.TVM_EXPAND, type === 'expand' ? M.TVE_EXPAND : M.TVE_COLLAPSE, item);
  },
};
