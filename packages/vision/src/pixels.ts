import { type Bitmap, intersect, type Rect } from '@paneproof/model';

export const BYTES_PER_PIXEL = 4;
export const OPAQUE = 0xff;

export type Colour = readonly [red: number, green: number, blue: number];

/** The largest difference in red, green or blue between two pixels, given by their numbers. */
export function colourDistance({ data }: Bitmap, first: number, second: number): number {
  const a = first * BYTES_PER_PIXEL;
  const b = second * BYTES_PER_PIXEL;
  return Math.max(
    Math.abs((data[a] ?? 0) - (data[b] ?? 0)),
    Math.abs((data[a + 1] ?? 0) - (data[b + 1] ?? 0)),
    Math.abs((data[a + 2] ?? 0) - (data[b + 2] ?? 0)),
  );
}

/** Paints over the part of `area` that lies in the picture. Both are placed on the screen. */
export function fillRect(picture: Bitmap & Rect, area: Rect, colour: Colour): void {
  const part = intersect(picture, area);
  if (!part) return;
  const pixel = Buffer.from([...colour, OPAQUE]);
  const bytes = bytesOf(picture);
  for (let y = part.y; y < part.y + part.height; y++) {
    const start = ((y - picture.y) * picture.width + part.x - picture.x) * BYTES_PER_PIXEL;
    bytes.fill(pixel, start, start + part.width * BYTES_PER_PIXEL);
  }
}

/** The same memory, as a `Buffer`. */
export function bytesOf({ data }: Bitmap): Buffer {
  return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
}

export function sameSize(a: Bitmap, b: Bitmap): boolean {
  return a.width === b.width && a.height === b.height;
}

export function samePixels(a: Bitmap, b: Bitmap): boolean {
  return sameSize(a, b) && bytesOf(a).equals(b.data);
}
