import type { Bitmap } from '@paneproof/model';
import pixelmatch from 'pixelmatch';
import { compose } from './compose.js';
import { samePixels, sameSize } from './pixels.js';
import { recolouredPixels } from './recoloured.js';

export interface Tolerance {
  threshold?: number;
  maxDiffPixels?: number;
  maxDiffPixelRatio?: number;
}

/** Playwright's. It forgives how edges are smoothed, but by itself also takes pale green for pale red. */
const THRESHOLD = 0.2;
const BLACK = [0, 0, 0, 255];
const WHITE = [255, 255, 255, 255];

/** How two pictures differ, in a sentence; nothing if they are the same within the tolerance. */
export function describeDifference(expected: Bitmap, actual: Bitmap, tolerance: Tolerance): string | undefined {
  if (!sameSize(expected, actual))
    return `the size changed from ${expected.width} × ${expected.height} to ${actual.width} × ${actual.height} pixels`;
  if (samePixels(expected, actual)) return undefined;
  const { maxDiffPixels, maxDiffPixelRatio } = tolerance;
  const all = actual.width * actual.height;
  const limits = [maxDiffPixels ?? [], maxDiffPixelRatio === undefined ? [] : maxDiffPixelRatio * all].flat();
  const allowed = limits.length > 0 ? Math.floor(Math.min(...limits)) : 0;
  const count = match(expected, actual, tolerance).count;
  if (count <= allowed) return undefined;
  const ratio = Number((count / all).toPrecision(2));
  return `${count} of ${all} pixels differ (a ratio of ${ratio})${allowed > 0 ? `, and ${allowed} may` : ''}`;
}

/** The expected picture, faded, with the pixels that differ in red. It is large enough for both. */
export function drawDifference(expected: Bitmap, actual: Bitmap, tolerance: Tolerance): Bitmap {
  return match(expected, actual, tolerance, true).diff;
}

function match(a: Bitmap, b: Bitmap, { threshold }: Tolerance, draw = false) {
  const area = { x: 0, y: 0, width: Math.max(a.width, b.width), height: Math.max(a.height, b.height) };
  // Composing makes copies, and gives pixelmatch the aligned memory that it needs.
  const [before, after] = [compose(area, [{ ...a, x: 0, y: 0 }]), compose(area, [{ ...b, x: 0, y: 0 }])];
  if (threshold === undefined) {
    recolouredPixels(before, after).forEach((isMarked, at) => {
      if (!isMarked) return;
      before.data.set(BLACK, at * BLACK.length);
      after.data.set(WHITE, at * WHITE.length);
    });
  }
  const diff = compose(draw ? area : { ...area, height: 0 }, []);
  // Small text is nearly all smoothed edges: with those ignored, as is the default, a comma passes for a full stop.
  const options = { threshold: threshold ?? THRESHOLD, includeAA: true };
  return {
    diff,
    count: pixelmatch(before.data, after.data, draw ? diff.data : null, area.width, area.height, options),
  };
}
