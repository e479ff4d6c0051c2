import { flatten, hasState, ignoreError, isField, type LiveElement, type Role, within } from '@paneproof/model';
import type { UsedRow } from '@paneproof/state';
import type { Call } from '../calls/call.js';
import type { Resolved } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';

const ROWS = new Set<Role>(['row', 'listitem', 'treeitem', 'cell']);
const EDITS = new Set(['fill', 'clear', 'check', 'uncheck', 'setChecked']);
const CLICKS = new Set(['click', 'dblclick']);
const COMMANDS = new Set([...CLICKS, 'press', 'pressSequentially', 'dragTo']);
/** A restore undoes a click on one of these. */
const CHOICES = new Set<Role>(['tab', 'checkbox', 'radio', 'switch']);

interface RowOf {
  container: string;
  row: UsedRow['row'];
}

/** One launch's actions that may have changed a large container. A state cannot see what they did to a row that it does not read. */
export class UsedRows {
  /** How many actions had an effect that only the app knows, as a button's, a menu item's or a key's. */
  commands = 0;
  /** By the container's key. */
  readonly rows = new Map<string, Map<UsedRow['row'], UsedRow>>();
  /** Where the last action has left the keyboard, if that is in a large container. */
  #current: RowOf | undefined;

  /** Notes an action that a locator has sent. */
  async count(call: Call, found: Resolved, method: string): Promise<void> {
    const { element, index } = found;
    const lineage = [element, ...index.ancestors(element)];
    const container = lineage.find(({ truncated }) => truncated)?.key;
    const isInRow = element.role !== 'columnheader' && lineage.some(({ role }) => ROWS.has(role));
    const place =
      container === undefined ? undefined : { container, row: lineage.find(({ row }) => row !== undefined)?.row };
    if (method !== 'hover') this.#current = place;
    const isChoice = method === 'click' && (isInRow || isField(element.role) || CHOICES.has(element.role));
    const isText = call.hasTyped && (place !== undefined || isField(element.role));
    if (COMMANDS.has(method) && !isChoice && !isText) this.commands++;
    if (!place || (!isInRow && !call.hasTyped)) return;
    const isEdit = EDITS.has(method) || call.hasTyped || (CLICKS.has(method) && (await hasToggled(call, found)));
    this.#add(place, isEdit);
  }

  /** Notes keys or a mouse button that were pressed without a locator. */
  countPress({ hasTyped }: Call): void {
    if (hasTyped && this.#current) this.#add(this.#current, true);
    else this.commands++;
  }

  #add({ container, row }: RowOf, isEdit: boolean): void {
    const rows = this.rows.get(container) ?? new Map<UsedRow['row'], UsedRow>();
    const { actions = 0, edits = 0 } = rows.get(row) ?? {};
    this.rows.set(container, rows.set(row, { row, actions: actions + 1, edits: edits + Number(isEdit) }));
  }
}

async function hasToggled(call: Call, { app, element }: Resolved): Promise<boolean> {
  const marksIn = (item: LiveElement): number => flatten(item).filter((each) => hasState(each, 'checked')).length;
  const reading = app.driver.reread(element.key, { facets: [], deep: true }, call.signal);
  const after = await within(Math.min(TIMEOUTS.clickedRow, call.remaining), reading).catch(
    ignoreError('reading a row after a click'),
  );
  return after !== undefined && marksIn(after) !== marksIn(element);
}
