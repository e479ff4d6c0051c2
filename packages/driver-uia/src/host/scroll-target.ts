import { center, contains, type Point } from '@paneproof/model';
import { NO_SCROLL } from '../bindings/ids.js';
import { boundsOf, type UiaNode } from '../tree/node.js';
import type { Reading } from './reading.js';

const PERCENT = 100;

/**
 * For an element without ScrollItem: the fractions to which its container must scroll to have it in the middle, negative
 * for an axis that is to stay. `lineage` is the element and its ancestors.
 */
export function placeShowing(reading: Reading, container: UiaNode, lineage: readonly UiaNode[]): Point | undefined {
  using element = container.classic ? undefined : reading.store.element(container.key);
  const now = element && reading.fetch(element, container.key, { whole: false });
  const view = now && boundsOf(now);
  if (!now || !view) return undefined;
  const { properties } = now;
  const box = lineage[0] && boundsOf(lineage[0]);
  const clamped = (fraction: number): number => Math.min(1, Math.max(0, fraction));
  if (!box) {
    // A row that is out of view may have no rectangle.
    const row = lineage.map((node) => node.index ?? node.properties.GridItemRow).find((index) => index !== undefined);
    const [total, shown] = [properties.GridRowCount, (properties.ScrollVerticalViewSize ?? PERCENT) / PERCENT];
    if (row === undefined || !total || shown >= 1) return undefined;
    return { x: NO_SCROLL, y: clamped(((row + 1 / 2) / total - shown / 2) / (1 - shown)) };
  }
  const fraction = (axis: 'x' | 'y', length: number, position = NO_SCROLL, viewSize = PERCENT): number => {
    const beyondView = length * (PERCENT / viewSize - 1);
    const isInView = contains(view, { ...center(view), [axis]: center(box)[axis] });
    if (position === NO_SCROLL || !(beyondView > 0) || (axis === 'x' && isInView)) return NO_SCROLL;
    return clamped(position / PERCENT + (center(box)[axis] - center(view)[axis]) / beyondView);
  };
  return {
    x: fraction('x', view.width, properties.ScrollHorizontalScrollPercent, properties.ScrollHorizontalViewSize),
    y: fraction('y', view.height, properties.ScrollVerticalScrollPercent, properties.ScrollVerticalViewSize),
  };
}
