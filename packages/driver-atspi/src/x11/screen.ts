import { type Bitmap, type DisplayInfo, intersect, type Rect } from '@paneproof/model';
import type { XConnection } from './connection.js';
import type { Geometry } from './library.js';

const AUTOMATIC = 0;
const Z_PIXMAP = 2;
const ALL_PLANES = 0xffffffff;
const OPAQUE = 0xff000000;

/** Has the server keep each window's own pixels, so that a covered one can be captured. It must precede the painting. */
export function keepWindowContents(x: XConnection): void {
  x.extensions.composite?.RedirectSubwindows(x.root, AUTOMATIC);
}

export async function listDisplays(x: XConnection, scale: number, signal: AbortSignal): Promise<DisplayInfo[]> {
  const { xinerama } = x.extensions;
  const monitors = xinerama ? await x.ask<Rect[]>((_, reply) => xinerama.QueryScreens(reply), signal) : [];
  const areas = monitors.length > 0 ? monitors : [await areaOf(x, x.root, signal)];
  return areas.map(({ x, y, width, height }, index) => ({
    bounds: { x, y, width, height },
    scale,
    primary: index === 0,
  }));
}

/** An area of the screen, or of that child of the root alone. What lies outside the source is transparent. */
export async function capture(
  x: XConnection,
  area: Rect,
  frame: number | undefined,
  signal: AbortSignal,
): Promise<Bitmap> {
  const { composite } = x.extensions;
  const window = composite && frame !== undefined ? frame : x.root;
  const source = await areaOf(x, window, signal);
  const data = new Uint8Array(area.width * area.height * 4);
  const part = intersect(area, source);
  if (!part) return { width: area.width, height: area.height, data };

  const drawable = window === x.root ? window : x.client.AllocID();
  if (drawable !== window) composite?.NameWindowPixmap(window, drawable);
  const reading = x.ask<{ data: Buffer }>(
    (client, reply) =>
      client.GetImage(
        Z_PIXMAP,
        drawable,
        part.x - source.x,
        part.y - source.y,
        part.width,
        part.height,
        ALL_PLANES,
        reply,
      ),
    signal,
  );
  if (drawable !== window) {
    x.client.FreePixmap(drawable);
    x.client.ReleaseID(drawable);
  }
  const { data: bgrx } = await reading;
  const [from, to] = [new DataView(bgrx.buffer, bgrx.byteOffset, bgrx.length), new DataView(data.buffer)];
  for (let row = 0; row < part.height; row++) {
    const start = (part.y - area.y + row) * area.width + part.x - area.x;
    copyAsRgba(from, row * part.width, to, start, part.width);
  }
  return { width: area.width, height: area.height, data };
}

/** Positions and the count are in pixels. Blue, green, red, read from the high end and shifted, is red, green, blue. */
function copyAsRgba(bgrx: DataView, from: number, rgba: DataView, to: number, count: number): void {
  for (let at = 0; at < count; at++)
    rgba.setInt32((to + at) * 4, (bgrx.getInt32((from + at) * 4) >>> 8) | OPAQUE, true);
}

async function areaOf(x: XConnection, window: number, signal: AbortSignal): Promise<Rect> {
  const { xPos, yPos, width, height } = await x.ask<Geometry>(
    (client, reply) => client.GetGeometry(window, reply),
    signal,
  );
  return { x: xPos, y: yPos, width, height };
}
