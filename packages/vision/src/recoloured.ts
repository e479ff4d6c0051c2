/** Finds the areas and lines of a picture that have changed colour as a whole, which the smoothed edges of text do not. */
import type { Bitmap, Size } from '@paneproof/model';
import { BYTES_PER_PIXEL } from './pixels.js';

/** The smallest area, and the shortest lines, such as the sides of a field's border. */
const SHAPES: Size[] = [
  { width: 4, height: 4 },
  { width: 16, height: 1 },
  { width: 1, height: 16 },
];
/** The smallest step in red, green or blue, out of 255, that counts as visible. */
const VISIBLE_STEP = 8;

/** A byte for each pixel, set where it lies in a shape all of whose pixels have changed visibly. The sizes are equal. */
export function recolouredPixels(before: Bitmap, after: Bitmap): Uint8Array {
  const { width, height } = before;
  const step = (byte: number): number => Math.abs((before.data[byte] ?? 0) - (after.data[byte] ?? 0));
  const isVisible = (byte: number): boolean => Math.max(step(byte), step(byte + 1), step(byte + 2)) >= VISIBLE_STEP;
  const marks = new Uint8Array(width * height);
  for (const shape of SHAPES) {
    /** For each column, how many rows in a row have had a run of changed pixels that ends there. */
    const depths = new Uint32Array(width);
    for (let at = 0, run = 0; at < marks.length; at++) {
      const x = at % width;
      run = isVisible(at * BYTES_PER_PIXEL) ? Math.min(run, x) + 1 : 0;
      const depth = run >= shape.width ? (depths[x] ?? 0) + 1 : 0;
      depths[x] = depth;
      for (let up = 0; depth >= shape.height && up < shape.height; up++)
        marks.fill(1, at - up * width - shape.width + 1, at - up * width + 1);
    }
  }
  return marks;
}
