import { center, contains, type Point } from '@paneproof/model';
import { NO_SCROLL } from '../bindings/ids.js';
import { boundsOf, type UiaNode } from '../tree/node.js';
import type { Reading } from './reading.js';

const PERCENT = 100;

const clamped = (fraction: number): number => Math.min(1, Math.max(0, fraction));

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
  if (!box) return placeByIndex(now, lineage);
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

/** A grid's row or cell that is out of view may have no rectangle. Columns differ in width, so this may take several tries. */
function placeByIndex({ properties }: UiaNode, lineage: readonly UiaNode[]): Point | undefined {
  const { GridRowCount: rows, GridColumnCount: columns } = properties;
  const row = lineage.map((node) => node.index ?? node.properties.GridItemRow).find((index) => index !== undefined);
  if (row === undefined || !rows || !columns) return undefined;
  const [cell, parent] = lineage;
  const column = cell?.properties.GridItemColumn;
  const inView = (parent?.children ?? []).filter(boundsOf).flatMap((each) => each.properties.GridItemColumn ?? []);
  const middle = inView[Math.floor(inView.length / 2)];
  if (column === undefined || middle === undefined) {
    const shown = (properties.ScrollVerticalViewSize ?? PERCENT) / PERCENT;
    return shown < 1 ? { x: NO_SCROLL, y: clamped(((row + 1 / 2) / rows - shown / 2) / (1 - shown)) } : undefined;
  }
  const { ScrollHorizontalScrollPercent: position = 0, ScrollHorizontalViewSize: size = PERCENT } = properties;
  const distance = (column - middle) / columns / (1 - size / PERCENT);
  return size < PERCENT ? { x: clamped(position / PERCENT + distance), y: NO_SCROLL } : undefined;
}
