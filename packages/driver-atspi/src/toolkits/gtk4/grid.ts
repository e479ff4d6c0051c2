import { type Accessible, Gone } from '../../atspi/accessible.js';
import { Grid, type Span } from '../../tree/grid.js';
import type { Gtk4Accessible } from './accessible.js';
import { opaqueRole } from './anatomy.js';
import { type Rows, rowsOf } from './rows.js';
import type { Widget } from './widget.js';

/** The items of a list, grid or column view by their position. */
export class ViewGrid extends Grid {
  declare readonly node: Gtk4Accessible;
  override holdsWidgets = true;
  readonly #rows: Rows | undefined;
  readonly #headers: Widget[];

  static async for(view: Gtk4Accessible): Promise<Grid> {
    const [widget, role] = await Promise.all([view.widget(), view.role()]);
    if (await opaqueRole(widget))
      return new ViewGrid(view, undefined, role === 'table' ? await fromTheLeft(await widget.parts()) : []);
    const [rows, header] = await Promise.all([rowsOf(view), role === 'table' ? widget.part('table row') : undefined]);
    return new ViewGrid(view, rows, await header?.parts());
  }

  private constructor(view: Gtk4Accessible, rows: Rows | undefined, headers: Widget[] | undefined) {
    super(view, headers !== undefined, rows?.count ?? 0, headers?.length ?? 1);
    this.#rows = rows;
    this.#headers = headers ?? [];
    this.partial = rows?.partial ?? true;
  }

  /** No lookup scrolls a view that it is not scoped to. */
  override get isReadWhole(): boolean {
    return super.isReadWhole && (this.#rows?.areAllMade ?? true);
  }

  override async item(row: number, column: number): Promise<Accessible | undefined> {
    const line = await this.#rows?.at(row);
    const widget = this.isTable ? (await line?.parts())?.[column] : line;
    return widget && this.node.adopt(widget);
  }

  override header(column: number): Promise<Accessible | undefined> {
    return this.node.once(`header ${column}`, async () => {
      const widget = this.#headers[column];
      return widget && Object.assign(this.node.adopt(widget), { isHeader: true });
    });
  }

  override async inView(): Promise<Span & { column: number }> {
    return { first: 0, last: -1, ...this.#rows?.inView, column: 0 };
  }

  /** Rows without a widget are scrolled to, and the view is then put back. */
  override async visit<T>(wanted: readonly number[], read: (row: number) => Promise<T>): Promise<T[]> {
    const rows = this.#rows;
    if (!rows || wanted.every((row) => rows.placeOf(row) !== undefined)) return super.visit(wanted, read);
    const start = (await rows.range?.property<number>('Value', 'CurrentValue')) ?? 0;
    const results: T[] = [];
    for (let left = wanted; left.length > 0; left = wanted.slice(results.length)) {
      await rows.startAt(left[0] ?? 0);
      // The list has become shorter.
      if ((left[0] ?? 0) >= rows.count) throw new Gone();
      const made = left.findIndex((row) => rows.placeOf(row) === undefined);
      results.push(...(await super.visit(made < 0 ? left : left.slice(0, made), read)));
    }
    await rows.setPosition(start);
    return results;
  }
}

async function fromTheLeft(headers: Widget[]): Promise<Widget[]> {
  const placed = await Promise.all(headers.map(async (header) => ({ header, ...(await header.box()) })));
  return placed.sort((a, b) => a.x - b.x).map(({ header }) => header);
}
