import { hasState, intersect, type LiveElement, type Rect } from '@paneproof/model';

export const BOUNDS = { facets: ['bounds'] } as const;
/** Two frames at 60 Hz: whatever is being animated or repainted has moved on within this time. */
export const TWO_FRAMES = 34;
/** How long a toolkit may take to start scrolling. */
export const SCROLL_PATIENCE = 300;

/** The part of the element that scrolling leaves visible. */
export function visiblePart({ bounds, viewport, states }: LiveElement): Rect | undefined {
  if (!bounds || states.includes('offscreen')) return undefined;
  return intersect(bounds, viewport ?? bounds);
}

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
