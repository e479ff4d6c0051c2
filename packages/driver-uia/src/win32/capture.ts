import { type Bitmap, PaneproofError, type Rect, type Size } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { STRUCTS } from '../bindings/structs.js';
import { gdi32, outValue, readMemory, user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { desktopObstacle } from './access.js';
import { succeeded } from './handle.js';
import { rectOf } from './hwnd.js';
import { answers } from './ping.js';

const PIXEL_BYTES = 4;
const PIXEL_BITS = 32;
const OPAQUE = 0xff;

/** A bitmap that GDI can draw on, black at first. */
class Canvas implements Disposable {
  readonly context = gdi32.CreateCompatibleDC(0);
  readonly #bitmap: number;
  readonly #pixels: number;

  constructor(readonly size: Size) {
    // A negative height puts the top row first.
    const header = new Struct('BITMAPINFOHEADER', {
      biSize: STRUCTS.BITMAPINFOHEADER.size,
      biWidth: size.width,
      biHeight: -size.height,
      biPlanes: 1,
      biBitCount: PIXEL_BITS,
    });
    let bitmap = 0;
    this.#pixels = outValue((target) => {
      bitmap = gdi32.CreateDIBSection(0, header.bytes, C.DIB_RGB_COLORS, target, 0, 0);
    });
    if (!bitmap) gdi32.DeleteDC(this.context);
    this.#bitmap = succeeded('CreateDIBSection', bitmap);
    gdi32.SelectObject(this.context, bitmap);
  }

  copyFrom(source: number, x: number, y: number, flags = C.SRCCOPY): boolean {
    return gdi32.BitBlt(this.context, 0, 0, this.size.width, this.size.height, source, x, y, flags) !== 0;
  }

  /** Blue, green, red and a byte that means nothing. */
  read(): Buffer {
    gdi32.GdiFlush();
    return readMemory(this.#pixels, this.size.width * this.size.height * PIXEL_BYTES);
  }

  [Symbol.dispose](): void {
    gdi32.DeleteDC(this.context);
    gdi32.DeleteObject(this.#bitmap);
  }
}

/** That area as the window draws it, or without a window as the screen shows it. This can wait on the app. */
export function capture(area: Rect, hwnd: number | undefined): Bitmap {
  using canvas = new Canvas(area);
  if (hwnd === undefined || !copyFromWindow(canvas, area, hwnd)) copyFromScreen(canvas, area);
  const data = canvas.read();
  for (let at = 0; at < data.length; at += PIXEL_BYTES) {
    const blue = data[at] ?? 0;
    data[at] = data[at + 2] ?? 0;
    data[at + 2] = blue;
    data[at + 3] = OPAQUE;
  }
  return { width: area.width, height: area.height, data };
}

function copyFromWindow(target: Canvas, area: Rect, hwnd: number): boolean {
  if (!user32.IsWindow(hwnd)) throw new PaneproofError('STALE_REF', 'the window has closed');
  // The window itself does the drawing, so a frozen one would never return.
  if (!answers(hwnd)) return false;
  const outer = rectOf(hwnd);
  using whole = new Canvas(outer);
  if (!user32.PrintWindow(hwnd, whole.context, C.PW_RENDERFULLCONTENT)) return false;
  // For a window that it cannot draw, PrintWindow reports success and leaves one flat colour.
  const pixels = whole.read();
  if (pixels.subarray(PIXEL_BYTES).equals(pixels.subarray(0, -PIXEL_BYTES))) return false;
  return target.copyFrom(whole.context, area.x - outer.x, area.y - outer.y);
}

function copyFromScreen(target: Canvas, area: Rect): void {
  const screen = user32.GetDC(0);
  // CAPTUREBLT takes in layered windows, which menus and tooltips are.
  const copied = target.copyFrom(screen, area.x, area.y, C.SRCCOPY | C.CAPTUREBLT);
  user32.ReleaseDC(0, screen);
  if (!copied)
    throw desktopObstacle() ?? new PaneproofError('DESKTOP_UNAVAILABLE', 'Windows refused to copy the screen.');
}
