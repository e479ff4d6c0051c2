import type { Role, UsedRow } from '@paneproof/model';
import type { Resolved } from '../lookup.js';

const ROWS = new Set<Role>(['row', 'listitem', 'treeitem', 'cell']);
const EDITS = new Set(['fill', 'clear', 'pressSequentially', 'check', 'uncheck', 'setChecked']);

/** One launch's actions on the rows of large containers. A state cannot see what those did to a row out of its view. */
export class UsedRows {
  /** By the container's key. */
  readonly rows = new Map<string, Map<UsedRow['row'], UsedRow>>();

  count({ element, index }: Resolved, method: string): void {
    const lineage = [element, ...index.ancestors(element)];
    const row = lineage.find((each) => each.row !== undefined)?.row;
    const key = lineage.find(({ truncated }) => truncated)?.key;
    if (key === undefined || element.role === 'columnheader' || !lineage.some(({ role }) => ROWS.has(role))) return;
    const rows = this.rows.get(key) ?? new Map<UsedRow['row'], UsedRow>();
    const { actions = 0, edits = 0 } = rows.get(row) ?? {};
    this.rows.set(key, rows.set(row, { row, actions: actions + 1, edits: edits + Number(EDITS.has(method)) }));
  }
}
