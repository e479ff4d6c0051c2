import type { Picture } from '@paneproof/engine';
import { contains, grow, intersect, type Rect } from '@paneproof/model';
import { colourAt, distance } from './colour.js';

/** In logical pixels. A ring may lie this far outside an element's bounds, which in GTK 4 leave out its padding. */
const MARGIN = 8;
/** A smaller change of colour cannot be seen. */
const NOTICEABLE = 8;
const FEWEST_PIXELS = 8;

/** A window's pixels, and where an element was in them. */
export interface ElementPicture {
  picture: Picture;
  box: Rect;
  /** What the panes around it leave visible. */
  view?: Rect;
}

/**
 * Whether an element looks different in two pictures. It may have been scrolled in between. `other` is where the focus
 * is in the second picture: a ring there is not this element's.
 */
export function looksDifferent(
  first: ElementPicture,
  second: ElementPicture,
  other: Rect | undefined,
  scale: number,
): boolean {
  const [dx, dy] = [second.box.x - first.box.x, second.box.y - first.box.y];
  // What lies beyond its pane has not been scrolled with it.
  const [firstView, secondView] = [first, second].map(({ picture, view }) =>
    view && (dx !== 0 || dy !== 0) ? intersect(view, picture) : picture,
  );
  const area = firstView && intersect(grow(first.box, MARGIN * scale), firstView);
  if (!area || !secondView) return false;
  const foreign = other && grow(other, MARGIN * scale);
  let changed = 0;
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) {
      const moved = { x: x + dx, y: y + dy };
      if (!contains(secondView, moved)) continue;
      if (foreign && contains(foreign, moved) && !contains(second.box, moved)) continue;
      const change = distance(colourAt(first.picture, x, y), colourAt(second.picture, moved.x, moved.y));
      if (change > NOTICEABLE && ++changed >= FEWEST_PIXELS) return true;
    }
  }
  return false;
}
