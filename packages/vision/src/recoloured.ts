/** Finds the areas of a picture that have changed colour as a whole, which smoothed edges never do. */
import type { Bitmap } from '@paneproof/model';

/** The side of the smallest square that counts as an area. */
const SIDE = 4;
/** The smallest step in red, green or blue, out of 255, that counts as visible. */
const VISIBLE_STEP = 8;
const BYTES_A_PIXEL = 4;

/** A byte for each pixel, set where it lies in a square all of whose pixels have changed visibly. The sizes are equal. */
export function recolouredPixels(before: Bitmap, after: Bitmap): Uint8Array {
  const { width, height } = before;
  const marks = new Uint8Array(width * height);
  const step = (byte: number): number => Math.abs((before.data[byte] ?? 0) - (after.data[byte] ?? 0));
  /** For each column, how many rows in a row have had a run of changed pixels that ends there. */
  const depths = new Uint32Array(width);
  for (let y = 0; y < height; y++) {
    for (let x = 0, run = 0; x < width; x++) {
      const at = y * width + x;
      const byte = at * BYTES_A_PIXEL;
      run = Math.max(step(byte), step(byte + 1), step(byte + 2)) >= VISIBLE_STEP ? run + 1 : 0;
      const depth = run >= SIDE ? (depths[x] ?? 0) + 1 : 0;
      depths[x] = depth;
      if (depth >= SIDE)
        for (let up = 0; up < SIDE; up++) marks.fill(1, at - up * width - SIDE + 1, at - up * width + 1);
    }
  }
  return marks;
}
