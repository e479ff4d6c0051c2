import { type Element, hasState, TreeIndex } from '@paneproof/model';
import { isLayout } from './kinds.js';
import { toolkitOf } from './toolkits/index.js';
import type { Toolkit } from './toolkits/toolkit.js';

interface Place {
  parent: Element | undefined;
  container: Element | undefined;
  window: Element;
  framework: string | undefined;
}

/** An app's whole tree, indexed so that a rule finds an element's parent, container or window in constant time. */
export class AuditTree {
  readonly index: TreeIndex<Element>;
  /** In tree order, without the root and without the parts that a toolkit makes by itself. */
  readonly elements: Element[] = [];
  /** Those of `elements` that are not hidden. */
  readonly shown: Element[];
  readonly #places = new Map<Element, Place>();
  readonly #derived = new Map<unknown, unknown>();

  constructor(
    /** An `application`. */
    readonly root: Element,
    /** Physical pixels to one logical pixel. */
    readonly scale = 1,
  ) {
    this.index = new TreeIndex(root);
    for (const window of root.children) {
      this.#add(window, { parent: undefined, container: undefined, window, framework: undefined }, false);
    }
    this.shown = this.elements.filter((element) => !hasState(element, 'hidden'));
  }

  #add(element: Element, above: Place, insideBuiltIn: boolean): void {
    const place = { ...above, framework: element.framework ?? above.framework };
    this.#places.set(element, place);
    const isBuiltIn = insideBuiltIn || this.toolkit(element).isBuiltIn(element, this);
    if (!isBuiltIn) this.elements.push(element);
    const below = { ...place, parent: element, container: isLayout(element) ? place.container : element };
    for (const child of element.children) this.#add(child, below, isBuiltIn);
  }

  /** Nothing for a window. */
  parent(element: Element): Element | undefined {
    return this.#places.get(element)?.parent;
  }

  /** The nearest ancestor that is more than layout. */
  container(element: Element): Element | undefined {
    return this.#places.get(element)?.container;
  }

  /** The child of the root that is or holds the element. */
  window(element: Element): Element {
    return this.#places.get(element)?.window ?? element;
  }

  /** The nearest ancestor that passes the test. */
  above(element: Element, test: (ancestor: Element) => boolean): Element | undefined {
    let ancestor = this.parent(element);
    while (ancestor && !test(ancestor)) ancestor = this.parent(ancestor);
    return ancestor;
  }

  /** Whether one is the other, or inside it. */
  nested(a: Element, b: Element): boolean {
    return a === b || this.holds(a, b) || this.holds(b, a);
  }

  /** Whether `inner` is inside `outer`. False if either belongs to another tree. */
  holds(outer: Element, inner: Element): boolean {
    return (
      this.#places.has(inner) && (outer === this.root || (this.#places.has(outer) && this.index.isInside(inner, outer)))
    );
  }

  toolkit(element: Element): Toolkit {
    return toolkitOf(this.#places.get(element)?.framework, this.window(element));
  }

  /** What `derive` makes of this tree, worked out only once. */
  once<T>(derive: (tree: AuditTree) => T): T {
    if (!this.#derived.has(derive)) this.#derived.set(derive, derive(this));
    return this.#derived.get(derive) as T;
  }
}

/** What a screen reader finds right inside the element: its children, with layout panes opened. */
export function contentOf(element: Element): Element[] {
  return element.children.flatMap((child) => (isLayout(child) ? contentOf(child) : child));
}
