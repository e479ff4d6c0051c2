/**
 * A list, grid or column view has widgets for about 200 items, and reuses them as it scrolls. GTK 4.8 gives neither their
 * positions nor their number; where the rows are equally high, both follow from the scroll bar.
 */
import { Gone } from '../../atspi/accessible.js';
import { type Reference, WINDOW_COORDINATES } from '../../atspi/protocol.js';
import { nextFrame } from './clock.js';
import { isRecent } from './version.js';
import { Widget } from './widget.js';

/** With fewer widgets than this, a view has one for each item. */
const FEWEST_WHEN_REUSED = { list: 200, table: 30 };
/** The items that have the focus and the selection keep their widgets however far away, at an end of the others. */
const STRAYS = 2;
/** From the widget at a point up to its row is at most this far. */
const DEEPEST_IN_ROW = 12;

/** The row widgets at one scroll position. */
export interface Layout {
  widgets: Widget[];
  /** The places in `widgets` of the first and the last row that is drawn; none is if the first is greater. */
  drawn: { first: number; last: number };
  /** The row that `widgets[0]` stands for, if it is no stray. */
  base: number;
  count: number;
  /** How many of the widgets at each end may stand for rows far away. */
  strays: number;
  /** From the top of one row to the top of the next; 0 unless they are all the same. */
  pitch: number;
  /** Whether the view has more rows than widgets, and their number is unknown. */
  partial: boolean;
}

export async function positionOf(range: Widget | undefined): Promise<number> {
  return (await (range && Widget.beside(range, range.path).property<number>('Value', 'CurrentValue'))) ?? 0;
}

export async function measure(list: Widget, range: Widget | undefined): Promise<Layout> {
  const [widgets, role] = await Promise.all([list.parts(), list.role()]);
  const all = { widgets, base: 0, count: widgets.length, pitch: 0, strays: 0, partial: false };
  if (isRecent(list.peer)) return { ...all, ...(await numbered(widgets)) };
  if (widgets.length < FEWEST_WHEN_REUSED[role === 'table' ? 'table' : 'list'])
    return { ...all, drawn: await drawnAmong(list, widgets) };

  const scrolled = await positionOf(range);
  // Scrolling gives the widgets their new items at once, and their new places a frame later.
  if (scrolled > 0) await nextFrame(list.peer, list.signal);
  const [drawn, area, end = 0] = await Promise.all([
    drawnAmong(list, widgets),
    list.box(),
    range?.property<number>('Value', 'MaximumValue'),
  ]);
  const boxes = await Promise.all(widgets.slice(drawn.first, drawn.last + 1).map((widget) => widget.box()));
  if ((await positionOf(range)) !== scrolled) throw new Gone();

  const tops = [...new Set(boxes.map(({ y }) => y))];
  const [top = 0, next = top] = tops;
  const pitch = tops.every((y, at) => y === top + at * (next - top)) ? next - top : 0;
  const lines = pitch && end / pitch;
  const perLine = boxes.filter(({ y }) => y === top).length;
  if (perLine > 1) return { ...all, drawn, partial: !lines || Math.ceil(widgets.length / perLine) < Math.round(lines) };
  if (!Number.isInteger(lines) || lines < widgets.length) return { ...all, drawn, partial: true };
  const base = Math.floor((scrolled + top - area.y) / pitch) - drawn.first;
  return { ...all, drawn, pitch, strays: STRAYS, count: lines, base: lines === widgets.length ? 0 : base };
}

/** The drawn rows stand together, so one that a hit test finds leads to the others. */
async function drawnAmong(list: Widget, widgets: Widget[]): Promise<Layout['drawn']> {
  let first = await rowAtMiddle(list, widgets);
  if (first < 0) first = (await Promise.all(widgets.map((widget) => widget.isMapped()))).indexOf(true);
  if (first < 0) return { first: 0, last: -1 };
  let last = first;
  while (await widgets[first - 1]?.isMapped()) first--;
  while (await widgets[last + 1]?.isMapped()) last++;
  return { first, last };
}

async function rowAtMiddle(list: Widget, widgets: Widget[]): Promise<number> {
  const { x, y, width, height } = await list.box();
  // At its edge a row is its own padding, and not a widget inside that has not been named yet.
  const point = [x + Math.min(1, width), y + (height >> 1), WINDOW_COORDINATES];
  let [, path] = (await list.ask<Reference>('Component', 'GetAccessibleAtPoint', 'iiu', ...point)) ?? [];
  for (let depth = 0; path && path !== list.path && depth < DEEPEST_IN_ROW; depth++) {
    const place = widgets.findIndex((widget) => widget.path === path);
    if (place >= 0) return place;
    [, path] = (await Widget.beside(list, path).property<Reference>('Accessible', 'Parent')) ?? [];
  }
  return -1;
}

/** Recent versions list only the rows that are drawn, each with its number. */
async function numbered(widgets: Widget[]): Promise<Pick<Layout, 'drawn' | 'base' | 'count'>> {
  const { posinset = 1, setsize = widgets.length } = (await widgets[0]?.attributes()) ?? {};
  return { drawn: { first: 0, last: widgets.length - 1 }, base: Number(posinset) - 1, count: Number(setsize) };
}
