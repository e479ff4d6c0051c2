import type { Command, LiveElement } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { childrenWithRole } from '../toolkit.js';
import { isSheet } from './accessible.js';
import { addressOf, type Position } from './address.js';

const MOVES_THE_CURSOR = new Set<Command['type']>(['focus', 'select', 'scrollIntoView']);
/** Past this index, a cell that is asked to take the focus gives it to another. */
const LAST_INDEX = 2 ** 31 - 1;

/** Calc's cells cannot scroll themselves into view, and selecting one through the table selects its whole row. */
export async function performOnSheet(
  { role, row, column }: LiveElement,
  cell: Accessible,
  { type }: Command,
): Promise<boolean | undefined> {
  const sheet = cell.parent;
  if (role !== 'cell' || row === undefined || column === undefined || !MOVES_THE_CURSOR.has(type)) return undefined;
  if (!sheet || !(await isSheet(sheet))) return undefined;
  const columns = (await sheet.property<number>('Table', 'NColumns')) ?? 0;
  const isNear = (await cell.states()).has('showing') && row * columns + column <= LAST_INDEX;
  return isNear && type !== 'scrollIntoView' ? cell.command('Component', 'GrabFocus') : goTo(sheet, { row, column });
}

/** Enters the address in the Name Box, which is the first field of the tool bar that belongs to the sheet's view. */
async function goTo(sheet: Accessible, position: Position): Promise<boolean> {
  const view = sheet.parent?.parent?.parent;
  const [formulaBar] = view ? await childrenWithRole(view, 'tool bar') : [];
  const nameBox = formulaBar && (await firstField(formulaBar));
  if (!nameBox || !(await nameBox.command('EditableText', 'SetTextContents', 's', addressOf(position)))) return false;
  return nameBox.command('Action', 'DoAction', 'i', 0);
}

async function firstField(node: Accessible): Promise<Accessible | undefined> {
  if (!(await node.states()).has('showing')) return undefined;
  if ((await node.role()) === 'text') return node;
  for (const child of await node.children()) {
    const field = await firstField(child);
    if (field) return field;
  }
  return undefined;
}
