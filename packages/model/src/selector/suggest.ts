import { hasState } from '../element.js';
import { looseName, normalizeText } from '../names.js';
import { isField } from '../roles.js';
import { matchSelector } from './match.js';
import { printSelector } from './print.js';
import type { Part, RolePart, Selector } from './syntax.js';
import type { Matchable, TreeIndex } from './tree-index.js';

/** A longer name makes a selector that nobody wants to keep. */
const LONGEST_NAME = 80;

/** Finds, for any element of one tree, a short selector that matches it alone. */
export class Suggester<T extends Matchable<T>> {
  readonly #index: TreeIndex<T>;
  readonly #matches = new Map<string, T[]>();

  constructor(index: TreeIndex<T>) {
    this.#index = index;
  }

  /** Role and name; else an id or placeholder; else inside a container; position comes last. */
  suggest(element: T): string {
    const direct = this.#direct(element);
    if (direct) return printSelector(direct);

    const own = rolePart(element);
    let nearest: Selector = [];
    for (const ancestor of this.#index.ancestors(element).slice(0, -1)) {
      // A bare `generic` that happens to be unique would not stay so.
      const scope = ancestor.role === 'generic' && !ancestor.name && !ancestor.id ? undefined : this.#direct(ancestor);
      if (!scope) continue;
      if (this.#findsAlone([...scope, own], element)) return printSelector([...scope, own]);
      if (nearest.length === 0 && this.#match([...scope, own]).length < this.#match([own]).length) nearest = scope;
    }
    const index = this.#match([...nearest, own]).indexOf(element);
    return printSelector([...nearest, own, { kind: 'nth', index }]);
  }

  #direct(element: T): Selector | undefined {
    const own = rolePart(element);
    const candidates: Part[] = [own];
    // A number is a control's id or even its window handle, which says nothing to a reader and may differ in the next run.
    if (element.id && !/^\d+$/.test(element.id)) candidates.push({ ...own, name: undefined, id: element.id });
    if (own.name) candidates.push({ ...own, name: { kind: 'exact', text: normalizeText(element.name) } });
    if (isField(element.role) && element.placeholder) {
      candidates.push({ kind: 'placeholder', pattern: { kind: 'loose', text: element.placeholder } });
    }
    return candidates.map((part) => [part]).find((selector) => this.#findsAlone(selector, element));
  }

  #findsAlone(selector: Selector, element: T): boolean {
    const matches = this.#match(selector);
    return matches.length === 1 && matches[0] === element;
  }

  #match(selector: Selector): T[] {
    const key = printSelector(selector);
    const matches = this.#matches.get(key) ?? matchSelector(selector, this.#index);
    this.#matches.set(key, matches);
    return matches;
  }
}

function rolePart<T extends Matchable<T>>(element: T): RolePart {
  const filters = hasState(element, 'hidden') ? [{ state: 'hidden', is: true } as const] : [];
  const part: RolePart = { kind: 'role', role: element.role, filters };
  const full = normalizeText(element.name.replace(/(?<=\S)\t.*/s, ''));
  const short = full.replace(/\s?(?::|…|\.\.\.)$/, '');
  const text = [short, full, element.name].find((name) => looseName(name) === looseName(element.name));
  if (text && looseName(text) && text.length <= LONGEST_NAME) part.name = { kind: 'loose', text };
  return part;
}
