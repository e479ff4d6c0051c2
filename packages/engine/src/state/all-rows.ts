import { hasState, type LiveElement } from '@paneproof/model';
import { areRowsIgnored, cellsIn, itemsIn } from '@paneproof/state';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';

/** Each read of a state takes all rows of a large container up to this many cells. */
const MOST_CELLS = 3000;

/** The rows of a large container, in view or not. Nothing if they are too many, or are to be ignored. */
export async function readStateRows(
  call: Call,
  app: AppContext,
  container: LiveElement,
  ignored: ReadonlySet<string>,
): Promise<LiveElement[] | undefined> {
  const { key, rowCount, partial, columnCount, scroll } = container;
  if (rowCount === undefined || partial || columnCount !== undefined) return undefined;
  const columns = Math.max(1, ...itemsIn(container).map((item) => cellsIn(item).length));
  if (rowCount * columns > MOST_CELLS || areRowsIgnored(container, ignored)) return undefined;
  const rows = await app.driver.readRows(key, { start: 0, count: rowCount, facets: ['values'] }, call.signal);
  // WPF makes a row only by scrolling to it.
  const now = scroll && (await app.driver.reread(key, { facets: ['values'], deep: false }, call.signal));
  if (scroll && now?.scroll && now.scroll.y !== scroll.y)
    await app.driver.perform(key, { type: 'setScroll', ...scroll }, call.signal);
  // A view that is not shown may leave out rows that it has.
  return hasState(container, 'hidden') && rows.length < rowCount ? undefined : rows;
}
