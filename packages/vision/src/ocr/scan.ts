import type { Bitmap, Rect, Size } from '@paneproof/model';
import { BYTES_PER_PIXEL } from '../pixels.js';

const WHITE = 0xff;
const CHANNELS = 3;
/** White around the text, in pixels of the scan. */
export const MARGIN = 12;

/** How much ink each pixel of a line holds, from 0 to 255, whatever its colours were. */
export interface Ink extends Size {
  data: Uint8Array;
}

export function inkOf(picture: Bitmap, line: Rect): Ink {
  const { width, height } = line;
  const offset = (x: number, y: number): number => ((line.y + y) * picture.width + line.x + x) * BYTES_PER_PIXEL;
  const paper = paperOf(picture, line);
  const distances = new Uint16Array(width * height);
  let strongest = 1;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      let distance = 0;
      for (let channel = 0; channel < CHANNELS; channel++)
        distance += Math.abs((picture.data[offset(x, y) + channel] ?? 0) - (paper[channel] ?? 0));
      distances[at] = distance;
      strongest = Math.max(strongest, distance);
    }
  }
  return { width, height, data: Uint8Array.from(distances, (distance) => (distance * WHITE) / strongest) };
}

/** The median colour along the top and bottom of the line, where there is no ink. */
function paperOf(picture: Bitmap, line: Rect): number[] {
  const rows = [Math.max(0, line.y - 1), line.y + line.height - 1];
  const offsets = rows.flatMap((y) =>
    Array.from({ length: line.width }, (_, x) => (y * picture.width + line.x + x) * BYTES_PER_PIXEL),
  );
  return Array.from({ length: CHANNELS }, (_, channel) => {
    const values = Uint8Array.from(offsets, (offset) => picture.data[offset + channel] ?? 0).sort();
    return values[Math.floor(values.length / 2)] ?? 0;
  });
}

/** The line as Tesseract was trained to see it: enlarged, black on white, with a margin. It is a PGM file. */
export function scanOf(ink: Ink, scale: number): Buffer {
  const width = Math.ceil(ink.width * scale) + 2 * MARGIN;
  const height = Math.ceil(ink.height * scale) + 2 * MARGIN;
  const grey = new Uint8ClampedArray(width * height);
  const columns = Array.from({ length: width }, (_, x) => tapsAt(x, scale, ink.width));
  for (let y = 0, at = 0; y < height; y++) {
    const rows = tapsAt(y, scale, ink.height);
    for (const taps of columns) {
      let sum = 0;
      for (const row of rows)
        for (const tap of taps) sum += (ink.data[row.at * ink.width + tap.at] ?? 0) * row.weight * tap.weight;
      grey[at++] = WHITE - sum;
    }
  }
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n${WHITE}\n`), new Uint8Array(grey.buffer)]);
}

/** The source pixels that make up one of the scan, by Lanczos resampling, which keeps close stems apart. */
function tapsAt(position: number, scale: number, size: number): { at: number; weight: number }[] {
  const middle = (position - MARGIN + 0.5) / scale - 0.5;
  const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));
  return [-1, 0, 1, 2]
    .map((step) => Math.floor(middle) + step)
    .filter((at) => at >= 0 && at < size)
    .map((at) => ({ at, weight: sinc(at - middle) * sinc((at - middle) / 2) }));
}
