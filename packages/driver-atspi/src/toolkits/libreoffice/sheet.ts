import type { Command, LiveElement } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { isSheet } from './accessible.js';
import { addressOf, type Position } from './address.js';
import { findInFormulaBar } from './formula-bar.js';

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

/** Enters the address in the Name Box, which is the first field of the formula bar. */
async function goTo(sheet: Accessible, position: Position): Promise<boolean> {
  const nameBox = await findInFormulaBar(sheet, 'text');
  if (!nameBox || !(await nameBox.command('EditableText', 'SetTextContents', 's', addressOf(position)))) return false;
  return nameBox.command('Action', 'DoAction', 'i', 0);
}
