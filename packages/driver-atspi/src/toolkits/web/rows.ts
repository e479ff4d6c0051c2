/** What a page says about the rows of a table or list, of which it may hold only those near the view. */
import { union, WHOLE_CONTAINER_CELLS } from '@paneproof/model';
import { Accessible } from '../../atspi/accessible.js';
import type { NativeRole } from '../../atspi/protocol.js';
import { ownRole, pageOf } from './ancestry.js';

const MOST_HEADER_ROWS = 4;
/** The share of the view that a virtual list's rows take at least. The rest may be a header. */
const FILLED = 0.6;
const UNKNOWN = -1;

export function isTable(role: NativeRole): boolean {
  return role === 'table' || role === 'tree table';
}

/** A table's caption, if it has one, and its header rows. */
export function leadingChildren(table: Accessible): Promise<Accessible[]> {
  return table.once(leadingChildren, async () => {
    if (!isTable(await ownRole(table))) return [];
    const leading: Accessible[] = [];
    for (const child of (await table.children()).slice(0, MOST_HEADER_ROWS)) {
      const isRow = (await ownRole(child)) === 'table row';
      const last = isRow ? (await child.children()).at(-1) : undefined;
      if (isRow && !(last && (await ownRole(last)) === 'column header')) break;
      leading.push(child);
    }
    return leading;
  });
}

export async function headerRows(table: Accessible): Promise<Accessible[]> {
  const leading = await leadingChildren(table);
  const roles = await Promise.all(leading.map(ownRole));
  return leading.filter((_, at) => roles[at] === 'table row');
}

/** The rows or items that exist now. */
export async function presentRows(container: Accessible): Promise<Accessible[]> {
  const children = isTable(await ownRole(container))
    ? (await container.children()).slice((await leadingChildren(container)).length)
    : await (await holderOf(container)).children();
  // A note such as "Loading more" may follow them.
  const last = children.at(-1);
  return last && (await ownRole(last)) === 'static' ? children.slice(0, -1) : children;
}

/** A virtual list keeps its items in a box that is as tall as all of them would be. */
async function holderOf(container: Accessible): Promise<Accessible> {
  const [only, second] = await container.children();
  return only && !second && (await ownRole(only)) === 'section' ? holderOf(only) : container;
}

/** Whether its rows fill the view, and yet leave most of a box that is taller than that view empty. */
async function hasRoomForMore(container: Accessible): Promise<boolean> {
  const holder = await holderOf(container);
  const [box, view] = await Promise.all([holder.extents(), heightOfView(container)]);
  if (!box || box.height <= view) return false;
  const rows = await presentRows(container);
  const [first, last] = await Promise.all(
    [rows[0], rows.at(-1)].map((row) => row && Accessible.prototype.extents.call(row)),
  );
  const height = first && last ? union(first, last).height : box.height;
  if (box.height - height <= Math.max(height, view)) return false;
  if (height >= view * FILLED) return true;
  // The box that scrolls may have no object. It then shows in rows that start far down, or in one that it cuts off.
  return (
    (first !== undefined && first.y - box.y > first.height) || (await rows.at(-1)?.states())?.has('showing') === false
  );
}

/** The least height among the object and those around it. */
async function heightOfView(node: Accessible | undefined): Promise<number> {
  if (!node || !(await pageOf(node))) return Number.POSITIVE_INFINITY;
  return Math.min((await node.extents())?.height || Number.POSITIVE_INFINITY, await heightOfView(node.parent));
}

/** The number of rows by `aria-rowcount` or `aria-setsize`, if it is more than exist; -1 if there are more, but not how many. */
export function claimedRows(container: Accessible): Promise<number | undefined> {
  return container.once(claimedRows, async () => {
    const [attributes, role, count] = await Promise.all([
      container.attributes(),
      ownRole(container),
      container.childCount(),
    ]);
    // A <select> has all its options, and counts the hidden ones too.
    if (count === 0 || attributes.tag === 'select') return undefined;
    const claimed = Number(isTable(role) ? attributes.rowcount : (attributes.setsize ?? (await sizeByItem(container))));
    if (role === 'tree' || !(claimed > count || claimed === UNKNOWN))
      return (await hasRoomForMore(container)) ? UNKNOWN : undefined;
    // The children may be groups that hold all the rows.
    const rows = await presentRows(container);
    const last = rows.at(-1);
    if (claimed === rows.length) return (await hasRoomForMore(container)) ? UNKNOWN : undefined;
    if (!last || (await ownRole(last)) !== (isTable(role) ? 'table row' : 'list item')) return undefined;
    return claimed === UNKNOWN ? claimed : claimed - (await headerRows(container)).length;
  });
}

/** Only Chromium repeats on a list what its items say of their number. */
async function sizeByItem(list: Accessible): Promise<string | undefined> {
  return (await (await presentRows(list))[0]?.attributes())?.setsize;
}

/** A row's place among all, from 0. An engine may leave it out where it is the place among those that exist. */
export async function claimedIndex(container: Accessible, row: Accessible, at: number): Promise<number> {
  const { rowindex, posinset } = await row.attributes();
  if (!isTable(await ownRole(container))) return posinset ? Number(posinset) - 1 : at;
  const index = rowindex ?? (await (await row.children())[0]?.attributes())?.rowindex;
  return index ? Number(index) - 1 - (await headerRows(container)).length : at;
}

/** Whether it is a table too large to read whole, or a table or list that does not hold all its rows. */
export async function showsOnlyPart(node: Accessible, role: NativeRole): Promise<boolean> {
  if (!isTable(role) && role !== 'list' && role !== 'list box' && role !== 'tree') return false;
  if ((await claimedRows(node)) !== undefined) return true;
  if (!isTable(role)) return false;
  const [rows = 0, columns = 0] = await Promise.all(
    ['NRows', 'NColumns'].map((name) => node.property<number>('Table', name)),
  );
  // Where rows stand in groups, they are not the table's children.
  return (rows - 1) * columns > WHOLE_CONTAINER_CELLS && (await node.childCount()) >= rows;
}
