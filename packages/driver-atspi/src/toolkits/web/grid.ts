import type { Rect } from '@paneproof/model';
import { Accessible, Gone, unlessGone } from '../../atspi/accessible.js';
import type { Peer } from '../../atspi/peer.js';
import { Grid, type Span } from '../../tree/grid.js';
import { ownRole, pageOf } from './ancestry.js';
import { engineOf } from './engine.js';
import { Placed } from './placed.js';
import { claimedIndex, claimedRows, headerRows, isTable, presentRows } from './rows.js';
import { belowHeader, viewportOf } from './scrolling.js';

/** Rows may differ in height, so a jump can fall short. */
const MOST_JUMPS = 8;
/** By app, the runs of rows past which scrolling has led to no others, as in a table that has pages. */
const deadEnds = new WeakMap<Peer, Set<string>>();
const runOf = (rows: Iterable<Accessible>): string =>
  Array.from(rows, ({ path }) => path)
    .sort()
    .join();

/** A long table or list in a page. Where the page holds only the rows near the view, reading others scrolls it. */
export class PageGrid extends Grid {
  override holdsWidgets = true;
  readonly #isVirtual: boolean;
  /** The rows that exist, by their place among all. */
  #present: Promise<Map<number, Accessible>>;

  /** How much further than it is asked the engine scrolls. WebKit goes twice as far. */
  #gain = 1;

  static async at(node: Accessible): Promise<Grid | undefined> {
    if (!(await pageOf(node))) return undefined;
    const [role, claimed, rows] = await Promise.all([ownRole(node), claimedRows(node), presentRows(node)]);
    const columns = isTable(role) ? ((await node.property<number>('Table', 'NColumns')) ?? 0) : 1;
    const isVirtual = claimed !== undefined && claimed >= 0 && !deadEnds.get(node.peer)?.has(runOf(rows));
    const grid = new PageGrid(node, isTable(role), isVirtual ? claimed : rows.length, columns, isVirtual);
    grid.partial = claimed !== undefined && !isVirtual;
    return grid;
  }

  static async #itemOf(container: Accessible, row: number, column: number): Promise<Accessible | undefined> {
    const grid = await Grid.of(container);
    return grid instanceof PageGrid ? grid.#realItem(row, column) : undefined;
  }

  private constructor(node: Accessible, table: boolean, rows: number, columns: number, isVirtual: boolean) {
    super(node, table, rows, columns);
    this.#isVirtual = isVirtual;
    this.#present = this.#list(node);
    // Whoever needs the rows gets the failure.
    this.#present.catch(() => {});
  }

  override get hasAllWidgets(): boolean {
    return !this.#isVirtual;
  }

  override async item(row: number, column: number): Promise<Accessible | undefined> {
    if (row >= this.rows || column >= this.columns) return undefined;
    const real = await this.#realItem(row, column);
    if (!real) return undefined;
    if (this.#isVirtual)
      return new Placed(this.node, `${row}_${column}`, (table) => PageGrid.#itemOf(table, row, column));
    return Object.assign(Accessible.at(real.peer, real.path, this.node, real.signal), {
      outline: real.outline,
      realRow: this.isTable ? real.parent : undefined,
    });
  }

  /** The object that is at this place now. */
  async #realItem(row: number, column: number): Promise<Accessible | undefined> {
    const found = await this.#reach(row);
    return this.isTable ? (await found.children())[column] : found;
  }

  override async visit<T>(rows: readonly number[], read: (row: number) => Promise<T>): Promise<T[]> {
    const results: T[] = [];
    while (results.length < rows.length) {
      const rest = rows.slice(results.length);
      await this.#reach(rest[0] ?? 0);
      const present = await this.#present;
      const absent = rest.findIndex((row) => !present.has(row));
      if (absent === 0) throw new Gone();
      results.push(...(await Promise.all((absent < 0 ? rest : rest.slice(0, absent)).map(read))));
    }
    return results;
  }

  override async header(column: number): Promise<Accessible | undefined> {
    return (await (await headerRows(this.node)).at(-1)?.children())?.[column];
  }

  override async body(): Promise<Rect | undefined> {
    const [row] = (await this.#present).values();
    const area = row && (await viewportOf(row));
    return area && belowHeader(this.node, area);
  }

  override async inView(): Promise<Span & { column: number }> {
    const [present, body] = await Promise.all([this.#present, this.body()]);
    const rows = [...present];
    const firstWhere = async (isPast: (box: Rect) => boolean): Promise<number> => {
      let [low, high] = [0, rows.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        const box = await rows[middle]?.[1].bounds();
        if (!box || isPast(box)) high = middle;
        else low = middle + 1;
      }
      return low;
    };
    const [from = 0, to = 0] = body
      ? await Promise.all([
          firstWhere(({ y, height }) => y + height > body.y),
          firstWhere(({ y }) => y >= body.y + body.height),
        ])
      : [];
    const first = rows[from]?.[0] ?? 0;
    // A read of what is in view must never scroll, so it ends at a gap.
    let last = first - 1;
    while (last - first + 1 < to - from && present.has(last + 1)) last++;
    return { first, last, column: 0 };
  }

  async #list(container: Accessible): Promise<Map<number, Accessible>> {
    const rows = await presentRows(container);
    const placeOf = (row: Accessible | undefined, at: number) =>
      row && this.#isVirtual ? claimedIndex(container, row, at) : at;
    const [first, last] = await Promise.all([placeOf(rows[0], 0), placeOf(rows.at(-1), rows.length - 1)]);
    const isOneRun = last - first === rows.length - 1;
    const places = isOneRun ? rows.map((_, at) => first + at) : await Promise.all(rows.map(placeOf));
    return new Map(rows.map((row, at) => [places[at] ?? at, row] as const).sort(([a], [b]) => a - b));
  }

  async #reach(row: number): Promise<Accessible> {
    for (let jumps = 0; jumps <= MOST_JUMPS; jumps++) {
      const listing = this.#present;
      const present = await listing;
      const found = present.get(row);
      if (found) return found;
      if (!this.#isVirtual) break;
      // The cells of a row ask at the same time, and one jump serves all.
      if (this.#present === listing) this.#present = this.#jump(present, row);
    }
    throw new Gone();
  }

  /** Scrolls the row to the top, going by the height of those that exist. */
  async #jump(present: Map<number, Accessible>, row: number): Promise<Map<number, Accessible>> {
    const rows = [...present];
    const [[from, first] = [0], [to, last] = [0]] = [rows[0], rows.at(-1)];
    const [top, bottom, page] = await Promise.all([first?.extents(), last?.extents(), pageOf(this.node)]);
    if (!first || !top || !bottom || !page) throw new Gone();
    const pitch = to > from ? (bottom.y - top.y) / (to - from) : top.height;
    await engineOf(page).placeAt(first, this.node, ((from - row) * pitch) / this.#gain + pitch);
    const moved = await engineOf(page).untilChanged(page, async () => {
      const now = await unlessGone(this.#list(this.node.renew()));
      return now?.has(row) || (now?.size && !now.has(from) && !now.has(to)) ? now : undefined;
    });
    const now = moved ?? (await this.#list(this.node.renew()));
    const [reached = from] = now.keys();
    if (moved && !now.has(row)) this.#gain = Math.max(1, (this.#gain * (reached - from)) / (row - from));
    if (moved || runOf(now.values()) !== runOf(present.values())) return now;
    deadEnds.set(page.peer, new Set(deadEnds.get(page.peer)).add(runOf(now.values())));
    throw new Gone();
  }
}
