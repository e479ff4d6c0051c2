import { type Accessible, unlessGone } from '../../atspi/accessible.js';
import { childrenWithRole } from '../../atspi/children.js';
import type { Peer } from '../../atspi/peer.js';
import type { NativeRole } from '../../atspi/protocol.js';

/** The cell whose text was last seen in the formula bar too. */
const confirmed = new WeakMap<Peer, string>();

/**
 * The object of the cell with the cursor keeps its last text when the cell is emptied. The formula bar does not.
 * Nothing while that bar is hidden.
 */
export async function isEmptied(cell: Accessible, sheet: Accessible): Promise<boolean | undefined> {
  const line = await findInFormulaBar(sheet, 'paragraph');
  if (!line) return undefined;
  // A text may begin with a line break.
  const isEmpty = (await line.textLength()) === 0 && (await line.parent?.childCount()) === 1;
  if (!isEmpty) confirmed.set(cell.peer, cell.path);
  // The bar follows the cursor a little late, and shows nothing for a protected cell that hides its formula.
  return isEmpty && confirmed.get(cell.peer) === cell.path && (await cell.states()).has('editable');
}

/** The first object with this role that shows in the tool bar that belongs to the sheet's view. */
export async function findInFormulaBar(sheet: Accessible, role: NativeRole): Promise<Accessible | undefined> {
  const view = sheet.parent?.parent?.parent;
  const [bar] = view ? await childrenWithRole(view, 'tool bar') : [];
  return bar && findFirst(bar, role);
}

async function findFirst(node: Accessible, role: NativeRole): Promise<Accessible | undefined> {
  // The input line says that it is defunct, and answers all the same.
  if ((await unlessGone(node.states()))?.has('showing') === false) return undefined;
  if ((await node.role()) === role) return node;
  for (const child of await node.children()) {
    const found = await unlessGone(findFirst(child, role));
    if (found) return found;
  }
  return undefined;
}
