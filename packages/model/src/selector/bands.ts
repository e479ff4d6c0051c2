import type { Rect } from '../geometry.js';

const BAND_HEIGHT = 64;
/** What would be listed in more bands than this is taken to be near everything. */
const MOST_BANDS = 64;

/** Elements by how far down they stand, to find those near a box without going through all. */
export class Bands<T extends { bounds?: Rect }> {
  readonly #elements: readonly T[];
  readonly #bands = new Map<number, number[]>();
  readonly #tall: number[] = [];

  /** An element counts as reaching this many of its heights above and below itself. */
  constructor(elements: readonly T[], reach: number) {
    this.#elements = elements;
    for (const [at, { bounds }] of elements.entries()) {
      if (!bounds) continue;
      const bands = bandsOf(bounds, reach);
      if (!bands) this.#tall.push(at);
      for (const band of bands ?? []) {
        const members = this.#bands.get(band) ?? [];
        members.push(at);
        this.#bands.set(band, members);
      }
    }
  }

  /** At least those that reach the box's rows, in the order in which they were given. */
  near(box: Rect): readonly T[] {
    const bands = bandsOf(box, 0);
    if (!bands) return this.#elements;
    const places = new Set([...this.#tall, ...bands.flatMap((band) => this.#bands.get(band) ?? [])]);
    return [...places].sort((a, b) => a - b).flatMap((at) => this.#elements[at] ?? []);
  }
}

/** With one to spare at each end. */
function bandsOf({ y, height }: Rect, reach: number): number[] | undefined {
  const first = Math.floor((y - reach * height) / BAND_HEIGHT) - 1;
  const length = Math.floor((y + height + reach * height) / BAND_HEIGHT) + 2 - first;
  return length > MOST_BANDS ? undefined : Array.from({ length }, (_, at) => first + at);
}
