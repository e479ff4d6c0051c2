import type { Command, LiveElement } from '@paneproof/model';
import { Gone } from '../../atspi/accessible.js';
import type { Gtk4Accessible } from './accessible.js';
import { actionNamed } from './actions.js';
import { type Rows, rowsOf } from './rows.js';
import { Widget } from './widget.js';

/** The commands that GTK 4 takes in a way of its own. */
export async function perform(
  element: LiveElement,
  node: Gtk4Accessible,
  command: Command,
): Promise<boolean | undefined> {
  switch (command.type) {
    case 'focus':
      return keepFocus(node);
    case 'submit':
      return (await actionNamed(await node.widget(), 'default.activate'))[0]?.run() ?? false;
    case 'collapse':
      // Its button closes it again, which no other toolkit's does.
      return element.role === 'combobox' && (await node.states()).has('expanded')
        ? node.command('Action', 'DoAction', 'i', 0)
        : undefined;
    case 'select':
    case 'addToSelection':
    case 'removeFromSelection': {
      // In a drop-down list, the selection is only the highlight.
      if (await node.isInComboBox()) return false;
      const item = await itemOf(element, node);
      return item?.isWhole ? select(item.rows, item.row, command.type) : undefined;
    }
    case 'scrollIntoView': {
      const item = await itemOf(element, node);
      if (!item) return undefined;
      const { first, last } = item.rows.inView;
      // A row that is in view may still be cut off by a pane further out, or at the side.
      return item.row > first && item.row < last ? undefined : item.rows.scrollTo(item.row);
    }
    default:
      return undefined;
  }
}

/** Nothing can give a widget the focus but real input. A click leaves the caret where it fell, so it goes to the end. */
async function keepFocus(node: Gtk4Accessible): Promise<boolean> {
  if (!(await node.states()).has('focused')) return false;
  const length = (await node.implements('EditableText')) ? await node.textLength() : undefined;
  if (length) await node.command('Text', 'SetCaretOffset', 'i', length);
  return true;
}

/** The row of a view that the element is, or is inside. A table's row is made up, and comes with the table's object. */
async function itemOf(element: LiveElement, node: Gtk4Accessible) {
  const isRow = element.role === 'row' && !element.nativeRole;
  const row = isRow ? element.row : node.rowInRoute;
  let view = node;
  while (!isRow && view.parent && view.rowInRoute !== undefined) view = view.parent;
  if (row === undefined) return undefined;
  const rows = await rowsOf(view);
  const widget = rows.partial ? await rows.resolve(isRow ? (element.children[0]?.key ?? '') : node.path) : undefined;
  if (rows.partial && !widget) throw new Gone();
  return { rows, row: widget ? rows.rowOf(widget) : row, isWhole: isRow || node.parent === view };
}

async function select(rows: Rows, row: number, type: Command['type']): Promise<boolean> {
  await rows.at(row);
  const { list } = rows;
  const send = (member: string): Promise<boolean> => list.command('Selection', member, 'i', rows.placeOf(row));
  if (type === 'removeFromSelection') return send('DeselectChild');
  // A view that takes several adds to them; one that takes one refuses to be cleared, or comes to no harm.
  const selected = await Widget.beside(list, list.path).property<number>('Selection', 'NSelectedChildren');
  if (type === 'select' && selected) await list.command('Selection', 'ClearSelection');
  return send('SelectChild');
}
