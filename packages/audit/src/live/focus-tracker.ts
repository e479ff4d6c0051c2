import { type AppContext, type Call, keepTrying, NotYet } from '@paneproof/engine';
import { type Facet, flatten, hasState, type LiveElement } from '@paneproof/model';
import { isAtomic, isCollection, isItem } from '../kinds.js';

/** How long a toolkit may take to say that the focus has moved, once it has taken the key. */
const FOCUS_TIMEOUT = 500;

/** Knows which element of one window has the focus. */
export class FocusTracker {
  readonly #call: Call;
  readonly #app: AppContext;
  readonly #window: LiveElement;
  readonly #byKey: Map<string, LiveElement>;
  #announced: string | undefined;

  constructor(call: Call, app: AppContext, window: LiveElement) {
    this.#call = call;
    this.#app = app;
    this.#window = window;
    this.#byKey = new Map(flatten(window).map((element) => [element.key, element]));
  }

  /** Listens until the call ends. An event spares a read of the whole window for each key. */
  start(): Promise<void> {
    return this.#app.run.subscribe(
      'notice',
      ({ type, key }) => {
        if (type === 'focus') this.#announced = key;
      },
      this.#call.signal,
    );
  }

  /** The element of the audited tree; or one that has been made since, unless that is a part of one of the tree. */
  async focused(): Promise<LiveElement | undefined> {
    const guess = this.#byKey.get(this.#announced ?? '');
    const fresh = guess && guess.children.length === 0 ? await this.reread(guess, []) : undefined;
    if (fresh && hasState(fresh, 'focused')) return guess;
    const root = await this.#app.driver.read({ facets: [], hidden: false }, this.#call.signal);
    const window = root.children.find(({ key }) => key === this.#window.key);
    const path = window ? pathToFocus(window).slice(1) : [];
    const known = path.findLast(({ key }) => this.#byKey.has(key));
    const focused = known && (isCollection(known) || isItem(known) || isAtomic(known)) ? known : path.at(-1);
    if (focused && !this.#byKey.has(focused.key)) this.#byKey.set(focused.key, focused);
    return focused && this.#byKey.get(focused.key);
  }

  /** Waits a little for the focus to be anywhere else, and returns where it is. */
  async after(earlier: LiveElement | undefined): Promise<LiveElement | undefined> {
    let now: LiveElement | undefined;
    const attempt = async (): Promise<void> => {
      now = await this.focused();
      if (!now || now === earlier) throw new NotYet('waiting for the focus to move');
    };
    await keepTrying(this.#call, attempt, FOCUS_TIMEOUT);
    return now;
  }

  async hasKeyboard(): Promise<boolean> {
    const { id, host = id } = this.#window.window ?? {};
    return (await this.#app.driver.windows(this.#call.signal)).some((each) => each.active && each.id === host);
  }

  reread(element: LiveElement, facets: readonly Facet[]): Promise<LiveElement | undefined> {
    return this.#app.driver.reread(element.key, { facets, deep: false }, this.#call.signal);
  }
}

/** From this element down to the innermost that has the focus; empty if none has. */
function pathToFocus(element: LiveElement): LiveElement[] {
  for (const child of element.children) {
    const path = pathToFocus(child);
    if (path.length > 0) return [element, ...path];
  }
  return hasState(element, 'focused') ? [element] : [];
}
