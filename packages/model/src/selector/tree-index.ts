import type { Nested } from '../element.js';
import type { NativeWindow } from '../live-element.js';
import { looseName } from '../names.js';

/** What selectors run on: a saved `Element` or a `LiveElement`. */
export type Matchable<T> = Nested<T> & { window?: NativeWindow };

interface Place<T> {
  parent: T | undefined;
  /** The element's position in tree order, and the position after its last descendant. */
  start: number;
  end: number;
}

/** Parents, tree order and names of one tree, for the matcher. */
export class TreeIndex<T extends Matchable<T>> {
  readonly #all: T[] = [];
  readonly #places = new Map<T, Place<T>>();
  #byName: Map<string, T[]> | undefined;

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

  /** The descendants whose name equals this bare name. */
  descendantsNamed(scope: T, name: string): T[] {
    if (!this.#byName) {
      this.#byName = new Map();
      for (const element of this.#all) {
        const key = looseName(element.name);
        const named = this.#byName.get(key);
        if (named) named.push(element);
        else this.#byName.set(key, [element]);
      }
    }
    return (this.#byName.get(looseName(name)) ?? []).filter((element) => this.isInside(element, scope));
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
