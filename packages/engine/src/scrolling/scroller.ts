/** Moves a container, and reads it once it is at rest. */
import {
  type Facet,
  hasState,
  intersect,
  type LiveElement,
  type NativeWindow,
  type Point,
  type Rect,
  rowsOf,
  union,
  visiblePart,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, pause } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { TIMEOUTS } from '../timeouts.js';
import { type Axis, type Entry, ROUNDING, SIDE, textIn } from './stitch.js';
import { turnWheelEvenly } from './turn-wheel.js';

/** Two frames at 60 Hz: what is being animated has moved on within this time. */
const TWO_FRAMES = 34;
/** The pointer rests this near to the edge, where no control of a row takes the wheel for itself. */
const INSET = 2;
const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };
const SHARE_ROUNDING = 1e-6;

/** A container at one position. */
export interface Sighting {
  container: LiveElement;
  entries: Entry[];
  /** The part of it that shows; all of it, if none does. */
  view: Rect;
  /** Its other children, such as scroll bars and a table's header. */
  rest: LiveElement[];
  /** Changes whenever it scrolls. */
  mark: string;
}

export class Scroller {
  #slowestLook = 0;

  constructor(
    readonly call: Call,
    readonly app: AppContext,
    readonly key: string,
    readonly facets: readonly Facet[],
  ) {}

  /** Whether another reading would end before the deadline. */
  get hasTime(): boolean {
    return this.call.remaining > this.#slowestLook;
  }

  async look(): Promise<Sighting> {
    const { app, call } = this;
    const started = performance.now();
    const container = await app.driver.reread(this.key, { facets: this.facets, deep: true }, call.signal);
    if (!container) throw new NotYet('the list went away');
    this.#slowestLook = Math.max(this.#slowestLook, performance.now() - started);
    app.passwords.maskRevealed(container);
    const { children } = container;
    const rows = rowsOf(container);
    const isRest = (child: LiveElement): boolean =>
      child.role === 'scrollbar' || child.children.some(({ role }) => role === 'columnheader');
    const isNested = rows.some((row) => !children.includes(row));
    const entries = (isNested ? rows : children.filter((child) => !isRest(child))).filter(isPlaced);
    const mark = JSON.stringify(entries.map((entry) => [entry.bounds, textIn(entry)]));
    const view = visiblePart(container) ?? container.bounds ?? NOWHERE;
    return { container, entries, view, rest: children.filter(isRest), mark };
  }

  /** Sends the steps through accessibility. Nothing if the container does not offer that. */
  async command(from: Sighting, axis: Axis, steps: number): Promise<Sighting | undefined> {
    const command = { type: 'scroll', dx: 0, dy: 0, [axis === 'x' ? 'dx' : 'dy']: steps } as const;
    if (!(await this.app.driver.perform(this.key, command, this.call.signal))) return undefined;
    return this.#atRest(from, isAtLimit(from, axis, steps) ? 0 : TIMEOUTS.scroll);
  }

  /** The caller holds the pointer, and has put it on the container. */
  async wheel(from: Sighting, axis: Axis, notches: number): Promise<Sighting> {
    const { call } = this;
    const [dx, dy] = axis === 'x' ? [notches, 0] : [0, notches];
    // On the way back to the start, a fling does no harm.
    if (notches < 0) await call.desktop.driver.input.turnWheel(dx, dy, call.signal);
    else await turnWheelEvenly(call, from.container, dx, dy);
    return this.#atRest(from, TIMEOUTS.scroll);
  }

  /** Puts the pointer where the wheel moves the container. False if something else would get the wheel. */
  async reach({ container, entries }: Sighting, window: NativeWindow): Promise<boolean> {
    const { driver } = this.call.desktop;
    const { signal } = this.call;
    const part = visiblePart(container);
    const area = part && entries.length > 0 && intersect(part, entries.map(({ bounds }) => bounds).reduce(union));
    if (!area) return false;
    const point: Point = { x: area.x + INSET, y: area.y + Math.floor(area.height / 2) };
    const own = window.host ?? window.id;
    const isOnTop = async (): Promise<void> => {
      if ((await driver.windowAt(point, signal))?.id !== own) throw new NotYet('its window is covered');
    };
    if ((await keepTrying(this.call, isOnTop, 0)) instanceof NotYet) {
      await driver.controlWindow({ ...window, id: own }, { type: 'activate' }, signal);
      if ((await keepTrying(this.call, isOnTop, TIMEOUTS.activation)) instanceof NotYet) return false;
    }
    await driver.input.movePointer(point, signal);
    return !(await this.app.driver.coveredBy(this.key, point, signal));
  }

  /** A wheel may have momentum, so the container is at rest only when two readings agree. It may never start to move. */
  async #atRest(from: Sighting, toStart: number): Promise<Sighting> {
    const { call, app } = this;
    const giveUpAt = performance.now() + toStart;
    for (let last: Sighting | undefined; ; ) {
      await app.driver.sync(call.signal);
      // A list that makes its rows anew in every frame cannot be read until it stops.
      const now = await keepTrying(call, () => this.look(), TIMEOUTS.scroll);
      if (now instanceof NotYet) throw now;
      const mayStill = now.mark === from.mark && performance.now() < giveUpAt;
      if (now.mark === last?.mark && !mayStill) return now;
      if (!this.hasTime) throw new OutOfTime();
      last = now;
      await pause(call, TWO_FRAMES);
    }
  }
}

/** Ends a search. It never reaches the user. */
export class OutOfTime {}

function isPlaced(element: LiveElement): element is Entry {
  return element.bounds !== undefined && !hasState(element, 'hidden');
}

/** Whether nothing shows that there is more in this direction. */
export function isAtLimit({ container, entries }: Sighting, axis: Axis, direction: number): boolean {
  const share = container.scroll?.[axis];
  if (share !== undefined) return direction > 0 ? share > 1 - SHARE_ROUNDING : share < SHARE_ROUNDING;
  const { bounds: whole, viewport } = container;
  if (!whole) return false;
  /** How far the first reaches beyond the second. */
  const excess = (a: Rect, b: Rect): number =>
    direction > 0 ? a[axis] + a[SIDE[axis]] - b[axis] - b[SIDE[axis]] : b[axis] - a[axis];
  if (entries.some(({ bounds }) => excess(bounds, whole) > ROUNDING)) return false;
  // A page gives such a list the size of all its rows, and scrolls what holds it.
  const isCutOff = viewport !== undefined && excess(whole, viewport) > ROUNDING;
  return !isCutOff || entries.some(({ bounds }) => excess(whole, bounds) < bounds[SIDE[axis]]);
}
