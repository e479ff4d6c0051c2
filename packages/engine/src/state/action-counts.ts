import { flatten, hasState, ignoreError, isField, type LiveElement, type Role, within } from '@paneproof/model';
import { isContainer, type UsedRow } from '@paneproof/state';
import type { Call } from '../calls/call.js';
import type { Resolved } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';

const ROWS = new Set<Role>(['row', 'listitem', 'treeitem', 'cell']);
const EDITS = new Set(['fill', 'clear', 'check', 'uncheck', 'setChecked']);
const LOOKS = new Set(['hover', 'scroll', 'scrollIntoViewIfNeeded']);
/** These change only what is shown or selected. So does a click on a row, a tab or a field. */
const MOVES = new Set(['focus', 'select', 'expand', 'collapse']);

type RowOf = Pick<UsedRow, 'row'> & { container: string };

/** One launch's actions that may have changed what a state cannot read: a password, or the rows of a large container. */
export class ActionCounts {
  /** How many actions had an effect that only the app knows. */
  commands = 0;
  /** How many others showed, selected or edited something. */
  moves = 0;
  /** These three go by the container's key. */
  readonly rows = new Map<string, Map<UsedRow['row'], UsedRow>>();
  readonly scrolls = new Map<string, number>();
  /** A toolkit reports only whole rows as selected, so the selection of these is not known. */
  readonly selectsCells = new Set<string>();
  /** Where the last action has left the keyboard, if that is in a large container. */
  #current: RowOf | undefined;

  /** Notes an action that a locator has sent. */
  async count(call: Call, found: Resolved, method: string): Promise<void> {
    const { element, index } = found;
    const lineage = [element, ...index.ancestors(element)];
    for (const { key } of call.hasScrolled || method === 'scroll' ? lineage.filter(isContainer) : [])
      this.scrolls.set(key, (this.scrolls.get(key) ?? 0) + 1);
    if (!call.delivery || LOOKS.has(method)) return;
    const container = lineage.find(({ truncated }) => truncated)?.key;
    const isInRow = element.role !== 'columnheader' && lineage.some(({ role }) => ROWS.has(role));
    const place =
      container === undefined ? undefined : { container, row: lineage.find(({ row }) => row !== undefined)?.row };
    this.#current = place;
    const isMove =
      MOVES.has(method) || (method === 'click' && (isInRow || isField(element.role) || element.role === 'tab'));
    const isEdit = EDITS.has(method) || call.hasTyped;
    this[isMove || (place && isEdit) ? 'moves' : 'commands']++;
    if (place && (isInRow || call.hasTyped)) this.#add(place, isEdit || (await this.#inspectRow(call, found, place)));
  }

  /** Notes keys or a mouse button that were pressed without a locator. */
  countPress({ hasTyped }: Call): void {
    this[hasTyped && this.#current ? 'moves' : 'commands']++;
    if (hasTyped && this.#current) this.#add(this.#current, true);
  }

  #add({ container, row }: RowOf, isEdit: boolean): void {
    const rows = this.rows.get(container) ?? new Map<UsedRow['row'], UsedRow>();
    const { actions = 0, edits = 0 } = rows.get(row) ?? {};
    this.rows.set(container, rows.set(row, { row, actions: actions + 1, edits: edits + Number(isEdit) }));
  }

  /** Notes whether the action has selected a cell alone, and tells whether it has changed a check mark. */
  async #inspectRow(call: Call, { app, element }: Resolved, { container }: RowOf): Promise<boolean> {
    const marksIn = (item: LiveElement): number => flatten(item).filter((each) => hasState(each, 'checked')).length;
    const look = async (): Promise<boolean> => {
      const after = await app.driver.reread(element.key, { facets: [], deep: true }, call.signal);
      const isCell = after?.role === 'cell' && hasState(after, 'selected') && !this.selectsCells.has(container);
      if (isCell && !(await app.driver.selectedRows(container, 1, call.signal))?.length)
        this.selectsCells.add(container);
      return after !== undefined && marksIn(after) !== marksIn(element);
    };
    const limit = Math.min(TIMEOUTS.clickedRow, call.remaining);
    return (await within(limit, look()).catch(ignoreError('reading a row after an action'))) ?? false;
  }
}
