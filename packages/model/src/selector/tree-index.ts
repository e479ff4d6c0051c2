import type { Element, Nested } from '../element.js';
import { groupBy } from '../group-by.js';
import type { NativeWindow } from '../live-element.js';
import { looseName, normalizeText } from '../names.js';

/** What selectors run on: a saved `Element` or a `LiveElement`. */
export type Matchable<T> = Nested<T> & { window?: NativeWindow; key?: string };

interface Place<T> {
  parent: T | undefined;
  /** The element's position in tree order, and the position after its last descendant. */
  start: number;
  end: number;
}

/** What elements can be looked up by. */
const KEYS = {
  looseName: ({ name }) => looseName(name),
  exactName: ({ name }) => normalizeText(name),
  id: ({ id }) => id,
  role: ({ role }) => role,
} satisfies Record<string, (element: Element) => string | undefined>;

/** Parents, tree order and names of one tree, for the matcher. */
export class TreeIndex<T extends Matchable<T>> {
  readonly #all: T[] = [];
  readonly #places = new Map<T, Place<T>>();
  readonly #keyed = new Map<keyof typeof KEYS, Map<string | undefined, number[]>>();

  constructor(readonly root: T) {
    this.#add(root, undefined);
  }

  #add(element: T, parent: T | undefined): void {
    const place = { parent, start: this.#all.length, end: 0 };
    this.#all.push(element);
    this.#places.set(element, place);
    for (const child of element.children) this.#add(child, element);
    place.end = this.#all.length;
  }

  #place(element: T): Place<T> {
    const place = this.#places.get(element);
    if (!place) throw new Error(`The ${element.role} is not in this tree.`);
    return place;
  }

  /** From the parent up to the root. */
  ancestors(element: T): T[] {
    const ancestors: T[] = [];
    for (let up = this.#place(element).parent; up; up = this.#place(up).parent) ancestors.push(up);
    return ancestors;
  }

  /** The child of the root that is or holds this element. */
  topLevel(element: T): T {
    return [element, ...this.ancestors(element)].at(-2) ?? element;
  }

  descendants(scope: T): T[] {
    const { start, end } = this.#place(scope);
    return this.#all.slice(start + 1, end);
  }

  /** The descendants that have this key, in tree order. The cost does not grow with those that have another. */
  descendantsBy(scope: T, kind: keyof typeof KEYS, key: string): T[] {
    const places = this.#placesBy(kind).get(key) ?? [];
    const { start, end } = this.#place(scope);
    return places.slice(countBelow(places, start + 1), countBelow(places, end)).flatMap((at) => this.#all[at] ?? []);
  }

  #placesBy(kind: keyof typeof KEYS): Map<string | undefined, number[]> {
    const known = this.#keyed.get(kind);
    if (known) return known;
    const groups = groupBy(this.#all.keys(), (at) => KEYS[kind](this.#all[at] as T));
    this.#keyed.set(kind, groups);
    return groups;
  }

  isInside(element: T, ancestor: T): boolean {
    const { start } = this.#place(element);
    const outer = this.#place(ancestor);
    return start > outer.start && start < outer.end;
  }

  /** Each element once, in tree order. */
  inOrder(elements: Iterable<T>): T[] {
    return [...new Set(elements)].sort((a, b) => this.#place(a).start - this.#place(b).start);
  }

  /** Those of the elements, given in tree order, that hold none of the others. */
  innermost(elements: T[]): T[] {
    return elements.filter((element, index) => {
      const next = elements[index + 1];
      return !next || !this.isInside(next, element);
    });
  }
}

/** How many of the sorted numbers are less than the limit. */
function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
