import {
  center,
  contains,
  describeElement,
  intersect,
  isPainted,
  type LiveElement,
  type Point,
  type Rect,
  type Role,
  sameRect,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { NotYet, pause } from '../calls/retry.js';
import { type Resolved, refresh, windowOf } from '../lookup.js';
import { assertEnabled, assertNoOpenMenu, wouldTakeInput } from './actionability.js';
import { bringToFront, describeWindow } from './foreground.js';
import { reveal } from './scroll.js';
import { TWO_FRAMES, visiblePart } from './view.js';

export interface AimOptions {
  /** From the element's top left corner. */
  position?: Point;
  force?: boolean;
  /** Whether a press follows. */
  press?: boolean;
}

/** Toolkits take two presses within this time and distance for a double click. */
const DOUBLE_CLICK_TIME = 550;
const DOUBLE_CLICK_DISTANCE = 12;

/**
 * Puts the pointer on the element, once that is in view, still, and the thing at that point. Returns nothing for an
 * element that has no place on screen. The caller holds the pointer.
 */
export async function aim(call: Call, found: Resolved, options: AimOptions = {}): Promise<Point | undefined> {
  const { driver } = call.desktop;
  if (options.press && !options.force) assertNoOpenMenu(found);
  await bringToFront(call, found);
  const element = await reveal(call, found);
  const seenAt = performance.now();
  const window = windowOf(found);
  const name = describeElement(element);
  if (!element.bounds || !window) return undefined;

  const area = await onScreen(call, visiblePart(element), window.bounds);
  if (!area) throw new NotYet(`${name} has no size, or lies outside its window or the screen`);
  const point = options.position
    ? offset(element.bounds, options.position)
    : await restingPoint(call, liveArea(element.role, area), options);
  if (!options.force && !contains(area, point))
    throw new NotYet(`the position lies outside the visible part of ${name}`);
  call.checkTime();
  await driver.input.movePointer(point, call.signal);
  call.aimAt(element, point);
  if (options.force) return point;

  const check = (): Promise<void> => assertReaches(call, found, element, point, options);
  // Most first tries succeed, so a trace takes its picture while we wait to see that the element is still.
  const isSeenEarly = options.press && call.log.lines().length === 0 && (await call.aboutToAct());
  await pause(call, TWO_FRAMES - (performance.now() - seenAt));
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
  const name = describeElement(element);
  // The app answers only after it has had its turn to move things.
  await found.app.driver.sync(call.signal);
  const [above, cover] = await Promise.all([
    call.desktop.driver.windowAt(point, call.signal),
    isPainted(element) ? undefined : found.app.driver.coveredBy(element, point, call.signal),
  ]);
  const now = await refresh(call, found, { facets: ['bounds'] });
  if (now.states.includes('hidden')) throw new NotYet(`${name} is hidden`);
  if (!sameRect(now.bounds, element.bounds)) throw new NotYet(`${name} is still moving`);
  if (options.press) assertEnabled(now);
  if (above?.id !== windowOf(found)?.id) {
    if (above?.kind !== 'popup') await bringToFront(call, found, { raise: true });
    throw new NotYet(`${name} is covered by ${above ? describeWindow(above) : 'something outside the app'}`);
  }
  if (cover?.modal) {
    // The button that opened it also closes it.
    if (options.press && !element.window && !now.states.includes('pressed')) throw wouldTakeInput('an open popover');
  } else if (cover) throw new NotYet(`${name} is covered by ${describeElement(cover)}`);
}

async function onScreen(call: Call, part: Rect | undefined, window: Rect): Promise<Rect | undefined> {
  const inWindow = part && intersect(part, window);
  if (!inWindow) return undefined;
  const displays = await call.desktop.driver.displays(call.signal);
  const parts = displays.flatMap(({ bounds }) => intersect(inWindow, bounds) ?? []);
  return parts.sort((a, b) => b.width * b.height - a.width * a.height)[0];
}

/** A layout may stretch a check box or radio button far beyond its mark and text, where Qt takes no click. */
function liveArea(role: Role, area: Rect): Rect {
  return role === 'checkbox' || role === 'radio' ? { ...area, width: Math.min(area.width, 2 * area.height) } : area;
}

function offset(bounds: Rect, { x, y }: Point): Point {
  return { x: Math.round(bounds.x + x), y: Math.round(bounds.y + y) };
}

/** The middle; or, so that two clicks stay two clicks, a point beside the last press, or the middle a moment later. */
async function restingPoint(call: Call, area: Rect, { press }: AimOptions): Promise<Point> {
  const middle = center(area);
  const last = call.desktop.hands.lastPress;
  if (!press || !last || Math.hypot(last.x - middle.x, last.y - middle.y) >= DOUBLE_CLICK_DISTANCE) return middle;
  const wait = last.time + DOUBLE_CLICK_TIME - performance.now();
  if (wait <= 0) return middle;
  const aside = { x: last.x + DOUBLE_CLICK_DISTANCE, y: middle.y };
  if (contains(area, { x: aside.x + DOUBLE_CLICK_DISTANCE / 2, y: aside.y })) return aside;
  await pause(call, wait);
  return middle;
}
