import {
  type AppDriver,
  flatten,
  hasState,
  type LiveElement,
  type Notice,
  Suggester,
  TreeIndex,
  typedTexts,
} from '@paneproof/model';
import type { AppEvent } from './app-event.js';
import { type Change, disabledByModal, onlyIn, twinsOf, valueChanges, windowChanges } from './changes.js';

export type TimedNotice = Notice & { time: number };

const FACETS = ['text'] as const;
/** Past this many elements, one read of the app costs less than a read of each. */
const MOST_REREAD = 8;
const MOST_READS = 3;
/** The fields of an event that hold no text of the app's. */
const OWN_WORDS = new Set(['type', 'property', 'change', 'role']);

/** A window that opens or closes during a read is seen in part, or inside its owner. One that never rests is taken so. */
async function readApp(driver: AppDriver, signal: AbortSignal): Promise<LiveElement> {
  for (let reads = 1; ; reads++) {
    const root = await driver.read({ facets: FACETS, hidden: false }, signal);
    const seen = root.children.flatMap(({ window }) =>
      window && window.kind !== 'popup' && !window.host ? window.id : [],
    );
    const now = (await driver.windows(signal)).flatMap(({ id, kind }) => (kind !== 'popup' ? id : []));
    if (seen.join() === now.join() || reads === MOST_READS) return root;
  }
}

/**
 * The app as it was last read. A platform's event says only where to look: what it means comes from reading the app
 * again, so that events name elements as locators do, and mean the same on every toolkit.
 */
export class Mirror {
  readonly #driver: AppDriver;
  #root: LiveElement;
  #elements = new Map<string, LiveElement>();
  #focus: string | undefined;
  /** A field stays one of these while the app shows its text. */
  readonly #passwords = new Set<string>();

  /** The elements stay usable, and so can be read one by one, until `signal` aborts. */
  static async of(driver: AppDriver, signal: AbortSignal): Promise<Mirror> {
    return new Mirror(driver, await readApp(driver, signal));
  }

  private constructor(driver: AppDriver, root: LiveElement) {
    this.#driver = driver;
    this.#root = root;
    this.#adopt(root);
    this.#focus = this.#focused().at(-1)?.key;
  }

  /** Reads only the elements that the notices name. Nothing if that cannot tell all that they stand for. */
  async readNamed(notices: readonly TimedNotice[], signal: AbortSignal): Promise<AppEvent[] | undefined> {
    const named = [...new Set(notices.map(({ key }) => this.#elements.get(key ?? '')))];
    const old = named.filter((element) => element !== undefined);
    if (old.length < named.length || old.length > MOST_REREAD) return undefined;
    if (notices.some(({ type }) => type === 'structure')) return undefined;
    const reads = old.map((element) => this.#driver.reread(element.key, { facets: FACETS, deep: false }, signal));
    const fresh = await Promise.all(reads);
    if (fresh.includes(undefined)) return undefined;
    const changes = old.flatMap((element, at) => {
      const before = { ...element };
      const { name, value, text, states } = fresh[at] ?? element;
      Object.assign(element, { name, value, text, states });
      return valueChanges(before, element, this.#isPassword(element));
    });
    return this.#toEvents(changes, notices, this.#root);
  }

  async readAll(
    notices: readonly TimedNotice[],
    isFocusPending: () => boolean,
    signal: AbortSignal,
  ): Promise<AppEvent[]> {
    const root = await readApp(this.#driver, signal);
    return this.#compare(root, notices, isFocusPending());
  }

  /** For an app that has ended. */
  closeAll(): AppEvent[] {
    return this.#compare({ ...this.#root, children: [] }, [], false);
  }

  #compare(root: LiveElement, notices: readonly TimedNotice[], isFocusPending: boolean): AppEvent[] {
    const oldRoot = this.#root;
    const twins = twinsOf(oldRoot, root);
    const hadFocus = this.#elements.get(this.#focus ?? '');
    this.#focus = hadFocus && twins.get(hadFocus)?.key;
    this.#adopt(root);
    const isDisabledByModal = disabledByModal(oldRoot, root);
    const changes = windowChanges(oldRoot, root);
    for (const element of onlyIn(oldRoot, twins))
      changes.push({ happening: { type: 'structure', change: 'removed' }, element, isGone: true });
    for (const element of onlyIn(root, twins))
      changes.push({ happening: { type: 'structure', change: 'added' }, element });
    for (const element of this.#elements.values()) {
      const before = twins.get(element);
      if (before) changes.push(...valueChanges(before, element, this.#isPassword(element)));
    }
    const events = this.#toEvents(
      changes.filter((change) => !isDisabledByModal(change)),
      notices,
      oldRoot,
    );
    // Not every move of the focus is announced, or with a key; but a guess must not get ahead of one that is.
    const focused = this.#focused();
    const guess = focused.at(-1);
    if (!guess || isFocusPending || focused.some(({ key }) => key === this.#focus)) return events;
    return [...events, ...this.#toEvents([], [{ type: 'focus', key: guess.key, time: performance.now() }], root)];
  }

  #adopt(root: LiveElement): void {
    this.#root = root;
    this.#elements = new Map(flatten(root).map((element) => [element.key, element]));
    for (const element of this.#elements.values()) this.#isPassword(element);
  }

  #isPassword(element: LiveElement): boolean {
    if (hasState(element, 'password')) this.#passwords.add(element.key);
    return this.#passwords.has(element.key);
  }

  #focused(): LiveElement[] {
    const active = this.#root.children.filter(({ window }) => window?.active || window?.kind === 'popup');
    return active.flatMap(flatten).filter((element) => !element.window && hasState(element, 'focused'));
  }

  /** What only its notice tells: each stop of the focus on its way, and a change in a password. */
  #announced({ type, key = '' }: Notice): Change | undefined {
    const element = this.#elements.get(key);
    if (!element) return undefined;
    if (type === 'value' && this.#isPassword(element)) return { happening: { type, property: 'value' }, element };
    if (type !== 'focus' || key === this.#focus || element.window) return undefined;
    this.#focus = key;
    return { happening: { type }, element };
  }

  #toEvents(changes: readonly Change[], notices: readonly TimedNotice[], oldRoot: LiveElement): AppEvent[] {
    const timeOf = ({ happening, element }: Change): number => {
      const isOwn = ({ type, key }: Notice): boolean =>
        happening.type === 'value' ? key === element.key && type !== 'focus' : type === 'structure';
      return notices.find(isOwn)?.time ?? performance.now();
    };
    const timed = changes.map((change) => ({ ...change, time: timeOf(change) }));
    for (const notice of notices) {
      const change = this.#announced(notice);
      if (change) timed.push({ ...change, time: notice.time });
    }
    if (timed.length === 0) return [];
    const [before, now] = [new Suggester(new TreeIndex(oldRoot)), new Suggester(new TreeIndex(this.#root))];
    return timed
      .sort((first, second) => first.time - second.time)
      .map(({ time, happening, element, isGone }) => {
        const target = (isGone ? before : now).suggest(element);
        // An app may copy a password into a label.
        return typedTexts.redactData({ time, ...happening, target, role: element.role, name: element.name }, OWN_WORDS);
      });
  }
}
