/**
 * A ListView, GridView, TableView or Flickable has no role unless the app gives it one. Its items then stand among its
 * neighbours, and its scroll bar comes right after them. This puts them back into a view.
 */
import { areaOf, intersect, type Rect, union } from '@paneproof/model';
import type { NativeRole } from '../../atspi/protocol.js';
import { bottomOf, type Item, isNear, type Placed, placed, ROUNDING, rightOf } from './item.js';
import { cutOffRuns, FEWEST_REPEATS, shapeOf, tallStacks } from './repeats.js';

/** An object that Qt does not list: a view, or a table's row. */
export interface Group {
  /** Tells it from the other groups in its parent, in every read. */
  id: string;
  role: NativeRole;
  box: Rect;
  members: Item[];
  /** Set where nothing tells how far it reaches, so that `box` is the most that its neighbours leave it. */
  isGuessed?: true;
}

const VIEW_OF: Partial<Record<NativeRole, NativeRole>> = {
  'list item': 'list',
  'tree item': 'tree',
  'table row': 'table',
  'table cell': 'table',
};
/** A style may shorten a scroll bar by the other's width, or set it off from the edge. */
const BAR_INSET = 24;

export const isBar = ({ role }: Item): boolean => role === 'scroll bar';
export const isUpright = ({ box }: Placed): boolean => box.height > box.width;

/** The scroll bars among an item's children that run along its own edges. */
export async function ownBarsOf(item: Item): Promise<Placed[]> {
  const bars = await placed((await item.children()).filter(isBar));
  const box = bars.length > 0 ? await item.box() : undefined;
  return box ? bars.filter((bar) => runsAlong(bar, box)) : [];
}

export function runsAlong(bar: Placed, view: Rect): boolean {
  const isAt = (a: number, b: number): boolean => isNear(a, b, BAR_INSET);
  const { box } = bar;
  return isUpright(bar)
    ? isAt(box.y, view.y) && isAt(bottomOf(box), bottomOf(view)) && isAt(rightOf(box), rightOf(view))
    : isAt(box.x, view.x) && isAt(rightOf(box), rightOf(view)) && isAt(bottomOf(box), bottomOf(view));
}

/** The children of an item that is no view itself, with those of each unlisted view as one group. */
export async function withViews(parent: Item): Promise<(Item | Group)[]> {
  const children = await parent.children();
  const repeats = (child: Item): boolean => children.filter(({ role }) => role === child.role).length >= FEWEST_REPEATS;
  if (!children.some((child) => isBar(child) || VIEW_OF[child.role] || repeats(child))) return children;
  const [shown, outer, scene] = await Promise.all([placed(children), parent.box(), parent.scene.box()]);
  if (!outer || !scene) return children;
  const groups: Group[] = [];
  const taken = new Set<Item>();
  const add = (group: Group | undefined): void => {
    if (group) groups.push(group);
    for (const member of group?.members ?? []) taken.add(member);
  };
  const left = (): Placed[] => shown.filter(({ item }) => !taken.has(item));
  for (const bar of shown.filter((each) => isBar(each.item) && isUpright(each))) add(viewBeside(bar, left()));
  const mayBeDelegates = (): Placed[] => left().filter(({ item }) => !VIEW_OF[item.role] && item.role !== 'menu item');
  for (const find of [
    () => runsOfItems(left()),
    () => tallStacks(mayBeDelegates()),
    () => cutOffRuns(mayBeDelegates(), shown, scene),
  ])
    for (const run of find()) add(viewAround(run, shown, outer, groups.length));
  return children.flatMap((child): (Item | Group)[] =>
    taken.has(child) ? groups.filter(({ members }) => members[0] === child) : [child],
  );
}

/** A view's items are list items, or else alike in their role, left edge and height. */
function viewBeside(bar: Placed, siblings: Placed[]): Group | undefined {
  const before = siblings.slice(0, siblings.indexOf(bar)).filter(({ item }) => !isBar(item));
  const last = before.at(-1);
  const belongs = (each: Placed): boolean => {
    if (each.box.x >= rightOf(bar.box)) return false;
    if (last && VIEW_OF[last.item.role]) return each.item.role === last.item.role;
    return before.some((other) => other !== each && shapeOf(other) === shapeOf(each));
  };
  const items = before.slice(before.findLastIndex((each) => !belongs(each)) + 1);
  if (!last || items.length === 0) return undefined;
  const x = Math.min(...items.map(({ box }) => box.x));
  return {
    id: `view${bar.item.path.split('/').at(-1)}`,
    role: VIEW_OF[last.item.role] ?? 'scroll pane',
    box: { x, y: bar.box.y, width: rightOf(bar.box) - x, height: bar.box.height },
    members: [...items, bar].map(({ item }) => item),
  };
}

/** Neighbouring items of one kind are one view's, unless they stand in two columns that do not touch. */
function runsOfItems(siblings: Placed[]): Placed[][] {
  const runs: Placed[][] = [];
  for (const [at, each] of siblings.entries()) {
    if (!VIEW_OF[each.item.role]) continue;
    const run = runs.at(-1) ?? [];
    const fits = ({ box }: Placed): boolean =>
      isNear(box.x, each.box.x) || (isNear(box.y, each.box.y) && isNear(box.width, each.box.width));
    const goesOn = run.at(-1) === siblings[at - 1] && run[0]?.item.role === each.item.role;
    if (goesOn && (each.item.role !== 'list item' || run.some(fits))) run.push(each);
    else runs.push([each]);
  }
  return runs;
}

/** Without a scroll bar, a view is taken to reach from what comes before it to what comes after it. */
function viewAround(run: Placed[], siblings: Placed[], outer: Rect, ordinal: number): Group | undefined {
  const [first] = run;
  if (!first) return undefined;
  const content = run.map(({ box }) => box).reduce(union);
  const start = siblings.indexOf(first);
  const inLine = ({ item, box }: Placed): boolean =>
    !['dialog', 'popup menu', 'tool tip', 'scroll bar'].includes(item.role) &&
    VIEW_OF[item.role] === undefined &&
    box.x < rightOf(content) &&
    rightOf(box) > content.x &&
    box.height < outer.height / 2;
  // A window lists its footer before its content.
  const isFooter = ({ box }: Placed): boolean => isNear(bottomOf(box), bottomOf(outer));
  const earlier = siblings.slice(0, start).filter(inLine);
  const top = Math.max(outer.y, ...earlier.filter((each) => !isFooter(each)).map(({ box }) => bottomOf(box)));
  const later = [...earlier.filter(isFooter), ...siblings.slice(start + run.length).filter(inLine)];
  const bottom = Math.min(bottomOf(outer), ...later.map(({ box }) => box.y).filter((y) => y > top));
  const column = { x: content.x, width: content.width };
  const between = intersect({ ...column, y: top, height: bottom - top }, outer);
  return {
    id: `view${ordinal}`,
    role: VIEW_OF[first.item.role] ?? 'scroll pane',
    box: between && intersect(between, content) ? between : content,
    members: run.map(({ item }) => item),
    isGuessed: true,
  };
}

/** A table's children in order, with the cells of each line in a row. */
export async function withRows(children: Item[]): Promise<(Item | Group)[]> {
  const isCell = ({ role }: Item): boolean => role === 'table cell' || role.endsWith('column header');
  const cells = (await placed(children.filter(isCell))).sort((a, b) => a.box.x - b.box.x);
  const lines = new Map<string, Placed[]>();
  for (const cell of cells) {
    const line = `${cell.item.role} ${cell.box.y}`;
    lines.set(line, [...(lines.get(line) ?? []), cell]);
  }
  const rows = [...lines.values()].map(
    (line): Group => ({
      id: `row${line[0]?.item.path.split('/').at(-1)}`,
      role: 'table row',
      box: line.map(({ box }) => box).reduce(union),
      members: line.map(({ item }) => item),
    }),
  );
  const isData = ({ members }: Group): number => Number(members[0]?.role === 'table cell');
  return [
    ...rows.sort((a, b) => isData(a) - isData(b) || a.box.y - b.box.y),
    ...children.filter((each) => !isCell(each)),
  ];
}

export interface Content {
  items: Item[];
  /** Whether items were left out that lie on top of each other in view. */
  hasDoubles: boolean;
}

/**
 * A view's children as a user sees them. Qt lists them in the order in which they were made, and still lists the current
 * item far out of view. With `reuseItems` it also lists the spare ones, with their old texts and in their old places.
 */
export async function contentOf(children: Item[], view: Rect): Promise<Content> {
  const all = await placed(children.filter(({ role }) => VIEW_OF[role]));
  if (all.length === 0) return { items: children, hasDoubles: false };
  const overlaps = (a: Rect, b: Rect): boolean => areaOf(intersect(a, b)) * 2 > Math.min(areaOf(a), areaOf(b));
  const doubles = all.filter((a) => all.some((b) => a !== b && overlaps(a.box, b.box)));
  const single = all.filter((each) => !doubles.includes(each)).sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
  const kept = joinedTo(view, single);
  const dropped = new Set(all.map(({ item }) => item));
  return {
    items: [...kept.map(({ item }) => item), ...children.filter((child) => !dropped.has(child))],
    hasDoubles: doubles.some(({ box }) => intersect(box, view)),
  };
}

/** Those in view, and those that follow on from them with no room for an item between. */
function joinedTo(view: Rect, sorted: Placed[]): Placed[] {
  const inView = (each: Placed): boolean => intersect(each.box, view) !== undefined;
  const isJoined = (a: Placed | undefined, b: Placed | undefined): boolean =>
    a !== undefined && b !== undefined && b.box.y - bottomOf(a.box) < Math.min(a.box.height, b.box.height) - ROUNDING;
  let [first, last] = [sorted.findIndex(inView), sorted.findLastIndex(inView)];
  if (first < 0) return sorted;
  while (isJoined(sorted[first - 1], sorted[first])) first--;
  while (isJoined(sorted[last], sorted[last + 1])) last++;
  return sorted.slice(first, last + 1);
}

/** Whether the view may have items that it has not made. One that has room left for another has made them all. */
export function mayHaveMore(items: Rect[], view: Rect, { fitsItsItems = false } = {}): boolean {
  if (items.length === 0) return true;
  const content = items.reduce(union);
  if (content.y < view.y - ROUNDING || content.x < view.x - ROUNDING) return true;
  const sorted = items.toSorted((a, b) => a.y - b.y);
  const gaps = sorted.slice(1).map((box, at) => Math.max(0, box.y - bottomOf(sorted[at] ?? box)));
  const room = bottomOf(view) - bottomOf(content);
  if (rightOf(content) > rightOf(view) + ROUNDING) return true;
  if (fitsItsItems) return room < -ROUNDING;
  return room <= (gaps.length > 0 ? Math.max(...gaps) : content.height) + ROUNDING;
}
