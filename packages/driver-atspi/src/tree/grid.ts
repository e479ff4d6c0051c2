import { center, type Rect, WHOLE_CONTAINER_CELLS } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import type { Reference } from '../atspi/protocol.js';
import { areaInside } from './geometry.js';

/** Rows, or columns, from `first` to `last`. */
export interface Span {
  first: number;
  last: number;
}

/** More rows than any screen shows. */
const MOST_IN_VIEW = 200;
/** How far from an edge the first item is looked for: past a border, a gap between rows, or a header. */
const PROBES = [2, 6, 14, 30, 46];

/** The items of a container that makes them on demand, by position. Without the Table interface it has one column. */
export class Grid {
  static of(node: Accessible): Promise<Grid> {
    return node.once(Grid, async () => {
      const own = await node.peer.toolkit.gridOf?.(node);
      if (own) return own;
      if (!(await node.implements('Table'))) return new Grid(node, false, await node.childCount(), 1);
      const [rows = 0, columns = 0] = await Promise.all(
        ['NRows', 'NColumns'].map((name) => node.property<number>('Table', name)),
      );
      return new Grid(node, true, Math.max(0, rows), Math.max(0, columns));
    });
  }

  /** Whether there may be more than `rows`, which cannot be reached by their position. */
  partial = false;
  /** Whether what is inside an item are controls of their own, and not only how it is drawn. */
  holdsWidgets = false;

  protected constructor(
    readonly node: Accessible,
    readonly isTable: boolean,
    readonly rows: number,
    readonly columns: number,
  ) {}

  /** Whether every read holds all its rows, and not only those in view. */
  get isReadWhole(): boolean {
    return this.rows * this.columns <= WHOLE_CONTAINER_CELLS;
  }

  /** Whether each row exists as a widget, and not only those near the view. */
  get hasAllWidgets(): boolean {
    return !this.isTable && !this.holdsWidgets;
  }

  async item(row: number, column: number): Promise<Accessible | undefined> {
    const { node } = this;
    if (row >= this.rows || column >= this.columns) return undefined;
    const reference = this.isTable
      ? node.ask<Reference>('Table', 'GetAccessibleAt', 'ii', row, column)
      : node.ask<Reference>('Accessible', 'GetChildAtIndex', 'i', row);
    return node.childAt(await reference);
  }

  /** Reads these rows. A container that has only some of its items at a time does so in several goes. */
  visit<T>(rows: readonly number[], read: (row: number) => Promise<T>): Promise<T[]> {
    return Promise.all(rows.map(read));
  }

  /** Nothing where the column has no header, or it is not drawn. */
  header(column: number): Promise<Accessible | undefined> {
    return this.node.once(`header ${column}`, async () => {
      const reference =
        this.isTable && column < this.columns
          ? await this.node.ask<Reference>('Table', 'GetColumnHeader', 'i', column)
          : undefined;
      const header = this.node.childAt(reference);
      return header && (await header.role()).endsWith('column header') && (await header.states()).has('visible')
        ? header
        : undefined;
    });
  }

  /** Where items can be seen: the container's area below its headers. */
  async body(): Promise<Rect | undefined> {
    const [area, header] = await Promise.all([areaInside(this.node), this.header(0).then((first) => first?.bounds())]);
    const top = Math.max(area?.y ?? 0, header ? header.y + header.height : 0);
    return area && { ...area, y: top, height: Math.max(0, area.y + area.height - top) };
  }

  /** The rows that are in view, and the first column that is. */
  async inView(): Promise<Span & { column: number }> {
    const body = await this.body();
    const [top, bottom] = body
      ? await Promise.all([this.#positionNear(body, 'top'), this.#positionNear(body, 'bottom')])
      : [];
    const first = top?.row ?? 0;
    const last = Math.min(bottom?.row ?? this.rows - 1, first + MOST_IN_VIEW - 1);
    return { first, last, column: top?.column ?? 0 };
  }

  /** The last column that is in view, where an item can be found at the right edge. */
  async lastColumnInView(): Promise<number | undefined> {
    const body = await this.body();
    return body && (await this.#positionNear(body, 'right'))?.column;
  }

  async #positionNear(
    body: Rect,
    edge: 'top' | 'bottom' | 'right',
  ): Promise<{ row: number; column: number } | undefined> {
    const { node } = this;
    for (const distance of PROBES) {
      const y = edge === 'bottom' ? body.y + body.height - 1 - distance : body.y + distance;
      const x =
        edge === 'right'
          ? body.x + body.width - 1 - distance
          : Math.min(body.x + (PROBES.at(-1) ?? 0) + distance, center(body).x);
      const item = await node.childAtPoint({ x, y });
      const position = item && !(await item.role()).endsWith('header') ? await item.positionIn(node) : undefined;
      if (position) return position;
    }
    return undefined;
  }
}
