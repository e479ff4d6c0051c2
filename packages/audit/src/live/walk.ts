/** Goes round one window with Tab, and notes what happens. It judges nothing. */
import type { AppContext, Call } from '@paneproof/engine';
import { type Element, hasState, type LiveElement, type Rect } from '@paneproof/model';
import type { AuditTree } from '../tree.js';
import { Cursor, type Direction, KeyboardLost, reverse } from './cursor.js';
import { FocusTracker } from './focus-tracker.js';
import { type Ring, RingWatcher, showsCaret } from './ring-watcher.js';

/** So many presses in a row that lead to nothing in the tree end the walk. */
const MOST_BLIND_PRESSES = 12;
const FOCUS_KEPT = 'a control kept the focus';

/** One press of Tab from a control to the next, with where both were afterwards. */
export interface Move {
  from: Element;
  to: Element;
  boxes: [from: Rect, to: Rect];
}

export interface Trap {
  /** The controls among which the focus stays. */
  elements: Element[];
  /** Whether Shift+Tab gets out. */
  leavesBackwards: boolean;
  /** Whether no key was tried there at all. */
  isSpared: boolean;
}

export interface Walk {
  reached: Set<Element>;
  /** Of the others, those that were hidden on the way, as where a list chooses the page beside it. */
  vanished: Set<Element>;
  moves: Move[];
  traps: Trap[];
  /** How the focus showed on each control that a key led to. */
  rings: ReadonlyMap<Element, Ring>;
  /** Why a part of the tab order was not seen. */
  cutShort?: string;
}

export interface WalkPlan {
  tree: AuditTree;
  window: LiveElement;
  /** The controls that Tab should reach, in tree order. */
  due: LiveElement[];
  hasTime(): boolean;
}

/** The stops that one key led through, and whether it ended in a trap. */
interface Leg {
  path: LiveElement[];
  isStuck: boolean;
}

export class Walker {
  readonly #plan: WalkPlan;
  readonly #tracker: FocusTracker;
  readonly #cursor: Cursor;
  readonly #rings: RingWatcher;
  readonly #walk: Walk;

  constructor(call: Call, app: AppContext, plan: WalkPlan) {
    const tracker = new FocusTracker(call, app, plan.window);
    this.#plan = plan;
    this.#tracker = tracker;
    this.#cursor = new Cursor(call, app, plan.tree, tracker);
    this.#rings = new RingWatcher(call, app, plan.window, plan.tree.scale, tracker);
    this.#walk = { reached: new Set(), vanished: new Set(), moves: [], traps: [], rings: this.#rings.seen };
  }

  /** The caller holds the keyboard, and the window is in front. */
  async run(): Promise<Walk> {
    try {
      await this.#cursor.start();
      const start = this.#cursor.stop;
      await this.#goRound();
      await this.#noteVanished();
      if (start) await this.#returnTo(start);
    } catch (error) {
      if (!(error instanceof KeyboardLost)) throw error;
      this.#walk.cutShort = 'another window took the keyboard';
    }
    return this.#walk;
  }

  async #noteVanished(): Promise<void> {
    if (this.#walk.cutShort) return;
    for (const element of this.#plan.due.filter((each) => !this.#hasReached(each))) {
      const now = await this.#tracker.reread(element, []);
      if (!now || hasState(now, 'hidden') || hasState(now, 'disabled')) this.#walk.vanished.add(element);
    }
  }

  /** Not every toolkit lets the focus be set, but Tab comes round to it. */
  async #returnTo(start: LiveElement): Promise<void> {
    const { reached, traps, cutShort } = this.#walk;
    if ((await this.#cursor.jumpTo(start)) || traps.length > 0 || cutShort) return;
    for (let left = reached.size; left > 0 && this.#cursor.stop !== start && this.#plan.hasTime(); left--)
      await this.#cursor.leave('Tab');
  }

  async #goRound(): Promise<void> {
    const { due } = this.#plan;
    const walk = this.#walk;
    let leg = await this.#follow('Tab');
    // Beyond a trap, the walk goes on from the next control, which is given the focus.
    for (const tried = new Set<Element>(); leg.isStuck && !walk.cutShort; ) {
      const isOpen = (each: Element): boolean => !this.#hasReached(each) && !tried.has(each);
      const trap = leg.path.at(-1);
      const next = due.slice(trap ? due.indexOf(trap) + 1 : 0).find(isOpen) ?? due.find(isOpen);
      if (!next) break;
      if (!(await this.#jumpTo(next))) return this.#goBackwards();
      tried.add(next);
      leg = await this.#follow('Tab');
      await this.#fillGapBefore(leg);
    }
  }

  /** Where the focus cannot be set, Shift+Tab may have left the trap for new ground, and come round to it again. */
  async #goBackwards(): Promise<void> {
    const { stop } = this.#cursor;
    if (!stop || this.#hasReached(stop)) return;
    this.#walk.cutShort = undefined;
    if ((await this.#follow('Shift+Tab')).isStuck) this.#walk.cutShort = FOCUS_KEPT;
  }

  /** Shift+Tab shows whether the leg's first control is in the tab order, and what lies between it and the trap. */
  async #fillGapBefore({ path: [first, second] }: Leg): Promise<void> {
    const { reached, traps } = this.#walk;
    const isFree = (stop: Element): boolean => !traps.some(({ elements }) => elements.includes(stop));
    const start = [second, first].find((stop) => stop && isFree(stop));
    if (!first || !start || !(await this.#jumpTo(start))) return;
    if (start === second && isFree(first)) reached.delete(first);
    await this.#follow('Shift+Tab');
  }

  /** Presses the key until the focus is where it has been, or goes no further. */
  async #follow(key: Direction): Promise<Leg> {
    const [walk, cursor] = [this.#walk, this.#cursor];
    const isFirstLeg = walk.reached.size === 0;
    const path: LiveElement[] = [];
    for (let blind = 0; blind < MOST_BLIND_PRESSES && this.#plan.hasTime(); blind = cursor.stop ? 0 : blind + 1) {
      const from = cursor.stop;
      if (from) path.push(from);
      if (from) walk.reached.add(from);
      await this.#step(key);
      if (from && cursor.stop === from && this.#hasOthersThan([from])) await this.#step(key, { control: true });
      const to = cursor.stop;
      if (!to || !walk.reached.has(to)) continue;

      const earlier = path.indexOf(to);
      if (earlier < 0) return { path: [...path, to], isStuck: false };
      const loop = path.slice(earlier);
      if (!this.#hasOthersThan(loop) || (isFirstLeg && loop.length > 1 && (await this.#isWholeRound(path, earlier)))) {
        await this.#judgeFirstRing(key);
        return { path, isStuck: false };
      }
      await this.#noteTrap(loop, key);
      return { path, isStuck: true };
    }
    const lostTrack = `${MOST_BLIND_PRESSES} presses of Tab led to nothing that says it has the focus`;
    walk.cutShort = this.#plan.hasTime() ? lostTrack : 'time ran out';
    return { path, isStuck: false };
  }

  async #step(key: Direction, { control = false } = {}): Promise<void> {
    const cursor = this.#cursor;
    const from = cursor.stop;
    await (control ? cursor.leaveWithControl(key) : cursor.leave(key));
    const to = cursor.stop;
    if (to && to === from) return;
    const boxes = await this.#rings.moved(from, to);
    if (from && to && boxes && key === 'Tab') this.#walk.moves.push({ from, to, boxes });
  }

  /** The control that has the focus at the start may be in no tab order, and then Shift+Tab does not lead back to it. */
  async #isWholeRound(path: LiveElement[], loopStart: number): Promise<boolean> {
    if (loopStart !== 1) return loopStart === 0;
    await this.#step('Shift+Tab');
    const isInOrder = this.#cursor.stop === path[0];
    await this.#step('Tab');
    return !isInOrder;
  }

  /** A ring shows only after a key, so the first control is judged at the end, by leaving it once more. */
  async #judgeFirstRing(key: Direction): Promise<void> {
    const first = this.#cursor.stop;
    if (!first || this.#rings.seen.has(first) || showsCaret(first) || this.#walk.reached.size === 1) return;
    await this.#step(key);
    await this.#step(reverse(key));
  }

  async #noteTrap(loop: LiveElement[], key: Direction): Promise<void> {
    const isInLoop = (): boolean => loop.some((member) => member === this.#cursor.stop);
    if (key !== 'Tab') return;
    for (let presses = 0; presses < loop.length && isInLoop(); presses++) await this.#step('Shift+Tab');
    this.#walk.traps.push({ elements: loop, leavesBackwards: !isInLoop(), isSpared: this.#cursor.spares(loop[0]) });
  }

  #hasOthersThan(stops: readonly Element[]): boolean {
    const { due, tree } = this.#plan;
    const own = new Set(stops);
    return due.some((each) => !own.has(each) && !stops.some((stop) => tree.holds(each, stop)));
  }

  #hasReached(element: Element): boolean {
    return this.#walk.reached.has(element) || element.children.some((child) => this.#hasReached(child));
  }

  async #jumpTo(element: LiveElement): Promise<boolean> {
    this.#rings.forget();
    if (await this.#cursor.jumpTo(element)) return true;
    this.#walk.cutShort = FOCUS_KEPT;
    return false;
  }
}
