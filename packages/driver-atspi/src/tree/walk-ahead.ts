/** Where structure, roles and names have come in bulk, a hint is tried on those before anything more is asked. */
import { foldText, type Wanted } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import { Grid } from './grid.js';
import { managesItems, spanOf, TABLE_PARTS } from './items.js';
import { nameOf } from './names.js';
import { LEAVES, possibleRoles, roleOf } from './roles.js';
import type { Scan } from './scan.js';

/** Rules out each branch of the window that holds no wanted element. */
export async function walkAhead(scan: Scan, window: Accessible, wanted: readonly Wanted[]): Promise<void> {
  const fits = async (node: Accessible): Promise<boolean> => {
    const possible = possibleRoles(await node.role());
    const names = wanted.filter(({ roles }) => roles?.some((role) => possible.includes(role)) ?? true);
    if (names.length === 0 || names.some(({ name }) => name === undefined)) return names.length > 0;
    const own = foldText(await nameOf(node, await roleOf(node)));
    return names.some(({ name = '' }) => own.includes(name));
  };
  const inside = async (node: Accessible): Promise<Accessible[] | 'unknown'> => {
    const role = await roleOf(node);
    if (LEAVES.has(role) || (!scan.hidden && (await node.peer.toolkit.hidesUnread?.(node)))) return [];
    const mayManage = role === 'table' || role === 'treegrid' || role === 'tree' || role === 'list';
    if (!mayManage || !(await managesItems(node))) return node.children();
    if (scan.wantsItems(TABLE_PARTS)) return 'unknown';
    const grid = await Grid.of(node);
    const { first, last } = await spanOf(grid, false);
    const places = Array.from({ length: (last - first + 1) * grid.columns }, (_, at) => at);
    const items = places.map((at) => grid.item(first + Math.floor(at / grid.columns), at % grid.columns));
    return (await Promise.all(items)).filter((item) => item !== undefined);
  };
  /** They are read whole, so that none looks empty. */
  const popupsOf = async (node: Accessible): Promise<string[]> => {
    const owned = scan.popups.length > 0 ? await node.peer.toolkit.popupsOwnedBy?.(node, scan.popups) : undefined;
    return owned?.map(([popup]) => popup.key) ?? [];
  };
  const holds = async (node: Accessible): Promise<boolean> => {
    const [isWanted, children, popups] = await Promise.all([fits(node), inside(node), popupsOf(node)]);
    const isUnknown = children === 'unknown' || (children.length === 0 && (await node.whyIncomplete?.()) !== undefined);
    const kept =
      children === 'unknown' || isUnknown || (await anyHolds(children, popups)) || isWanted || popups.length > 0;
    if (!kept) scan.enter(node);
    return kept;
  };
  const anyHolds = async (nodes: Accessible[], popups: string[]): Promise<boolean> => {
    const others = nodes.filter(({ key }) => !popups.includes(key));
    return (await Promise.all(others.map((node) => scan.tolerate(holds(node))))).includes(true);
  };
  await anyHolds(await window.children(), await popupsOf(window));
}
