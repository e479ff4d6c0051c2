import { type Bitmap, type DisplayInfo, intersect, type Rect, sameRect } from '@paneproof/model';
import type { XConnection } from './connection.js';

const AUTOMATIC = 0;
const Z_PIXMAP = 2;
const ALL_PLANES = 0xffffffff;
const OPAQUE = 0xff << 24;

/** Has the server keep each window's own pixels, so that a covered one can be captured. It must precede the painting. */
export function keepWindowContents(x: XConnection): void {
  x.extensions.composite?.RedirectSubwindows(x.root, AUTOMATIC);
}

/** An app may paint on the background itself, as wxWidgets' screen DC does, and that outlasts the app. */
export function clearBackground(x: XConnection): void {
  x.client.ClearArea(x.root, 0, 0, 0, 0, 0);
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
  const { width, height } = area;
  const part = intersect(area, source);
  if (!part) return { width, height, data: new Uint8Array(width * height * 4) };

  const drawable = window === x.root ? window : x.client.AllocID();
  if (drawable !== window) composite?.NameWindowPixmap(window, drawable);
  const [left, top] = [part.x - source.x, part.y - source.y];
  const reading = x.request('GetImage', [Z_PIXMAP, drawable, left, top, part.width, part.height, ALL_PLANES], signal);
  if (drawable !== window) {
    x.client.FreePixmap(drawable);
    x.client.ReleaseID(drawable);
  }
  const rgba = toRgba((await reading).data);
  if (sameRect(part, area)) return { width, height, data: rgba };
  const data = new Uint8Array(width * height * 4);
  for (let row = 0; row < part.height; row++) {
    const start = (part.y - area.y + row) * width + part.x - area.x;
    data.set(rgba.subarray(row * part.width * 4, (row + 1) * part.width * 4), start * 4);
  }
  return { width, height, data };
}

/** Swaps blue and red in place, since a trace does this to a million pixels at each step. */
function toRgba(bgrx: Uint8Array): Uint8Array {
  const { buffer, byteOffset, length } = bgrx.byteOffset % 4 === 0 ? bgrx : new Uint8Array(bgrx);
  const pixels = new Int32Array(buffer, byteOffset, length / 4);
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at] as number;
    pixels[at] = ((pixel >> 16) & 0xff) | (pixel & 0xff00) | (pixel << 16) | OPAQUE;
  }
  return new Uint8Array(buffer, byteOffset, length);
}

async function areaOf(x: XConnection, window: number, signal: AbortSignal): Promise<Rect> {
  const { xPos, yPos, width, height } = await x.request('GetGeometry', [window], signal);
  return { x: xPos, y: yPos, width, height };
}
