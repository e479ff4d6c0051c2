/** Where only the first match is wanted and it comes early, a short walk in tree order beats any bulk read. */
import { foldText, type LiveElement, type ReadRequest, roleTest, type Wanted } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';

/** Past this many objects the walk gives up, and the window is read as for any other lookup. */
const MOST_STEPS = 40;
/** After the first, so many siblings are asked at once. */
const STRIDE = 4;

/** Not where the whole structure has come in bulk already, nor where windows inside this one must be left out. */
export function walksToFirst({ peer: { toolkit } }: Accessible): boolean {
  return !toolkit.readAhead && !toolkit.innerWindows;
}

/** One walk through one window. It leaves out only what follows a match, so the first match stays the first. */
export class FirstSearch {
  /** Whether it has left out more than that, so that what it built must not be used. */
  gaveUp = false;
  readonly #isMatch: (element: LiveElement) => boolean;
  readonly #name: string | undefined;
  #steps = 0;

  constructor(part: NonNullable<ReadRequest['firstOf']>, wanted: Wanted | undefined) {
    this.#isMatch = roleTest(part);
    // A combo box's own name is its choice, and not what it is called.
    this.#name = wanted?.roles?.includes('combobox') ? undefined : wanted?.name;
  }

  /** Builds one sibling after the other, up to the one that holds a match. */
  async buildInTurn(
    nodes: Accessible[],
    build: (node: Accessible) => Promise<LiveElement[] | undefined>,
    tolerate: <T>(answer: Promise<T>) => Promise<T | undefined>,
  ): Promise<LiveElement[]> {
    const built: LiveElement[] = [];
    for (let start = 0, end = 1; start < nodes.length && !this.gaveUp; start = end, end += STRIDE) {
      const some = nodes.slice(start, end);
      const matter = nodes.length === 1 ? [] : await Promise.all(some.map((node) => tolerate(this.#mayMatter(node))));
      for (const [at, node] of some.entries()) {
        this.gaveUp ||= ++this.#steps > MOST_STEPS;
        if (this.gaveUp) break;
        if (matter[at] === false) continue;
        askAhead(node).catch(() => {});
        const elements = (await build(node)) ?? [];
        built.push(...elements);
        // A later tab comes before this one's panel.
        if (elements[0]?.role !== 'tab' && elements.some((element) => this.#holdsMatch(element))) return built;
      }
    }
    return built;
  }

  /** False for an object with another name and nothing inside. */
  async #mayMatter(node: Accessible): Promise<boolean> {
    if (this.#name === undefined) return true;
    const [name, count] = await Promise.all([node.name(), node.childCount()]);
    return count > 0 || !name.trim() || foldText(name).includes(this.#name);
  }

  #holdsMatch(element: LiveElement): boolean {
    return this.#isMatch(element) || element.children.some((child) => this.#holdsMatch(child));
  }
}

/** What building an object would ask in turn goes in one round trip. The builder meets any failure again. */
async function askAhead(node: Accessible): Promise<unknown> {
  return Promise.all([node.states(), node.childCount().then((count) => (count <= MOST_STEPS ? node.children() : []))]);
}
