import {
  type AppContext,
  type Call,
  captureWindows,
  keepTrying,
  letPaint,
  NotYet,
  type Picture,
} from '@paneproof/engine';
import { type Element, hasState, isField, type LiveElement, type Rect, visiblePart } from '@paneproof/model';
import { type ElementPicture, looksDifferent } from '../pixels/focus-ring.js';
import type { FocusTracker } from './focus-tracker.js';

/** How long a toolkit may take to draw or take away its ring, or to scroll. */
const PAINT_TIMEOUT = 400;

/** `unknown`: no two pictures showed it whole, with and without the focus. */
export type Ring = 'shown' | 'none' | 'out of view' | 'unknown';

/** Compares how each control looks with the focus and after it. */
export class RingWatcher {
  readonly seen = new Map<Element, Ring>();
  readonly #call: Call;
  readonly #app: AppContext;
  readonly #window: LiveElement;
  readonly #scale: number;
  readonly #tracker: FocusTracker;
  #picture: Picture | undefined;
  /** The control that a key has led to, as it looks with the focus. */
  #current: (ElementPicture & { element: LiveElement }) | undefined;

  constructor(call: Call, app: AppContext, window: LiveElement, scale: number, tracker: FocusTracker) {
    this.#call = call;
    this.#app = app;
    this.#window = window;
    this.#scale = scale;
    this.#tracker = tracker;
  }

  /** The focus is about to move without a key, which need show no ring. */
  forget(): void {
    this.#current = undefined;
  }

  /** A key has moved the focus. Returns where both controls are now, if both are in view. */
  async moved(from: LiveElement | undefined, to: LiveElement | undefined): Promise<[Rect, Rect] | undefined> {
    const [before, left] = [this.#picture, this.#current?.element === from ? this.#current : undefined];
    let [fromBox, toBox, view]: (Rect | undefined)[] = [];
    const attempt = async (): Promise<void> => {
      await letPaint(this.#call, this.#app);
      const [fromNow, toNow] = await Promise.all(
        [from, to].map((each) => each && this.#tracker.reread(each, ['bounds'])),
      );
      [fromBox, toBox, view] = [fromNow && visiblePart(fromNow), toNow && visiblePart(toNow), toNow?.viewport];
      const picture = await this.#capture();
      const leftRing = left && this.#judge(left, fromBox && { picture, box: fromBox, view: fromNow?.viewport }, toBox);
      if (left && leftRing) this.#note(left.element, leftRing);
      if (to && toNow && !toBox && hasState(toNow, 'offscreen')) this.seen.set(to, 'out of view');
      else if (to && this.seen.get(to) === 'out of view') this.seen.delete(to);

      if (to && !toBox) throw new NotYet('waiting for it to come into view');
      if (leftRing === 'none') throw new NotYet('waiting for the ring to go');
      if (!to || !toBox || !before || showsCaret(to)) return;
      const hasRing = looksDifferent({ picture: before, box: toBox }, { picture, box: toBox }, fromBox, this.#scale);
      if (!hasRing) throw new NotYet('waiting for a ring');
    };
    await keepTrying(this.#call, attempt, PAINT_TIMEOUT);
    const picture = this.#picture;
    this.#current = to && toBox && picture && !showsCaret(to) ? { element: to, box: toBox, view, picture } : undefined;
    return fromBox && toBox ? [fromBox, toBox] : undefined;
  }

  #judge(focused: ElementPicture, after: ElementPicture | undefined, next: Rect | undefined): Ring {
    if (after?.box.width !== focused.box.width || after.box.height !== focused.box.height) return 'unknown';
    return looksDifferent(focused, after, next, this.#scale) ? 'shown' : 'none';
  }

  /** A ring that has been seen once is there. */
  #note(element: Element, ring: Ring): void {
    if (this.seen.get(element) !== 'shown') this.seen.set(element, ring);
  }

  async #capture(): Promise<Picture> {
    const windows = this.#window.window ? [this.#window.window] : [];
    this.#picture = await captureWindows(this.#call.desktop.driver, windows, this.#call.signal);
    return this.#picture;
  }
}

/** WCAG takes a caret for a sign of focus. It blinks, so no one picture need show it. */
export function showsCaret(element: Element): boolean {
  return isField(element.role) && hasState(element, 'editable');
}
