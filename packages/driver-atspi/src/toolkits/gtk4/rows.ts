import pLimit from 'p-limit';
import { Gone } from '../../atspi/accessible.js';
import type { Gtk4Accessible } from './accessible.js';
import { rangeIn } from './anatomy.js';
import { nextFrame } from './clock.js';
import { type Layout, measure, positionOf } from './layout.js';
import { Widget } from './widget.js';

/** Where rows differ in height, each step guesses the way from the rows in view. */
const MOST_STEPS = 12;
/** At least this share of a view's widgets stands for the rows before those in view, once it has scrolled down. */
const AHEAD = 0.45;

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
  readonly #queue = pLimit(1);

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

  get areAllMade(): boolean {
    return this.#layout.widgets.length === this.count;
  }

  /** The rows that are drawn. */
  get inView(): { first: number; last: number } {
    const { base, drawn } = this.#layout;
    return { first: base + drawn.first, last: base + drawn.last };
  }

  /** Its place among the widgets; nothing if it has none now. */
  placeOf(row: number): number | undefined {
    const { widgets, base, count, strays } = this.#layout;
    const place = row - base;
    const [from, to] = [base === 0 ? 0 : strays, widgets.length - (base + widgets.length === count ? 0 : strays)];
    return place >= from && place < to ? place : undefined;
  }

  /** The row's widget. If it has none, the view is scrolled there. */
  async at(row: number): Promise<Widget | undefined> {
    if (row >= this.count) return undefined;
    if (this.placeOf(row) === undefined) await this.#queue(() => this.placeOf(row) === undefined && this.scrollTo(row));
    const widget = this.#layout.widgets[this.placeOf(row) ?? -1];
    if (!widget) throw new Gone();
    return this.#routed(widget, row);
  }

  /** Gives the row a widget, and many after it. A view that scrolls down may keep nearly all its widgets behind it. */
  async startAt(row: number): Promise<void> {
    const ahead = Math.floor(this.#layout.widgets.length * AHEAD);
    if (this.placeOf(row) === undefined) await this.at(Math.min(row + ahead, this.count - 1));
    await this.at(row);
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
    // Where the rows' numbers are unknown, a widget keeps its item for as long as the view scrolls towards it.
    const target = this.partial ? widgets[row] : undefined;
    for (let step = 0; step < MOST_STEPS; step++) {
      const [place, { first, last }] = [target ? this.rowOf(target) : row, this.inView];
      const drawn = place >= first && place <= last ? this.#layout.widgets[place - this.#layout.base] : undefined;
      const box = drawn && (await Widget.beside(drawn, drawn.path).box());
      const gap = box
        ? box.y + box.height / 2 - (y + height / 2)
        : (place - (first + last) / 2) * (await this.#meanHeight());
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

  async #meanHeight(): Promise<number> {
    const [end = 0, { height }] = await Promise.all([
      this.range?.property<number>('Value', 'MaximumValue'),
      this.list.box(),
    ]);
    const { first, last } = this.inView;
    return this.partial ? height / (last - first + 1) : Math.max(end, height) / this.count;
  }

  #routed(widget: Widget, row: number): Widget {
    widget.rowRoute = `${this.viewPath}#${row}${this.partial ? `~${widget.path.split('/').at(-1)}` : ''}`;
    return widget;
  }
}
