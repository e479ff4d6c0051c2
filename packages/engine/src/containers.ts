import {
  CONTAINER_ROLES,
  columnIndex,
  describeElement,
  type Facet,
  flatten,
  hasCode,
  isCut,
  type LiveElement,
  PaneproofError,
  type Part,
  rowsOf,
  type SamePart,
  type Selector,
  TreeIndex,
  textTooLong,
  unsupported,
} from '@paneproof/model';
import type { Call } from './calls/call.js';
import type { AppContext, Target } from './context.js';
import { searchByScrolling } from './scrolling/search.js';
import { matchInTime } from './time-limit.js';

/** The most rows that a lookup reads from a large container to which it is scoped. */
const SCOPED_ROWS = 2000;
const FIRST_PAGE = 100;

/** Given where a lookup may scroll a container to see more of it. */
export type Scrolling = { needsAll: boolean };

/**
 * A large container shows only its visible part. Where the selector looks inside one, this reads what more it needs
 * into `root`. It returns the containers that it has searched in part, and one of them if that did not settle the lookup.
 */
export async function readScopedContainers(
  call: Call,
  target: Target,
  root: LiveElement,
  facets: readonly Facet[],
  scrolling?: Scrolling,
): Promise<{ searched: LiveElement[]; unread: LiveElement | undefined }> {
  const { selector } = target;
  const searched: LiveElement[] = [];
  let unread: LiveElement | undefined;
  for (const [at, part] of selector.entries()) {
    if (at === 0 || !looksInside(part)) continue;
    for (const container of matchInTime(call, selector.slice(0, at), new TreeIndex(root))) {
      if (part.kind === 'cell') assertHasCells(container, part.column);
      if (!container.truncated && !(part.kind === 'cell' && container.columnCount)) continue;
      const isSettled =
        container.partial &&
        scrolling &&
        part.kind !== 'same' &&
        needsScrolling(call, target, root, scrolling, selector.slice(at)) &&
        (await searchByScrolling(call, target, { root, container, facets, ...scrolling }));
      if (isSettled) searched.push(container);
      else if (part.kind === 'cell') await readCell(call, target, container, part);
      else if (part.kind === 'same') await readRowOf(call, target, { container, part, facets });
      else {
        if (!(await readRows(call, target, { root, container, facets, rest: selector.slice(at) }))) unread = container;
        if (container.truncated) searched.push(container);
      }
    }
  }
  return { searched, unread };
}

/** A match in view will do where it need not be the only one, and has no position. */
function needsScrolling(
  call: Call,
  { selector }: Target,
  root: LiveElement,
  { needsAll }: Scrolling,
  rest: Selector,
): boolean {
  if (needsAll || rest.some(({ kind }) => kind === 'nth' || kind === 'cell')) return true;
  return matchInTime(call, selector, new TreeIndex(root)).length === 0;
}

function assertHasCells(container: LiveElement, column: number | string): void {
  const name = describeElement(container);
  if (!CONTAINER_ROLES.includes(container.role))
    throw unsupported(`${name} is not a table, tree or list, so it has no cell()`);
  const hasOneColumn =
    hasPlainItems(container) && !flatten(container).some(({ role }) => role === 'columnheader' || role === 'cell');
  if (hasOneColumn && column !== 0) throw unsupported(`${name} has one column, whose items are cell(row, 0)`);
}

const hasPlainItems = ({ role }: LiveElement): boolean => role === 'list' || role === 'tree';

function looksInside(part: Part): boolean {
  if (part.kind === 'role') return part.role !== 'columnheader';
  return ['cell', 'same', 'text', 'label', 'placeholder', 'title'].includes(part.kind);
}

async function readCell(call: Call, { app }: Target, table: LiveElement, part: Part & { kind: 'cell' }): Promise<void> {
  if (table.partial) throw unsupported(unprovable(table));
  const column = columnIndex(table, part.column);
  let row = rowsOf(table).find((each) => each.row === part.row);
  if (column === undefined || row?.children.some((cell) => cell.column === column)) return;
  if (hasPlainItems(table)) {
    const wanted = { start: part.row, count: 1, facets: ['text'] } as const;
    if (!row && column === 0) table.children.push(...(await app.driver.readRows(table.key, wanted, call.signal)));
    return;
  }
  const cell = await app.driver.readCell(table.key, part.row, column, call.signal);
  if (!cell) return;
  if (!row) {
    const key = `${table.key}/row/${part.row}`;
    row = { key, role: 'row', name: '', nativeRole: '', row: part.row, states: [], actions: [], children: [] };
    table.children.push(row);
  }
  row.children.push(cell);
}

/** An element that was read earlier may lie in a row that is out of view. */
async function readRowOf(
  call: Call,
  { app }: Target,
  { container, part, facets }: { container: LiveElement; part: SamePart; facets: readonly Facet[] },
): Promise<void> {
  const start = part.identity.entry?.row;
  if (start === undefined || container.partial || rowsOf(container).some(({ row }) => row === start)) return;
  container.children.push(...(await app.driver.readRows(container.key, { start, count: 1, facets }, call.signal)));
}

type Search = { root: LiveElement; container: LiveElement; facets: readonly Facet[]; rest: Selector };

/** A container that will not give each of its rows keeps those that it has. */
const asPartial =
  (container: LiveElement) =>
  (error: unknown): undefined => {
    if (!hasCode(error, 'NOT_SUPPORTED')) throw error;
    container.partial = true;
  };

/** Whether the rows that were read settle the lookup. */
async function readRows(call: Call, target: Target, { root, container, facets, rest }: Search): Promise<boolean> {
  const { app, selector } = target;
  const hasMatch = (): boolean => matchInTime(call, selector, new TreeIndex(root)).length > 0;
  const positions = rest.flatMap((part) => (part.kind === 'nth' ? [part.index] : []));
  const fromTheEnd = positions.some((index) => index < 0);
  const tooLarge = container.partial || (container.rowCount ?? 0) > SCOPED_ROWS;
  // A position counts from an end of the container, which a part of it does not show.
  if (container.partial && positions.length > 0) throw new PaneproofError('LIMIT_EXCEEDED', unprovable(container));
  if (tooLarge && fromTheEnd) throw new PaneproofError('LIMIT_EXCEEDED', unprovable(container));
  // A sheet's rows are too long to be searched beyond what is in view.
  if (tooLarge && positions.length === 0 && (container.columnCount !== undefined || hasMatch())) return false;
  if (container.partial) return false;

  for (let start = 0; start < SCOPED_ROWS; ) {
    const count = Math.min(Math.max(FIRST_PAGE, start), SCOPED_ROWS - start);
    const rows = await app.driver
      .readRows(container.key, { start, count, facets }, call.signal)
      .catch(asPartial(container));
    if (!rows) return readRows(call, target, { root, container, facets, rest });
    if (start === 0) dropRows(container);
    container.children.push(...rows);
    start += count;
    // Rows that the view hides are left out, so a short page ends only a container of unknown size.
    if (container.rowCount === undefined ? rows.length < count : start >= container.rowCount) {
      delete container.truncated;
      delete container.childCount;
      return true;
    }
    // No later row can change which match is the nth from the start.
    if (positions.length > 0 && !fromTheEnd && hasMatch()) return true;
    // Reading on could not prove that it is the only one.
    if (tooLarge && hasMatch()) return false;
  }
  if (fromTheEnd) throw new PaneproofError('LIMIT_EXCEEDED', unprovable(container));
  return false;
}

/** Whether `readAllRows` may succeed. */
export function isReadable({ partial, rowCount = 0, columnCount }: LiveElement): boolean {
  return !partial && columnCount === undefined && rowCount <= SCOPED_ROWS;
}

/** Gives a large container all its rows in place of those in view. False if they are too many. */
export async function readAllRows(
  call: Call,
  app: AppContext,
  container: LiveElement,
  facets: readonly Facet[],
): Promise<boolean> {
  if (!isReadable(container)) return false;
  const rows = await app.driver
    .readRows(container.key, { start: 0, count: SCOPED_ROWS + 1, facets }, call.signal)
    .catch(asPartial(container));
  if (!rows || rows.length > SCOPED_ROWS) return false;
  dropRows(container);
  container.children.push(...rows);
  delete container.truncated;
  delete container.childCount;
  return true;
}

function dropRows(container: LiveElement): void {
  const rows = new Set(rowsOf(container));
  for (const element of flatten(container)) element.children = element.children.filter((child) => !rows.has(child));
}

export function unprovable(container: LiveElement): string {
  if (isCut(container.value) || isCut(container.text)) return textTooLong(describeElement(container)).message;
  if (container.partial) {
    return (
      `${describeElement(container)} shows accessibility only some of its items, or none, and this call did not get ` +
      'through all of them by scrolling. Give it more time, scroll() to the item first, or use getByOcrText().'
    );
  }
  const size = container.rowCount ?? `more than ${SCOPED_ROWS}`;
  const reach =
    container.columnCount === undefined
      ? `rows, and a lookup reads the first ${SCOPED_ROWS} and those in view`
      : `rows of ${container.columnCount} cells, and a lookup reads those in view`;
  return `${describeElement(container)} has ${size} ${reach}. Use rowCount() and cell(row, column) for the rest, or start the locator with a part of the window that leaves it out.`;
}
