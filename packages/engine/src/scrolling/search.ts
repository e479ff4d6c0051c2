/** Reads a container that makes its items on demand and gives no count, by scrolling through it. */
import {
  type Facet,
  flatten,
  hasState,
  isExpandable,
  type LiveElement,
  type NativeWindow,
  rowsOf,
  TreeIndex,
  visiblePart,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { Target } from '../context.js';
import { matchInTime } from '../time-limit.js';
import { isBlank } from '../undrawn.js';
import { isAtLimit, OutOfTime, Scroller, type Sighting } from './scroller.js';
import { type Axis, type Entry, Stitched, stretchOf, textIn } from './stitch.js';

/** A list may go on loading rows for ever. */
const MOST_ROWS = 2000;
const REWIND_STEPS = 50;
/** A step moves the list by about this much of what it has made, so that two readings overlap. */
const STRIDE = 0.7;
const ROWS = new Set(['row', 'listitem', 'treeitem']);

type Move = (from: Sighting, steps: number) => Promise<Sighting | undefined>;
/** Whether the search may stop, given all rows so far and those that exist now. */
type IsEnough = (entries: Entry[], now: Sighting) => boolean;
type Ending = { at: Sighting; entries: Entry[]; isWhole: boolean };

const isBar = ({ role }: LiveElement): boolean => role === 'scrollbar';
const remembered = new WeakMap<LiveElement, readonly Facet[]>();

/** With which facets an element was read that a search has scrolled past. Its object may be gone, or show another row. */
export function rememberedFacets(element: LiveElement): readonly Facet[] | undefined {
  return remembered.get(element);
}

export interface Search {
  root: LiveElement;
  container: LiveElement;
  facets: readonly Facet[];
  /** Whether all matches are wanted, and not only one. */
  needsAll: boolean;
}

/**
 * Gives the container its rows from the first on: up to the selector's match, which is left in view, or else all of
 * them, after which it is scrolled back. False if that did not settle the lookup.
 */
export async function searchByScrolling(call: Call, target: Target, search: Search): Promise<boolean> {
  const { root, container } = search;
  const facets = [...new Set<Facet>([...search.facets, 'text', 'bounds'])];
  const scroller = new Scroller(call, target.app, container.key, facets);
  const index = new TreeIndex(root);
  const { window } = index.topLevel(container);
  if (!window || hasState(container, 'hidden') || container.incomplete || call.remaining === 0) return false;
  const start = await scroller.look();
  // Scrolling does not show the items that a counted list holds back, nor those of a collapsed group.
  const hasGroups = start.container.children.some(
    (child) => child.role === 'group' && (isExpandable(child) || rowsOf(child).length > 0),
  );
  if (container.rowCount !== undefined || hasGroups) return false;
  if (start.entries.length === 0) return settleEmpty(call, container, start, window);
  const axis = axisOf(start);
  if (!axis || !scroller.hasTime) return false;

  await call.aboutToScroll();
  const { children } = container;
  const run = (move: Move, isWheel: boolean): Promise<boolean> =>
    new Walk(call, target, { ...search, facets }, { scroller, axis, move, isWheel }).run(start);
  try {
    if (call.input !== 'physical' && (await run((from, steps) => scroller.command(from, axis, steps), false)))
      return true;
    if (await mayUseWheel(call, index, window)) {
      const byWheel = async (): Promise<boolean> =>
        (await scroller.reach(await scroller.look(), window)) &&
        run((from, notches) => scroller.wheel(from, axis, notches), true);
      if (await call.desktop.inputLock.take(call.signal, byWheel)) return true;
    }
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
  }
  Object.assign(container, { children, truncated: true, partial: true });
  return false;
}

/** Items that accessibility is not told of are still drawn. */
async function settleEmpty(call: Call, container: LiveElement, now: Sighting, window: NativeWindow): Promise<boolean> {
  const part = now.container.children.length === now.rest.length ? visiblePart(now.container) : undefined;
  if (!part || !(await isBlank(call, part, window))) return false;
  markWhole(container);
  return true;
}

function markWhole(container: LiveElement): void {
  delete container.truncated;
  delete container.partial;
}

/** Nothing for a container that reaches beyond its view both ways, as a wide table does. */
function axisOf(sighting: Sighting): Axis | undefined {
  const overflows = (axis: Axis): boolean => {
    const byPlaces = { ...sighting, container: { ...sighting.container, scroll: undefined, viewport: undefined } };
    return !isAtLimit(byPlaces, axis, 1) || !isAtLimit(byPlaces, axis, -1);
  };
  const { entries } = sighting;
  if (entries.length > 1 && new Set(entries.map(({ bounds }) => bounds.y)).size === 1 && overflows('x')) return 'x';
  return overflows('x') && entries.some(({ role }) => role === 'row') ? undefined : 'y';
}

/** A dialog or menu over the container would take the wheel, and the container would seem to be at its end. */
async function mayUseWheel(call: Call, index: TreeIndex<LiveElement>, window: NativeWindow): Promise<boolean> {
  const windows = index.root.children;
  const later = windows.slice(windows.findIndex((each) => each.window === window) + 1);
  const takesInput = (each: LiveElement): boolean =>
    hasState(each, 'modal') || each.window?.kind === 'popup' || each.window?.host !== undefined;
  if (call.input === 'semantic' || !call.desktop.allowFocus || later.some(takesInput)) return false;
  return !(await call.desktop.driver.input.obstacle(window, call.signal));
}

/** One way through a container. Unless `isWheel`, it goes by commands. */
type Way = { scroller: Scroller; axis: Axis; move: Move; isWheel: boolean };

class Walk {
  constructor(
    readonly call: Call,
    readonly target: Target,
    readonly search: Search,
    readonly way: Way,
  ) {}

  async run(start: Sighting): Promise<boolean> {
    const { container, needsAll } = this.search;
    const { selector } = this.target;
    const fromTheEnd = selector.some((part) => part.kind === 'nth' && part.index < 0);
    const hasMatch: IsEnough = (entries, now) => !needsAll && !fromTheEnd && this.#matchAmong(entries, now) >= 0;
    const ending = await this.#forward(await this.way.scroller.look(), hasMatch);
    if (!ending) return false;
    const { entries, isWhole } = ending;
    const match = this.#matchAmong(entries, ending.at);
    if (!isWhole) return this.#keep(entries, ending.at);
    markWhole(container);
    if (match >= 0 && !needsAll) {
      const exists = (all: Entry[], now: Sighting): boolean => now.entries.some((entry) => entry === all[match]);
      const back = exists(entries, ending.at) ? ending : await this.#forward(ending.at, exists);
      return back !== undefined && this.#keep([...back.entries, ...entries.slice(back.entries.length)], back.at);
    }
    return this.#keep(entries, await this.#returnTo(start, ending.at));
  }

  /** Gives the container these rows, and returns the place of the first that is or holds a match. */
  #matchAmong(entries: Entry[], now: Sighting): number {
    const { root, container } = this.search;
    for (const [at, row] of entries.filter(({ role }) => ROWS.has(role)).entries())
      for (const each of row.role === 'row' ? [row, ...row.children] : [row]) each.row = at;
    container.children = [...now.rest.filter((each) => !isBar(each)), ...entries, ...now.rest.filter(isBar)];
    const matches = new Set(matchInTime(this.call, this.target.selector, new TreeIndex(root)));
    return entries.findIndex((entry) => flatten<LiveElement>(entry).some((each) => matches.has(each)));
  }

  #keep(entries: Entry[], now: Sighting): true {
    this.#matchAmong(entries, now);
    for (const entry of entries.filter((each) => !now.entries.includes(each)))
      for (const each of flatten<LiveElement>(entry)) remembered.set(each, this.search.facets);
    return true;
  }

  /** Nothing if it does not get to the start. */
  async #rewind(from: Sighting): Promise<Sighting | undefined> {
    const { scroller, axis, isWheel } = this.way;
    // Steps that are too long for a search still get to the start quicker than the wheel.
    const near = isWheel && this.call.input !== 'physical' && (await scroller.command(from, axis, -REWIND_STEPS));
    for (let now = near || from; ; ) {
      const next = await this.way.move(now, -REWIND_STEPS);
      if (!next || next.mark === now.mark) return next && isAtLimit(next, axis, -1) ? next : undefined;
      now = next;
    }
  }

  /** Goes from the start until it has enough or is at the end. Nothing if it cannot show that it has missed no row. */
  async #forward(from: Sighting, isEnough: IsEnough): Promise<Ending | undefined> {
    const { axis, move, isWheel } = this.way;
    let now = await this.#rewind(from);
    if (!now) return undefined;
    const list = new Stitched(axis, now.entries, now.view);
    let [steps, mostSteps, isMeasured] = [
      1,
      Number.POSITIVE_INFINITY,
      isWheel || !now.container.input?.hasLongScrollSteps,
    ];
    while (!isEnough(list.entries, now)) {
      const { offset } = list;
      const next: Sighting | undefined = await move(now, steps);
      if (!next || next.container.incomplete || list.entries.length > MOST_ROWS) return undefined;
      if (next.mark === now.mark) {
        // A list that only the wheel moves takes a command too, and does nothing.
        const isProved = isWheel || list.offset !== 0;
        return isProved && isAtLimit(next, axis, 1) ? { at: now, entries: list.entries, isWhole: true } : undefined;
      }
      if (list.add(next.entries, next.view, { byText: isMeasured })) {
        const stretch = stretchOf(next.entries, next.view, axis);
        const span = stretch.to - stretch.from;
        const fitting = Math.floor((steps * span * STRIDE) / Math.max(1, Math.abs(list.offset - offset)));
        // A wheel's first notch may go less far than those that follow it.
        steps = Math.max(1, Math.min(fitting, mostSteps, isWheel ? steps * 2 : fitting));
        isMeasured = true;
        now = next;
        continue;
      }
      // It has gone past rows that it never made.
      const back: Sighting | undefined = steps > 1 ? await this.#backInto(list, next) : undefined;
      if (!back) return undefined;
      mostSteps = Math.floor(steps / 2);
      steps = mostSteps;
      now = back;
    }
    return { at: now, entries: list.entries, isWhole: false };
  }

  /** Steps back until what shows joins on to the rows so far. */
  async #backInto(list: Stitched, from: Sighting): Promise<Sighting | undefined> {
    for (let now = from; ; ) {
      const next = await this.way.move(now, -1);
      if (!next || next.mark === now.mark) return undefined;
      if (list.add(next.entries, next.view, { byText: true })) return next;
      now = next;
    }
  }

  /** Scrolls back until the row shows that was the first in view. The answer is known by now, so time may run out. */
  async #returnTo(start: Sighting, from: Sighting): Promise<Sighting> {
    const first = start.entries.find(visiblePart);
    if (!first || from.mark === start.mark) return from;
    const shows: IsEnough = (_, now) => now.entries.some((each) => visiblePart(each) && textIn(each) === textIn(first));
    const ending = await this.#forward(from, shows).catch((error: unknown) =>
      error instanceof OutOfTime ? undefined : Promise.reject(error),
    );
    return ending?.at ?? this.way.scroller.look();
  }
}
