/** The parts of a tree view's cells. */
import type { State } from '@paneproof/model';
import type { Accessible } from '../../atspi/accessible.js';
import { RELATION } from '../../atspi/protocol.js';
import { actionNames } from '../../tree/actions.js';

export async function isPartBesideExpander({ parent }: Accessible): Promise<boolean> {
  if (!parent || (await parent.role()) !== 'table cell') return false;
  return (await parent.related(RELATION.nodeChildOf)).length > 0;
}

/** A cell with several renderers has a child for each. */
function checkBoxesOf(cell: Accessible): Promise<Accessible[]> {
  return cell.once(checkBoxesOf, async () => {
    if ((await cell.childCount()) === 0 || (await cell.role()) !== 'table cell') return [];
    const parts = await cell.children();
    const isBox = async (part: Accessible): Promise<boolean> =>
      !(await part.implements('Text')) &&
      (await part.states()).has('visible') &&
      (await actionNames(part))[0] === 'toggle';
    const found = await Promise.all(parts.map(isBox));
    return parts.filter((_, at) => found[at]);
  });
}

export async function checkBoxOf(cell: Accessible): Promise<Accessible | undefined> {
  const [box, another] = await checkBoxesOf(cell);
  return another ? undefined : box;
}

export async function unknownBox(cell: Accessible): Promise<State[]> {
  return (await checkBoxesOf(cell)).length > 1 ? ['checked'] : [];
}
