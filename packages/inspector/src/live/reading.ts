import { hasState, isTooltip, LastingSuggester, type LiveElement, TreeIndex } from '@paneproof/model';

/** One read of an app. */
export class Reading {
  readonly index: TreeIndex<LiveElement>;
  readonly elements: LiveElement[];
  #keyed: Map<string, LiveElement> | undefined;
  #suggester: LastingSuggester<LiveElement> | undefined;

  constructor(
    root: LiveElement,
    /** It shows all that the app had been sent by then. */
    readonly startedAt = 0,
  ) {
    this.index = new TreeIndex(root);
    this.elements = this.index.descendants(root);
  }

  get windows(): LiveElement[] {
    return this.index.root.children;
  }

  /** The menus and lists that are open, oldest first. */
  get popups(): LiveElement[] {
    return this.windows.filter((each) => each.window?.kind === 'popup' && !isTooltip(each));
  }

  /** The window or dialog that has the keyboard. */
  get activeWindow(): LiveElement | undefined {
    const shown = this.windows.filter((each) => each.window?.kind !== 'popup' && !hasState(each, 'hidden'));
    return shown.findLast(({ window }) => window?.active) ?? shown.at(-1);
  }

  /** A toolkit may also call the element focused that another window would give the keyboard to. */
  get focused(): LiveElement | undefined {
    const window = this.activeWindow;
    return window && this.index.descendants(window).findLast((each) => hasState(each, 'focused'));
  }

  get suggester(): LastingSuggester<LiveElement> {
    this.#suggester ??= new LastingSuggester(this.index);
    return this.#suggester;
  }

  find(key: string): LiveElement | undefined {
    this.#keyed ??= new Map(this.elements.map((each) => [each.key, each]));
    return this.#keyed.get(key);
  }

  /** The element and those around it, up to its window. */
  withAncestors(element: LiveElement): LiveElement[] {
    return [element, ...this.index.ancestors(element).slice(0, -1)];
  }

  selectorOf(element: LiveElement): string {
    return this.suggester.suggest(element);
  }
}
