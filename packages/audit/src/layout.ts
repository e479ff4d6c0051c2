/** Where elements are, and what is near them. */
import { areaOf, type Element, hasState, intersect, type Rect } from '@paneproof/model';
import { isCollection, isLayout, isMenu } from './kinds.js';
import type { AuditTree } from './tree.js';

const CELL = 64;
/** A box that would lie in more cells is taken to be near everything. */
const MOST_CELLS = 1024;
const SCROLLERS = new Set(['scroll pane', 'viewport']);

/** The elements that can scroll what they hold. Not all say so, but those have scroll bars. */
function scrollers(tree: AuditTree): Set<Element> {
  const isBar = ({ role }: Element): boolean => role === 'scrollbar';
  const holdsBar = (element: Element): boolean =>
    element.children.some(
      (child) => isBar(child) || (isLayout(child) && child.children.length === 1 && child.children.every(isBar)),
    );
  const scrolls = (element: Element): boolean =>
    element.scroll !== undefined ||
    SCROLLERS.has(element.nativeRole) ||
    element.role === 'document' ||
    holdsBar(element);
  return new Set(tree.shown.filter((element) => scrolls(element) || isCollection(element) || isMenu(element)));
}

export function scrollerOf(element: Element, tree: AuditTree): Element | undefined {
  return tree.above(element, (ancestor) => tree.once(scrollers).has(ancestor));
}

/** The part of the element that its window and the panes around it leave visible. */
export function visibleBox(element: Element, tree: AuditTree): Rect | undefined {
  if (hasState(element, 'offscreen')) return undefined;
  const { clipsChildren } = tree.toolkit(element);
  let box = element.bounds;
  for (let outer = tree.parent(element); outer && box; outer = tree.parent(outer)) {
    const clips = clipsChildren || !tree.parent(outer) || tree.once(scrollers).has(outer);
    if (clips && outer.bounds) box = intersect(box, outer.bounds);
    // Where a toolkit keeps an open menu under its opener, that does not cut it off.
    if (outer.role === 'menu') break;
  }
  return areaOf(box) > 0 ? box : undefined;
}

/** Boxes by where they are, to find those near one without going through all. */
export class BoxGrid<T extends { box: Rect }> {
  readonly #cells = new Map<string, T[]>();
  readonly #large: T[] = [];

  constructor(readonly items: readonly T[]) {
    for (const item of items) {
      const keys = cellsOf(item.box);
      if (!keys) this.#large.push(item);
      for (const key of keys ?? []) {
        const cell = this.#cells.get(key);
        if (cell) cell.push(item);
        else this.#cells.set(key, [item]);
      }
    }
  }

  /** The first item that meets the area and passes the test. */
  find(area: Rect, test: (item: T) => boolean): T | undefined {
    const lists = cellsOf(area)?.map((key) => this.#cells.get(key) ?? []) ?? [this.items];
    for (const list of [...lists, this.#large]) {
      const found = list.find((item) => intersect(item.box, area) && test(item));
      if (found) return found;
    }
    return undefined;
  }
}

function cellsOf({ x, y, width, height }: Rect): string[] | undefined {
  const [left, top] = [Math.floor(x / CELL), Math.floor(y / CELL)];
  const [columns, rows] = [Math.floor((x + width) / CELL) - left + 1, Math.floor((y + height) / CELL) - top + 1];
  if (columns * rows > MOST_CELLS) return undefined;
  return Array.from(
    { length: columns * rows },
    (_, at) => `${left + (at % columns)} ${top + Math.floor(at / columns)}`,
  );
}
