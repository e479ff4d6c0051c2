import { type Rect, WHOLE_CONTAINER_CELLS } from '@paneproof/model';
import * as M from '../bindings/messages.js';
import { boundsOf, type UiaNode } from '../tree/node.js';
import { hasStyle, styleOf, threadStateOf } from '../win32/hwnd.js';
import { AppMemory } from './app-memory.js';
import { type Control, indices, itemNode, selectable } from './control.js';
import { post, send, sendForInt, sendInBackground } from './messages.js';

const ALL_ITEMS = -1;
const BEFORE_FIRST = -1;
const CHOSEN = M.LVIS_SELECTED | M.LVIS_FOCUSED;

const count = (hwnd: number): number => sendForInt(hwnd, M.LVM_GETITEMCOUNT);

export const isLongListView = (hwnd: number, columns = 1): boolean =>
  hasStyle(hwnd, M.LVS_OWNERDATA) || count(hwnd) * columns > WHOLE_CONTAINER_CELLS;

/** Nothing unless the control shows columns. */
function headersOf(memory: AppMemory): UiaNode[] | undefined {
  const header = (styleOf(memory.hwnd) & M.LVS_TYPEMASK) === M.LVS_REPORT && send(memory.hwnd, M.LVM_GETHEADER);
  if (!header) return undefined;
  using own = new AppMemory(header);
  return indices(0, sendForInt(header, M.HDM_GETITEMCOUNT)).map((column) => {
    const { text } = own.ask(M.HDM_GETITEMW, column, 'HDITEMW', { mask: M.HDI_TEXT });
    const node = itemNode(memory.hwnd, column, 'HeaderItem', own.askRect(M.HDM_GETITEMRECT, column), { Name: text });
    return { ...node, classic: { hwnd: memory.hwnd } };
  });
}

function readRows(memory: AppMemory, headers: readonly UiaNode[] | undefined, wanted: readonly number[]): UiaNode[] {
  const { hwnd } = memory;
  const hasFocus = threadStateOf(hwnd).focus === hwnd;
  return wanted.map((index) => {
    const textAt = (iSubItem: number): string => memory.ask(M.LVM_GETITEMTEXTW, index, 'LVITEMW', { iSubItem }).text;
    const state = send(hwnd, M.LVM_GETITEMSTATE, index, CHOSEN);
    const bounds = memory.askRect(M.LVM_GETITEMRECT, index);
    const row = itemNode(hwnd, index, 'ListItem', bounds, {
      Name: headers ? '' : textAt(0),
      HasKeyboardFocus: hasFocus && (state & M.LVIS_FOCUSED) !== 0,
      IsScrollItemPatternAvailable: true,
      ...selectable((state & M.LVIS_SELECTED) !== 0),
    });
    const children = (headers ?? []).map((header, column) => {
      const place = { IsGridItemPatternAvailable: true, GridItemRow: index, GridItemColumn: column };
      const cell = itemNode(hwnd, index, 'Text', under(boundsOf(header) ?? columnOf(hwnd, column, bounds), bounds), {
        Name: textAt(column),
        ...place,
      });
      return { ...cell, key: `${row.key}:${column}` };
    });
    return { ...row, index, children };
  });
}

/** Where the header is not shown, the columns lie side by side from the row's left edge. */
function columnOf(hwnd: number, column: number, row: Rect | undefined): Rect | undefined {
  const widthOf = (each: number): number => sendForInt(hwnd, M.LVM_GETCOLUMNWIDTH, each);
  return row && { ...row, x: indices(0, column).reduce((x, each) => x + widthOf(each), row.x), width: widthOf(column) };
}

function under(header: Rect | undefined, row: Rect | undefined): Rect | undefined {
  return header && row && { ...row, x: header.x, width: header.width };
}

export const listView: Control = {
  classes: /^syslistview32$/i,
  takesLabel: true,
  ownsChildren: true,
  count,

  selected(hwnd, most) {
    const after = (index: number): number => sendForInt(hwnd, M.LVM_GETNEXTITEM, index, M.LVNI_SELECTED);
    const found: number[] = [];
    for (let index = after(BEFORE_FIRST); index >= 0 && found.length < most; index = after(index)) found.push(index);
    return found;
  },

  rows(hwnd, start, most) {
    using memory = new AppMemory(hwnd);
    return readRows(memory, headersOf(memory), indices(start, most, count(hwnd)));
  },

  describe(hwnd) {
    using memory = new AppMemory(hwnd);
    const headers = headersOf(memory);
    const total = count(hwnd);
    const isLarge = total * (headers?.length ?? 1) > WHOLE_CONTAINER_CELLS;
    // The count of a page leaves out a row that shows in part.
    const shown = (): number[] =>
      indices(
        sendForInt(hwnd, M.LVM_GETTOPINDEX),
        Math.min(sendForInt(hwnd, M.LVM_GETCOUNTPERPAGE) + 1, WHOLE_CONTAINER_CELLS),
        total,
      );
    const shownHeaders = hasStyle(hwnd, M.LVS_NOCOLUMNHEADER) ? [] : (headers ?? []);
    const children = [...shownHeaders, ...readRows(memory, headers, isLarge ? shown() : indices(0, total))];
    return { type: headers ? 'Table' : 'List', children, partial: isLarge ? { total } : undefined };
  },

  perform(hwnd, item, { type }) {
    if (item === undefined) return false;
    if (type === 'scrollIntoView') return post(hwnd, M.LVM_ENSUREVISIBLE, item);
    if (type === 'removeFromSelection') return setStates(hwnd, [item, 0]);
    if (type === 'addToSelection') return setStates(hwnd, [item, CHOSEN]);
    return type === 'select' && setStates(hwnd, [ALL_ITEMS, 0], [item, CHOSEN]);
  },
};

async function setStates(hwnd: number, ...states: [index: number, state: number][]): Promise<void> {
  using memory = new AppMemory(hwnd);
  for (const [index, state] of states) {
    memory.write('LVITEMW', { state, stateMask: CHOSEN });
    await sendInBackground(hwnd, M.LVM_SETITEMSTATE, index, memory.address);
  }
}
