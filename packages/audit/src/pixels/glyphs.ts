/** Finds the letters in a part of a picture, and tells them from its background, frame and specks. */
import type { Picture } from '@paneproof/engine';
import type { Rect } from '@paneproof/model';
import { channelsOf, colourAt, distance, fromChannels, type Rgb } from './colour.js';

/** A pixel that differs from its background by more than this is ink. */
const INK = 16;
/** The colours of a button's gradient lie within this of each other. */
const GRADIENT = 32;
/** In logical pixels. No legible letter is lower, and a dot or a rounded corner is. */
const LOWEST_GLYPH = 5;
/** Ink that is as high as this share of the area is a frame or a divider. */
const FRAME = 0.92;

/** A letter, or several that touch. */
export interface Glyph {
  box: Rect;
  /** The furthest that each channel gets from the background. Smoothing can only have made that less than the true colour. */
  colour: Rgb;
  background: Rgb;
}

export interface Lettering {
  glyphs: Glyph[];
  /** The share of the area that is plain background. */
  plain: number;
}

export function readLettering(picture: Picture, area: Rect, scale: number): Lettering {
  const { width, height } = area;
  const pixels = new Int32Array(width * height).map((_, at) =>
    colourAt(picture, area.x + (at % width), area.y + Math.floor(at / width)),
  );
  const backgrounds = backgroundsOf(pixels, width);
  const ink = pixels.map((colour, at) => Number(distance(colour, backgrounds[Math.floor(at / width)] ?? 0) > INK));
  const plain = 1 - ink.reduce((sum, each) => sum + each, 0) / ink.length;

  const glyphs: Glyph[] = [];
  for (let at = 0; at < ink.length; at++) {
    if (!ink[at]) continue;
    const connected = takeConnectedInk(ink, at, width);
    const box = boxAround(connected, width);
    if (box.height < LOWEST_GLYPH * scale || box.height > FRAME * height) continue;
    const background = backgrounds[box.y + Math.floor(box.height / 2)] ?? 0;
    const colours = connected.map((each) => pixels[each] ?? 0);
    glyphs.push({ box, background, colour: strongest(colours, background) });
  }
  return { glyphs, plain };
}

/** One for each row, since toolkits shade their buttons from top to bottom. */
function backgroundsOf(pixels: Int32Array, width: number): Rgb[] {
  const rows = Array.from({ length: pixels.length / width }, (_, y) =>
    commonest(pixels.subarray(y * width, (y + 1) * width)),
  );
  const typical = rows.toSorted((a, b) => a - b)[Math.floor(rows.length / 2)] ?? 0;
  return rows.map((colour) => (distance(colour, typical) <= GRADIENT ? colour : typical));
}

function commonest(colours: Iterable<Rgb>): Rgb {
  const counts = new Map<Rgb, number>();
  let best = { colour: 0, count: 0 };
  for (const colour of colours) {
    const count = (counts.get(colour) ?? 0) + 1;
    counts.set(colour, count);
    if (count > best.count) best = { colour, count };
  }
  return best.colour;
}

/** The ink that touches this pixel, which is taken out of `ink`. */
function takeConnectedInk(ink: Int32Array, start: number, width: number): number[] {
  const connected = [start];
  ink[start] = 0;
  // The list grows while it is gone through.
  for (const at of connected) {
    const x = at % width;
    for (let row = at - width; row <= at + width; row += width) {
      for (let next = row - Number(x > 0); next <= row + Number(x < width - 1); next++) {
        if (!ink[next]) continue;
        ink[next] = 0;
        connected.push(next);
      }
    }
  }
  return connected;
}

function boxAround(connected: number[], width: number): Rect {
  let [left, right, first, last] = [width, 0, Number.POSITIVE_INFINITY, 0];
  for (const at of connected) {
    [left, right] = [Math.min(left, at % width), Math.max(right, at % width)];
    [first, last] = [Math.min(first, at), Math.max(last, at)];
  }
  const top = Math.floor(first / width);
  return { x: left, y: top, width: right - left + 1, height: Math.floor(last / width) - top + 1 };
}

/** Channel by channel, since subpixel smoothing covers each in another pixel. A shadow lies the other way, and is left out. */
function strongest(colours: Rgb[], background: Rgb): Rgb {
  const distinct = [...new Set(colours)];
  const boldest = distinct.reduce((best, each) =>
    distance(each, background) > distance(best, background) ? each : best,
  );
  const [all, base] = [distinct.map(channelsOf), channelsOf(background)];
  const furthest = (start: number, channel: number): number => {
    const pick = start >= (base[channel] ?? 0) ? Math.max : Math.min;
    return all.reduce((best, each) => pick(best, each[channel] ?? best), start);
  };
  return fromChannels(channelsOf(boldest).map(furthest));
}
