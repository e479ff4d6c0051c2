import type { Bitmap, Rect } from '@paneproof/model';
import { BYTES_PER_PIXEL, bytesOf, OPAQUE } from './pixels.js';

const ALPHA = 3;

/** The smallest area that holds every pixel in which two pictures of one size differ; nothing if none does. */
export function changedArea(before: Bitmap, after: Bitmap): Rect | undefined {
  const { width, height } = after;
  const [oldBytes, newBytes] = [bytesOf(before), bytesOf(after)];
  const [oldPixels, newPixels] = [pixelsOf(before), pixelsOf(after)];
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let y = 0; y < height; y++) {
    const row = y * width;
    const [start, end] = [row * BYTES_PER_PIXEL, (row + width) * BYTES_PER_PIXEL];
    if (oldBytes.compare(newBytes, start, end, start, end) === 0) continue;
    let [first, last] = [0, width - 1];
    while (oldPixels[row + first] === newPixels[row + first]) first++;
    while (oldPixels[row + last] === newPixels[row + last]) last--;
    [left, right, top, bottom] = [Math.min(left, first), Math.max(right, last + 1), Math.min(top, y), y + 1];
  }
  return bottom > 0 ? { x: left, y: top, width: right - left, height: bottom - top } : undefined;
}

/**
 * What to draw over that area of `before` to get `after`: the pixels that differ, and the rest transparent. Nothing if
 * one of them is not opaque, since drawing cannot take a pixel away.
 */
export function patchOf(before: Bitmap, after: Bitmap, area: Rect): Bitmap | undefined {
  const [oldPixels, newPixels] = [pixelsOf(before), pixelsOf(after)];
  const patch = new Uint32Array(area.width * area.height);
  for (let y = 0, to = 0; y < area.height; y++) {
    for (let x = 0, from = (area.y + y) * after.width + area.x; x < area.width; x++, from++, to++) {
      if (oldPixels[from] === newPixels[from]) continue;
      if (after.data[from * BYTES_PER_PIXEL + ALPHA] !== OPAQUE) return undefined;
      patch[to] = newPixels[from] ?? 0;
    }
  }
  return { width: area.width, height: area.height, data: new Uint8Array(patch.buffer) };
}

function pixelsOf({ data }: Bitmap): Uint32Array {
  const aligned = data.byteOffset % BYTES_PER_PIXEL === 0 ? data : Uint8Array.from(data);
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength / BYTES_PER_PIXEL);
}
