import { hasState, intersect, type LiveElement, type NativeWindow, type Rect, visiblePart } from '@paneproof/model';
import type { Call } from '../calls/call.js';

export const BOUNDS = { facets: ['bounds'] } as const;
/** Two frames at 60 Hz: whatever is being animated or repainted has moved on within this time. */
export const TWO_FRAMES = 34;

/** Whether at least half of it shows in each direction, or half of what the viewport has room for. */
export function isInView(element: LiveElement): boolean {
  const { bounds, viewport = bounds } = element;
  if (hasState(element, 'offscreen')) return false;
  if (!bounds || !viewport || bounds.width === 0 || bounds.height === 0) return true;
  const part = visiblePart(element);
  const enough = (side: 'width' | 'height'): boolean =>
    (part?.[side] ?? 0) * 2 >= Math.min(bounds[side], viewport[side]);
  return enough('width') && enough('height');
}

/** The part of the element that lies in its window and on a monitor; of several, the largest. */
export async function partOnScreen(call: Call, element: LiveElement, window: NativeWindow): Promise<Rect | undefined> {
  const part = visiblePart(element);
  const inWindow = part && intersect(part, window.bounds);
  if (!inWindow) return undefined;
  const displays = await call.desktop.driver.displays(call.signal);
  const parts = displays.flatMap(({ bounds }) => intersect(inWindow, bounds) ?? []);
  return parts.sort((a, b) => b.width * b.height - a.width * a.height)[0];
}

/**
 * The part of `area` in which the element takes a click. A layout may stretch a check box, radio button or expander far
 * beyond its mark and text, and the empty part ignores clicks.
 */
export function liveArea(element: LiveElement, area: Rect): Rect {
  const { role } = element;
  // The middle of a narrow spin button may be one of its buttons.
  if (role === 'spinbutton' && area.width > area.height)
    return { ...area, width: Math.min(area.width / 2, area.height) };
  const expands = role === 'button' && (hasState(element, 'expanded') || hasState(element, 'collapsed'));
  return role === 'checkbox' || role === 'radio' || expands
    ? { ...area, width: Math.min(area.width, 2 * area.height) }
    : area;
}
