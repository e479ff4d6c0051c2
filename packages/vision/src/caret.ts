import type { Bitmap, Rect } from '@paneproof/model';
import { changedArea } from './patch.js';
import { colourDistance, sameSize } from './pixels.js';

/** A caret is at least this many times as high as it is wide. */
const SLENDERNESS = 5;
/** At the largest scale, with smoothed edges. */
const WIDEST_CARET = 10;

/** If two frames differ by no more than a text caret, the one that does not show it. */
export function withoutCaret<T extends Bitmap>(a: T, b: T): T | undefined {
  const bar = sameSize(a, b) ? changedArea(a, b) : undefined;
  if (!bar || bar.width > WIDEST_CARET || bar.height < SLENDERNESS * bar.width) return undefined;
  return prominence(a, bar) < prominence(b, bar) ? a : b;
}

/** How much the bar stands out from what lies on either side of it. */
function prominence(picture: Bitmap, bar: Rect): number {
  const sides = [bar.x - 1, bar.x + bar.width].filter((x) => x >= 0 && x < picture.width);
  let sum = 0;
  for (let y = bar.y; y < bar.y + bar.height; y++) {
    const row = y * picture.width;
    for (let x = bar.x; x < bar.x + bar.width; x++)
      for (const side of sides) sum += colourDistance(picture, row + x, row + side);
  }
  return sum;
}
