import { type Bitmap, intersect, type Point, type Rect } from '@paneproof/model';
import { BYTES_PER_PIXEL } from './pixels.js';

/** A picture of `area`, with each layer drawn at its place on the screen, the last on top. The rest is transparent. */
export function compose(area: Rect, layers: readonly (Bitmap & Point)[]): Bitmap {
  const data = new Uint8Array(area.width * area.height * BYTES_PER_PIXEL);
  for (const layer of layers) {
    const part = intersect(area, layer);
    if (!part) continue;
    for (let y = part.y; y < part.y + part.height; y++) {
      const from = ((y - layer.y) * layer.width + part.x - layer.x) * BYTES_PER_PIXEL;
      const to = ((y - area.y) * area.width + part.x - area.x) * BYTES_PER_PIXEL;
      data.set(layer.data.subarray(from, from + part.width * BYTES_PER_PIXEL), to);
    }
  }
  return { width: area.width, height: area.height, data };
}
