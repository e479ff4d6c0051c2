/** How the items of a list, tree, table or tab list differ from what they were. */

import { printSelector, SEPARATOR, type StateChange } from '@paneproof/model';
import { type Context, type ControlFix, changed, type Difference, ONLY_THE_APP } from './difference.js';
import { isLarge, pairItems } from './pair.js';
import type { ContentState, ControlState, ItemState, Place } from './schema.js';

/** A notch of the wheel scrolls this many rows, so nothing gets nearer to a row than this, except to the first. */
const ROWS_A_NOTCH = 3;

type Finding = [change: StateChange, fix?: ControlFix | string];

export function compareContent(was: ContentState, control: ControlState, { window, strict }: Context): Difference[] {
  const is = control.content ?? was;
  const comparer = new Comparer(was, is, control);
  const findings = [...comparer.membership(strict), ...comparer.marks(), ...comparer.selection(), ...comparer.view()];
  return findings.map(([change, fix = ONLY_THE_APP]) =>
    typeof fix === 'string' ? { change, obstacle: fix } : { change, fix: { ...fix, window, control } },
  );
}

/** The rows of a large container that are out of view. */
export function compareFarRows(was: ControlState, is: ControlState, context: Context): Difference[] {
  const [before, after] = [was.content, is.content];
  if (!before || !isLarge(before)) return [];
  if (!before.digests || !after?.digests) return compareUsedRows(before, is, context.sameRun && was.key === is.key);
  // Every later row has moved up or down, and the count says so.
  if (before.count !== after.count) return [];
  return Array.from({ length: before.count ?? 0 }, (_, row) => row)
    .filter((row) => before.digests?.[row] !== after.digests?.[row] && !(shows(before, row) && shows(after, row)))
    .map((row) => ({
      change: { kind: 'changed', target: is.target, property: `row ${row}` },
      obstacle: 'it has changed, and was out of view',
    }));
}

/** What an action did to a row that the state did not read is not known, so it counts as a change. */
function compareUsedRows(content: ContentState, is: ControlState, isSame: boolean): Difference[] {
  const before = new Map(isSame ? content.used?.map((each) => [each.row, each]) : []);
  const isSelectionKnown = !content.selectedInView && !is.content?.selectedInView;
  return (is.content?.used ?? []).flatMap(({ row, actions, edits }) => {
    const old = before.get(row) ?? { actions: 0, edits: 0 };
    const isEdited = edits > old.edits;
    if ((row !== undefined && shows(content, row)) || (!isEdited && (isSelectionKnown || actions === old.actions)))
      return [];
    const obstacle = isEdited
      ? 'it was edited, and what it held was out of view'
      : 'it was acted on, and this toolkit does not say whether a row out of view is selected';
    return [
      { change: { kind: 'changed', target: is.target, property: row === undefined ? 'row' : `row ${row}` }, obstacle },
    ];
  });
}

const isCompared = (pair: readonly ItemState[]): boolean => !pair.some(({ ignored }) => ignored);
const isSamePlace = (a: Place, b: Place): boolean => a.row === b.row && a.column === b.column;

class Comparer {
  readonly #items: ReturnType<typeof pairItems>;
  readonly #large: boolean;
  readonly #rows: Map<ItemState | undefined, number>;

  constructor(
    readonly was: ContentState,
    readonly is: ContentState,
    readonly control: ControlState,
  ) {
    this.#items = pairItems(was, is);
    this.#large = isLarge(was) || isLarge(is);
    this.#rows = new Map(is.items.map((item, at) => [item, (is.first ?? 0) + at]));
  }

  /** Which items there are, their names and their order. */
  *membership(strict: boolean): Generator<Finding> {
    const { was, is, control } = this;
    const { added, removed } = this.#items;
    const pairs = this.#items.pairs.filter(isCompared);
    if (this.#large) {
      const [before, after] = [countOf(was), countOf(is)];
      if (before !== after) {
        // Every later row has moved up or down, which says nothing more.
        yield [changed(control.target, 'rowCount', before, after)];
        return;
      }
    } else {
      for (const item of removed) if (!item.ignored) yield [{ kind: 'removed', target: this.#targetOf(item) }];
      for (const item of added) if (!item.ignored) yield [{ kind: 'added', target: this.#targetOf(item) }];
    }
    // Like a window's title, a tab's follows its document.
    for (const [before, after] of control.role === 'tablist' && !strict ? [] : pairs) {
      if (before.name !== after.name) yield [changed(this.#targetOf(after), 'name', before.name, after.name)];
    }
    const inOldOrder = pairs.map(([, after]) => after);
    const inNewOrder = is.items.filter((item) => inOldOrder.includes(item));
    const namesOf = (items: ItemState[]): string[] => items.map(({ name }) => name);
    if (inOldOrder.some(({ name }, at) => name !== inNewOrder[at]?.name))
      yield [changed(control.target, 'order', namesOf(inOldOrder), namesOf(inNewOrder))];
  }

  /** What is expanded and what is checked. */
  *marks(): Generator<Finding> {
    if (this.#large && countOf(this.was) !== countOf(this.is)) return yield* this.#firstExpansion();
    for (const [before, after] of this.#items.pairs.filter(isCompared)) {
      const row = this.#rows.get(after) ?? 0;
      yield* this.#expansion(before, after);
      const columns = new Set([...(before.checkedCells ?? []), ...(after.checkedCells ?? [])]);
      for (const column of [undefined, ...columns]) {
        const checkedIn = (item: ItemState): boolean =>
          (column === undefined ? item.checked : item.checkedCells?.includes(column)) ?? false;
        const checked = checkedIn(before);
        if (checked === checkedIn(after)) continue;
        const target = column === undefined ? this.#targetOf(after) : this.#cellTarget(row, column);
        yield [changed(target, 'checked', checked, !checked), { type: 'check', checked, item: { row, column } }];
      }
    }
  }

  /** Rows are paired by number, which holds only down to the first that has opened or closed. */
  *#firstExpansion(): Generator<Finding> {
    const pair = this.#items.pairs.find(([was, is]) => was.name !== is.name || was.expanded !== is.expanded);
    if (pair && pair[0].name === pair[1].name) yield* this.#expansion(...pair);
  }

  *#expansion({ expanded }: ItemState, after: ItemState): Generator<Finding> {
    if (expanded === undefined || after.expanded === undefined || expanded === after.expanded) return;
    const item = { row: this.#rows.get(after) ?? 0 };
    yield [changed(this.#targetOf(after), 'expanded', expanded, after.expanded), { type: 'expand', expanded, item }];
  }

  *selection(): Generator<Finding> {
    const { was, is, control } = this;
    const isKnown = ({ row, column }: Place): boolean =>
      !this.#large ||
      Boolean(was.digests && is.digests) ||
      (column === undefined && !was.selectedInView && !is.selectedInView) ||
      (shows(was, row) && shows(is, row));
    const [before, after] = [was.selected.filter(isKnown), is.selected.filter(isKnown)];
    const wanted = before.flatMap(({ row, column }) => {
      const now = this.#large ? row : this.#rows.get(this.#items.laterOf(was.items[row]));
      return now === undefined ? [] : [{ row: now, column }];
    });
    const unwanted = after.filter((place) => !wanted.some((other) => isSamePlace(place, other)));
    if (unwanted.length === 0 && wanted.length === after.length) return;

    const [from, to] = [this.#names(was, before), this.#names(is, after)];
    if (control.role !== 'tablist') {
      yield [changed(control.target, 'selected', from, to), { type: 'select', wanted, unwanted }];
      return;
    }
    const change = changed(control.target, 'tab', from[0] ?? null, to[0] ?? null);
    yield [change, wanted[0] && { type: 'tab', row: wanted[0].row }];
  }

  *view(): Generator<Finding> {
    const [before, after] = [this.was.top, this.is.top];
    // Where it stood while it was hidden is not known.
    if (before === undefined && (this.is.scrolled ?? 0) > (this.was.scrolled ?? 0))
      yield [
        changed(this.control.target, 'topRow', null, after ?? null),
        'it was hidden at the capture, so show it before that',
      ];
    if (before === undefined || after === undefined || before === after) return;
    if (before === 0 || Math.abs(before - after) >= ROWS_A_NOTCH)
      yield [changed(this.control.target, 'topRow', before, after), { type: 'scrollToRow', row: before }];
  }

  #names(content: ContentState, places: Place[]): string[] {
    return places.map(({ row, column }) => {
      const name = (!this.#large && content.items[row]?.name) || `row ${row}`;
      return column === undefined ? name : `${name}, column ${column}`;
    });
  }

  #targetOf({ role, name }: ItemState): string {
    const text = name.trim();
    const match = { kind: text ? 'loose' : 'exact', text } as const;
    return this.control.target + SEPARATOR + printSelector([{ kind: 'role', role, filters: [], name: match }]);
  }

  #cellTarget(row: number, column: number): string {
    return this.control.target + SEPARATOR + printSelector([{ kind: 'cell', row, column }]);
  }
}

function countOf(content: ContentState): number | null {
  return isLarge(content) ? (content.count ?? null) : content.items.length;
}

function shows({ first = 0, items }: ContentState, row: number): boolean {
  return row >= first && row < first + items.length;
}
