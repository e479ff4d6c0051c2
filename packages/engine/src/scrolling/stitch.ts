/** Joins the parts of a list that were seen one after the other. They must overlap, or rows may lie between them. */
import { flatten, type LiveElement, type Point, type Rect } from '@paneproof/model';

export type Axis = 'x' | 'y';
export type Entry = LiveElement & { bounds: Rect };

/** Toolkits round each position by itself. */
export const ROUNDING = 2;
export const SIDE = { x: 'width', y: 'height' } as const;

interface Known {
  entry: Entry;
  text: string;
  /** Where it would be if the list were as it was first seen. */
  place: Point;
}

/** What a row says. Its states may change as the pointer passes. */
export function textIn(entry: LiveElement): string {
  return JSON.stringify(flatten(entry).map(({ role, name, text, value }) => [role, name, text, value]));
}

/** A stretch along the axis, on screen. */
export interface Stretch {
  from: number;
  to: number;
}

/**
 * Where a list is known to have made all its rows: in its view, and as far as they follow on from there. It may keep
 * another one far away, such as its current row.
 */
export function stretchOf(seen: readonly Entry[], view: Rect, axis: Axis): Stretch {
  const boxes = seen.map(({ bounds }) => ({ from: bounds[axis], to: bounds[axis] + bounds[SIDE[axis]] }));
  let [from, to] = [view[axis], view[axis] + view[SIDE[axis]]];
  const fitsNoRow = (gap: number, box: Stretch): boolean => gap < box.to - box.from - ROUNDING;
  for (const box of boxes.toSorted((a, b) => a.from - b.from))
    if (fitsNoRow(box.from - to, box)) to = Math.max(to, box.to);
  for (const box of boxes.toSorted((a, b) => b.to - a.to))
    if (fitsNoRow(from - box.to, box)) from = Math.min(from, box.from);
  return { from, to };
}

const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= ROUNDING;

export class Stitched {
  /** How far the list has been scrolled since it was first seen. */
  offset = 0;
  readonly #axis: Axis;
  readonly #known: Known[] = [];
  /** The keys of what stays in its place, such as a header. */
  readonly #fixed = new Set<string>();
  #latest: readonly Entry[] = [];

  /** How far from where the list was first seen no row is missing. */
  #reach: number;

  constructor(axis: Axis, first: readonly Entry[], view: Rect) {
    this.#reach = stretchOf(first, view, axis).to;
    this.#axis = axis;
    this.#merge(first);
  }

  /** All rows so far, in order. */
  get entries(): Entry[] {
    return this.#known.toSorted((a, b) => a.place.y - b.place.y || a.place.x - b.place.x).map(({ entry }) => entry);
  }

  /**
   * Adds what shows now. False if it cannot be placed. A toolkit may use one object for several rows, or make a row anew
   * each time. `byText` lets a text alone tell a row, which is safe only after a step that is known to be short.
   */
  add(all: readonly Entry[], view: Rect, { byText }: { byText: boolean }): boolean {
    const axis = this.#axis;
    const { from, to } = stretchOf(all, view, axis);
    // The place of a row that is kept far away may be only an estimate.
    const seen = all.filter(({ bounds }) => bounds[axis] < to && bounds[axis] + bounds[SIDE[axis]] > from);
    const offset = this.#offsetOf(seen, byText);
    if (offset === undefined || from + offset > this.#reach) return false;
    this.#reach = Math.max(this.#reach, to + offset);
    for (const entry of seen) if (offset !== this.offset && this.#hasStayed(entry)) this.#fixed.add(entry.key);
    this.offset = offset;
    this.#merge(seen);
    return true;
  }

  #hasStayed(entry: Entry): boolean {
    const axis = this.#axis;
    return this.#latest.some(
      (old) => old.key === entry.key && old.bounds[axis] === entry.bounds[axis] && textIn(old) === textIn(entry),
    );
  }

  /** Each row that was seen before says how far the list has moved, and they must agree. */
  #offsetOf(seen: readonly Entry[], byText: boolean): number | undefined {
    const axis = this.#axis;
    const texts = seen.map(textIn);
    const votes = seen.flatMap((entry, at) => {
      if (this.#fixed.has(entry.key) || this.#hasStayed(entry)) return [];
      const alike = this.#known.filter(({ text }) => text === texts[at]);
      const isUnique = alike.length === 1 && texts.filter((text) => text === texts[at]).length === 1;
      const same =
        alike.findLast((known) => known.entry.key === entry.key) ?? (byText && isUnique ? alike[0] : undefined);
      return same ? [{ offset: same.place[axis] - entry.bounds[axis], isUnique }] : [];
    });
    const trusted = votes.some(({ isUnique }) => isUnique) ? votes.filter(({ isUnique }) => isUnique) : votes;
    const [first] = trusted;
    return first && trusted.every(({ offset }) => isNear(offset, first.offset)) ? first.offset : undefined;
  }

  #merge(seen: readonly Entry[]): void {
    const axis = this.#axis;
    for (const entry of seen) {
      const place = { x: entry.bounds.x, y: entry.bounds.y, [axis]: entry.bounds[axis] + this.offset };
      const isSame = (known: Known): boolean =>
        this.#fixed.has(entry.key)
          ? known.entry.key === entry.key
          : known.entry.role === entry.role && isNear(known.place.x, place.x) && isNear(known.place.y, place.y);
      const known = this.#known.find(isSame);
      const text = textIn(entry);
      // Its newest place is kept, so that rounding does not add up.
      if (known) Object.assign(known, { entry, text }, !this.#fixed.has(entry.key) && { place });
      else this.#known.push({ entry, text, place });
    }
    this.#latest = seen;
  }
}
