import { hasState, type LiveElement } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import { actionNames, ITEMS } from '../tree/actions.js';
import { roleOf } from '../tree/roles.js';

/** Selects an item through its container, or else through an action of its own. `row` is set in a table, tree or list. */
export async function select(
  element: LiveElement,
  node: Accessible,
  row: number | undefined,
  add: boolean,
): Promise<boolean> {
  const isRow = element.role === 'row' && !element.nativeRole;
  const container = isRow ? node : node.parent;
  if (!container || !(ITEMS.has(element.role) || element.role === 'radio')) return false;

  const combo = container.parent && (await roleOf(container.parent)) === 'combobox' ? container.parent : undefined;
  if (combo) return chooseInComboBox(combo, node, element);
  if (element.role === 'radio') return selectByAction(node);
  if (row !== undefined && (await container.implements('Table'))) {
    if (!hasState(element, 'selected') && (await toggleCell(element, node))) {
      if (!add) await deselectOtherRows(container, row);
      return true;
    }
    return (await selectRow(container, row, add)) || (!isRow && !hasState(element, 'selected') && selectByAction(node));
  }
  if (!(await container.implements('Selection'))) return selectByAction(node);
  if (!add && (await container.states()).has('multiselectable')) await container.command('Selection', 'ClearSelection');
  const index = row ?? (await indexOf(node));
  const choose = (): Promise<boolean> => container.command('Selection', 'SelectChild', 'i', index);
  if (!(await choose())) return false;
  // A GTK list box that takes several does not say so.
  const hasOthers = !add && element.role === 'listitem' && (await selectedCount(container).catch(() => 0)) > 1;
  return hasOthers && (await container.command('Selection', 'ClearSelection')) ? choose() : true;
}

export async function deselect(element: LiveElement, node: Accessible, row: number | undefined): Promise<boolean> {
  const container = element.nativeRole ? node.parent : node;
  if (!container) return false;
  if (row !== undefined && (await container.implements('Table')))
    return (
      (hasState(element, 'selected') && (await toggleCell(element, node))) ||
      container.command('Table', 'RemoveRowSelection', 'i', row)
    );
  if (!(await container.implements('Selection'))) return false;
  if ((await selectedCount(container)) === 1 && (await container.command('Selection', 'ClearSelection'))) return true;
  return container.command('Selection', 'DeselectChild', 'i', row ?? (await indexOf(node)));
}

async function selectedCount(container: Accessible): Promise<number> {
  return (await container.renew().property<number>('Selection', 'NSelectedChildren')) ?? 0;
}

/** Selecting in the list alone would not change the combo box, so one without a Selection of its own needs real input. */
async function chooseInComboBox(combo: Accessible, item: Accessible, element: LiveElement): Promise<boolean> {
  if (!(await combo.implements('Selection'))) return false;
  // Only the item's own action closes an open list.
  if (!hasState(element, 'hidden') && (await selectByAction(item))) return true;
  return combo.command('Selection', 'SelectChild', 'i', await indexOf(item));
}

async function selectRow(table: Accessible, row: number, add: boolean): Promise<boolean> {
  if (!(await table.command('Table', 'AddRowSelection', 'i', row))) return false;
  if (!add) await deselectOtherRows(table, row);
  return true;
}

async function deselectOtherRows(table: Accessible, row: number): Promise<void> {
  const selected = (await table.ask<number[]>('Table', 'GetSelectedRows')) ?? [];
  for (const other of selected) if (other !== row) await table.command('Table', 'RemoveRowSelection', 'i', other);
}

/** Selects or deselects what a click on the cell would: the cell alone, or its row. */
async function toggleCell({ role }: LiveElement, node: Accessible): Promise<boolean> {
  return role === 'cell' && node.peer.toolkit.cellsToggleSelection === true && selectByAction(node);
}

/** Runs whichever action selects the item, on toolkits whose containers cannot. */
async function selectByAction(node: Accessible): Promise<boolean> {
  const names = await actionNames(node);
  const name = ['select', 'press', 'click', 'toggle'].find((each) => names.includes(each));
  return name !== undefined && node.command('Action', 'DoAction', 'i', names.indexOf(name));
}

async function indexOf(node: Accessible): Promise<number> {
  return (await node.parent?.children())?.findIndex(({ path }) => path === node.path) ?? -1;
}
