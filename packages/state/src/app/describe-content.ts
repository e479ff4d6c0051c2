import { createHash } from 'node:crypto';
import { flatten, hasState, type LiveElement } from '@paneproof/model';
import type { ContentState, ItemState, Place } from './schema.js';
import type { Survey } from './survey.js';
import { areRowsIgnored, cellsIn, itemsIn } from './tree-parts.js';

/** The items of a list, tree, table or tab list. `scrolls` says that a scroll position is recorded for it. */
export function describeContent(container: LiveElement, survey: Survey, scrolls: boolean): ContentState {
  const all = itemsIn(container);
  // In a large container, an item that does not know its row cannot be told from the next to scroll in.
  const items = container.truncated ? all.filter(({ row }) => row !== undefined) : all;
  const first = container.truncated ? (items[0]?.row ?? 0) : 0;
  const seen = items.flatMap((item, at) => selectedIn(item, first + at));
  const content: ContentState = { items: items.map((item) => describeItem(item, survey)), selected: seen };

  if (container.truncated) {
    const rows = survey.selectedRows.get(container.key);
    const isUnseen = (row: number): boolean => !seen.some((place) => place.row === row);
    content.first = first;
    content.count = container.rowCount;
    const everyRow = survey.allRows.get(container.key);
    if (everyRow) {
      content.digests = digestsOf(everyRow);
      content.selected = everyRow.flatMap((item, at) => selectedIn(item, item.row ?? at));
    } else if (rows) content.selected = [...seen, ...rows.filter(isUnseen).map((row) => ({ row }))].sort(byRow);
    else content.selectedInView = true;
    const isIgnored = areRowsIgnored(container, survey.ignored);
    const used = survey.used.rows.get(container.key);
    if (used) content.used = [...used.values()].map((row) => (isIgnored ? { ...row, edits: 0 } : row));
  }
  const top = items.findIndex((item) => !hasState(item, 'offscreen'));
  if (!scrolls && top >= 0 && container.role !== 'tablist' && !hasState(container, 'hidden')) content.top = first + top;
  if (!scrolls) content.scrolled = survey.used.scrolls.get(container.key);
  return content;
}

const DIGEST_LENGTH = 8;

function digestsOf(rows: LiveElement[]): string[] {
  const digests: string[] = [];
  for (const [at, row] of rows.entries()) {
    const content = flatten(row).map((each) => [each.name, each.value, hasState(each, 'checked'), expansionOf(each)]);
    const hash = createHash('sha256').update(JSON.stringify(content));
    digests[row.row ?? at] = hash.digest('base64url').slice(0, DIGEST_LENGTH);
  }
  return Array.from(digests, (digest) => digest ?? '');
}

const byRow = (a: Place, b: Place): number => a.row - b.row;

function selectedIn(item: LiveElement, row: number): Place[] {
  if (hasState(item, 'selected')) return [{ row }];
  return cellsIn(item).flatMap((cell, column) => (hasState(cell, 'selected') ? [{ row, column }] : []));
}

function describeItem(element: LiveElement, { unreadTabs, ignored }: Survey): ItemState {
  const item: ItemState = { role: element.role, name: element.name };
  const checkedCells = cellsIn(element).flatMap((cell, column) => (hasState(cell, 'checked') ? [column] : []));
  item.expanded = expansionOf(element);
  if (hasState(element, 'checked')) item.checked = true;
  if (checkedCells.length > 0) item.checkedCells = checkedCells;
  if (unreadTabs.has(element.key)) item.unread = true;
  if (flatten(element).some(({ key }) => ignored.has(key))) item.ignored = true;
  return item;
}

export function expansionOf(element: LiveElement): boolean | undefined {
  return hasState(element, 'expanded') || (hasState(element, 'collapsed') ? false : undefined);
}
