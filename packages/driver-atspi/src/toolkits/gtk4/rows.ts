/**
 * A list, grid or column view has widgets for about 200 items, reuses them as it scrolls, and gives neither their
 * positions nor their number. Where the rows are equally high, both follow from the scroll bar.
 */
import { Gone } from '../../atspi/accessible.js';
import type { Reference } from '../../atspi/protocol.js';
import { WINDOW_COORDINATES } from '../../atspi/protocol.js';
import type { Gtk4Accessible } from './accessible.js';
import { rangeIn } from './anatomy.js';
import { nextFrame } from './clock.js';
import { Widget } from './widget.js';

/** With fewer widgets than this, a view has one for each item. */
const FEWEST_WHEN_REUSED = { list: 200, table: 30 };
/** The items that have the focus and the selection keep their widgets however far away, at an end of the others. */
const STRAYS = 2;
const MOST_STEPS = 12;
/** From the widget at a point up to its row is at most this far. */
const DEEPEST_IN_ROW = 12;

/** The row widgets at one scroll position. */
interface Layout {
  widgets: Widget[];
  /** The places in `widgets` of the first and the last row that is drawn; none is if the first is greater. */
  drawn: { first: number; last: number };
  /** The row that `widgets[0]` stands for, if it is no stray. */
  base: number;
  count: number;
  /** From the top of one row to the top of the next; 0 unless they are all the same. */
  pitch: number;
  /** Whether the view has more rows than widgets, and their number is unknown. */
  partial: boolean;
}

export function rowsOf(view: Gtk4Accessible): Promise<Rows> {
  return view.once(Rows, async () => {
    const widget = await view.widget();
    const list = ((await widget.role()) === 'tree table' && (await widget.part('list'))) || widget;
    const pane = (await view.parent?.role()) === 'scroll pane' ? await view.parent?.widget() : undefined;
    const bars = (await pane?.parts())?.slice(1) ?? [];
    const states = await Promise.all(bars.map((bar) => bar.states()));
    const bar = bars[states.findIndex((each) => each.has('vertical'))];
    const range = bar && (await rangeIn(bar));
    return new Rows(view.path, list, range, await measure(list, range));
  });
}

/** The rows of one view, during one read. */
export class Rows {
  #layout: Layout;
  /** Asked for by several at once, the rows must not scroll away under one of them. */
  #scrolling: Promise<unknown> = Promise.resolve();

  constructor(
    readonly viewPath: string,
    readonly list: Widget,
    readonly range: Widget | undefined,
    layout: Layout,
  ) {
    this.#layout = layout;
  }

  get count(): number {
    return this.#layout.count;
  }

  get partial(): boolean {
    return this.#layout.partial;
  }

  /** The rows that are drawn. */
  get inView(): { first: number; last: number } {
    const { base, drawn } = this.#layout;
    return { first: base + drawn.first, last: base + drawn.last };
  }

  /** Its place among the widgets; nothing if it has none now. */
  placeOf(row: number): number | undefined {
    const { widgets, base, count } = this.#layout;
    const place = row - base;
    const [from, to] = [base === 0 ? 0 : STRAYS, widgets.length - (base + widgets.length === count ? 0 : STRAYS)];
    return place >= from && place < to ? place : undefined;
  }

  /** The row's widget. If it has none, the view is scrolled there. */
  async at(row: number): Promise<Widget | undefined> {
    if (row >= this.count) return undefined;
    if (this.placeOf(row) === undefined) {
      this.#scrolling = this.#scrolling.then(() => this.placeOf(row) === undefined && this.scrollTo(row));
      await this.#scrolling;
    }
    const widget = this.#layout.widgets[this.placeOf(row) ?? -1];
    if (!widget) throw new Gone();
    return this.#routed(widget, row);
  }

  /** The widget at the start of a route. Where the rows' numbers are unknown, it is the same widget or none. */
  async resolve(route: string): Promise<Widget | undefined> {
    const [, row, id] = /#(\d+)(?:~(\w+))?/.exec(route) ?? [];
    if (!id) return this.at(Number(row));
    const widget = this.#layout.widgets.find(({ path }) => path.endsWith(`/${id}`));
    return widget && this.#routed(widget, Number(row));
  }

  /** The row that this widget stands for now. */
  rowOf({ path }: Widget): number {
    return this.#layout.base + this.#layout.widgets.findIndex((widget) => widget.path === path);
  }

  /** Brings the row to the middle. False if the view does not scroll. */
  async scrollTo(row: number): Promise<boolean> {
    const { pitch, widgets } = this.#layout;
    const { y, height } = await this.list.box();
    if (!this.range) return false;
    if (pitch) return this.setPosition(Math.round((row + 0.5) * pitch - height / 2)).then(() => true);
    // A widget keeps its item for as long as the view scrolls towards it.
    const target = widgets[row];
    for (let step = 0; target && step < MOST_STEPS; step++) {
      const [place, { first, last }] = [this.rowOf(target), this.inView];
      const box = place >= first && place <= last ? await Widget.beside(target, target.path).box() : undefined;
      const gap = box
        ? box.y + box.height / 2 - (y + height / 2)
        : ((place - (first + last) / 2) * height) / (last - first + 1);
      if (place < 0 || last < first) break;
      await this.setPosition(Math.round((await positionOf(this.range)) + gap));
      if (box) break;
    }
    return true;
  }

  async setPosition(pixels: number): Promise<void> {
    const [list, range] = [this.list, this.range].map((widget) => widget && Widget.beside(widget, widget.path));
    if (!list || !range) return;
    await range.setCurrentValue(Math.max(0, pixels));
    await nextFrame(range.peer, range.signal);
    this.#layout = await measure(list, range);
  }

  #routed(widget: Widget, row: number): Widget {
    widget.route = `${this.viewPath}#${row}${this.partial ? `~${widget.path.split('/').at(-1)}` : ''}`;
    return widget;
  }
}

async function positionOf(range: Widget | undefined): Promise<number> {
  return (await (range && Widget.beside(range, range.path).property<number>('Value', 'CurrentValue'))) ?? 0;
}

async function measure(list: Widget, range: Widget | undefined): Promise<Layout> {
  const [widgets, role] = await Promise.all([list.parts(), list.role()]);
  const all = { widgets, base: 0, count: widgets.length, pitch: 0, partial: false };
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
  return { widgets, drawn, pitch, partial: false, count: lines, base: lines === widgets.length ? 0 : base };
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
