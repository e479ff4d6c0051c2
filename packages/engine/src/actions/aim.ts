import { center, contains, describeElement, type LiveElement, type Point, type Rect, sameRect } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { NotYet, pause } from '../calls/retry.js';
import { type Resolved, refresh, windowOf } from '../lookup.js';
import { waitOut } from './actionability.js';
import { coveredChildWindow, raiseChildWindow } from './child-windows.js';
import { bringToFront } from './foreground.js';
import { coverProblem, disabledProblem, hiddenProblem, layersAt, menuProblem, windowProblem } from './problems.js';
import { reveal } from './scroll.js';
import { closeSuggestions, untilSuggestions } from './suggestions.js';
import { liveArea, partOnScreen, TWO_FRAMES } from './view.js';

export interface AimOptions {
  /** From the element's top left corner. */
  position?: Point;
  force?: boolean;
  /** Aims at the check box of an item that has one beside its text. */
  onCheckBox?: boolean;
  /** Whether a press follows. */
  press?: boolean;
  /** Called with the element if it lies under what may be its label, or may be a cover. */
  onDoubt?: (element: LiveElement) => void;
}

/** Apps go by the times that the window system gives to presses, which trail ours by a little. */
const DOUBLE_CLICK_MARGIN = 50;
/** Two presses that are this far apart are no double click. */
const DOUBLE_CLICK_DISTANCE = 12;

/**
 * Puts the pointer on the element, once that is in view, still, and the thing at that point. Returns nothing for an
 * element that has no place on screen. The caller holds the pointer.
 */
export async function aim(call: Call, found: Resolved, options: AimOptions = {}): Promise<Point | undefined> {
  const { driver } = call.desktop;
  if (options.press && !options.force) waitOut(menuProblem(found));
  await bringToFront(call, found);
  const element = await reveal(call, found);
  const seenAt = performance.now();
  const window = windowOf(found);
  const name = describeElement(element);
  if (!element.bounds || !window) return undefined;

  const box = options.onCheckBox && !options.position ? element.checkBox : undefined;
  const area = await partOnScreen(call, box ? { ...element, bounds: box } : element, window);
  if (!area) throw new NotYet(`${name} has no size, or lies outside its window or the screen`);
  const point = options.position
    ? offset(element.bounds, options.position)
    : await restingPoint(call, element, liveArea(element, area), options);
  if (!options.force && !contains(area, point))
    throw new NotYet(`the position lies outside the visible part of ${name}`);
  call.checkTime();
  await driver.input.movePointer(point, call.signal);
  call.aimAt(element, point);
  if (options.force) return point;

  const check = (): Promise<void> => assertReaches(call, found, element, point, options);
  // Most first tries succeed, so a trace takes its picture while we wait to see that the element is still.
  const isSeenEarly = options.press && call.log.lines().length === 0 && (await call.aboutToAct());
  await pause(call, Math.max(TWO_FRAMES - (performance.now() - seenAt), options.press ? untilSuggestions(found) : 0));
  await check().catch((reason: unknown) => {
    if (isSeenEarly) call.notAboutToAct();
    throw reason;
  });
  // What was true before the picture need not be true after it.
  if (options.press && (await call.aboutToAct())) await check();
  return point;
}

/** Throws unless the element is where it was, and a press at the point would reach it. */
async function assertReaches(
  call: Call,
  found: Resolved,
  element: LiveElement,
  point: Point,
  options: AimOptions,
): Promise<void> {
  // The app answers only after it has had its turn to move things.
  await found.app.driver.sync(call.signal);
  if (options.press) await closeSuggestions(call, found);
  const { above, cover } = await layersAt(call, found, element, point);
  const now = await refresh(call, found, { facets: ['bounds'] });
  waitOut(hiddenProblem(now));
  if (!sameRect(now.bounds, element.bounds)) throw new NotYet(`${describeElement(element)} is still moving`);
  if (options.press) waitOut(disabledProblem(now));
  const otherWindow = windowProblem(found, above);
  if (otherWindow && !otherWindow.blocking) await bringToFront(call, found, { raise: true });
  const buried = coveredChildWindow(found, cover);
  if (buried) await raiseChildWindow(call, found, buried);
  waitOut(otherWindow ?? coverProblem(now, cover, { press: options.press ?? false }));
  if (cover?.mayBeLabel) options.onDoubt?.(now);
}

function offset(bounds: Rect, { x, y }: Point): Point {
  return { x: Math.round(bounds.x + x), y: Math.round(bounds.y + y) };
}

/** Other elements have parts that the tree does not show, such as a header's resize grip or a split button's arrow. */
const isPlainButton = ({ role, actions }: LiveElement): boolean =>
  role === 'button' && !actions.includes('expand') && !actions.includes('collapse');

/** The middle; or, so that two clicks stay two clicks, a point beside the last press, or the middle a moment later. */
async function restingPoint(call: Call, element: LiveElement, area: Rect, { press }: AimOptions): Promise<Point> {
  const middle = center(area);
  const last = call.desktop.inputLock.lastPress;
  if (!press || !last || Math.hypot(last.x - middle.x, last.y - middle.y) >= DOUBLE_CLICK_DISTANCE) return middle;
  const time = await call.desktop.driver.input.doubleClickTime(call.signal);
  const wait = last.time + time + DOUBLE_CLICK_MARGIN - performance.now();
  if (wait <= 0) return middle;
  const aside = { x: last.x + DOUBLE_CLICK_DISTANCE, y: middle.y };
  if (isPlainButton(element) && contains(area, { x: aside.x + DOUBLE_CLICK_DISTANCE / 2, y: aside.y })) return aside;
  await pause(call, wait);
  return middle;
}
