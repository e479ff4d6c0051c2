import type { Bitmap, Rect } from '@paneproof/model';
import { colourDistance } from '../pixels.js';

/** A connected run of sharp changes of colour: a letter, several that touch, an icon or a control's frame. */
export interface Outline extends Rect {
  /** The share of its rectangle that it covers. */
  density: number;
  /** The share of each side of its rectangle along which it runs straight. */
  straight: { top: number; bottom: number; left: number; right: number };
}

/** A smaller step between neighbours is a gradient or a shadow. */
const EDGE = 20;
/** Even greyed-out text has a step this large somewhere. */
const FAINTEST_INK = 36;
/** How far inside its rectangle a frame's side may run, given smoothing and shadows. */
const SIDE_DEPTH = 3;
/** No letter runs on for this long in one colour. */
const STRAIGHT_RUN = 24;
/** An outline this long and this empty is a frame, and what hangs on it is a word if it is this large and full. */
const HOST = { side: 60, density: 0.4 };
const GUEST = { side: 8, wide: 1.5, wordDensity: 0.4, letterDensity: 0.6 };

export function findOutlines(picture: Bitmap): Outline[] {
  const steps = stepsOf(picture);
  const queue = new Int32Array(steps.length);
  const outlines: Outline[] = [];
  for (let seed = 0; seed < steps.length; seed++) {
    if ((steps[seed] ?? 0) < FAINTEST_INK) continue;
    const pixels = takeConnected(picture, steps, seed, queue);
    const outline = measure(pixels, picture.width);
    outlines.push(outline);
    if (Math.max(outline.width, outline.height) < HOST.side || outline.density > HOST.density) continue;

    // A group's title touches its frame, and comes free once the straight parts are gone.
    const rest = withoutStraightRuns(picture, pixels);
    for (const at of rest) steps[at] = EDGE;
    for (const at of rest) {
      if (steps[at] === 0) continue;
      const piece = measure(takeConnected(picture, steps, at, queue), picture.width);
      if (isLettering(piece)) outlines.push(piece);
    }
  }
  return outlines;
}

/** A rounded corner is left over too. It is square, and emptier than a letter. */
function isLettering({ width, height, density }: Outline): boolean {
  const least = width >= GUEST.wide * height ? GUEST.wordDensity : GUEST.letterDensity;
  return Math.min(width, height) >= GUEST.side && density >= least;
}

/** Clears the steps that are connected to the seed, and returns their pixels as a part of `queue`. */
function takeConnected({ width, height }: Bitmap, steps: Uint8Array, seed: number, queue: Int32Array): Int32Array {
  let size = 0;
  queue[size++] = seed;
  steps[seed] = 0;
  for (let next = 0; next < size; next++) {
    const at = queue[next] ?? 0;
    const x = at % width;
    const y = (at - x) / width;
    for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
      for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
        const neighbour = row * width + column;
        if ((steps[neighbour] ?? 0) < EDGE) continue;
        steps[neighbour] = 0;
        queue[size++] = neighbour;
      }
    }
  }
  return queue.subarray(0, size);
}

function withoutStraightRuns(picture: Bitmap, pixels: Int32Array): number[] {
  const all = new Set(pixels);
  const rest = new Set(pixels);
  for (const stride of [1, picture.width]) {
    const runsOn = (at: number): boolean =>
      all.has(at) && all.has(at + stride) && colourDistance(picture, at, at + stride) < EDGE;
    for (const start of all) {
      if (runsOn(start - stride)) continue;
      let end = start;
      while (runsOn(end)) end += stride;
      if (end - start >= STRAIGHT_RUN * stride) for (let at = start; at <= end; at += stride) rest.delete(at);
    }
  }
  return [...rest];
}

/** For each pixel, how far its colour is from that of the pixel to its left or above it. */
function stepsOf(picture: Bitmap): Uint8Array {
  const { width, height } = picture;
  const steps = new Uint8Array(width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const left = x > 0 ? colourDistance(picture, at, at - 1) : 0;
      steps[at] = Math.max(left, y > 0 ? colourDistance(picture, at, at - width) : 0);
    }
  }
  return steps;
}

function measure(pixels: Int32Array, stride: number): Outline {
  const rows = new Map<number, number>();
  const columns = new Map<number, number>();
  for (const at of pixels) {
    const x = at % stride;
    const y = (at - x) / stride;
    columns.set(x, (columns.get(x) ?? 0) + 1);
    rows.set(y, (rows.get(y) ?? 0) + 1);
  }
  // Being connected, it has pixels in every row and column of its rectangle.
  const [x, y, width, height] = [Math.min(...columns.keys()), Math.min(...rows.keys()), columns.size, rows.size];
  const fullest = (counts: Map<number, number>, from: number): number =>
    Math.max(...Array.from({ length: SIDE_DEPTH }, (_, depth) => counts.get(from + depth) ?? 0));
  const straight = {
    top: fullest(rows, y) / width,
    bottom: fullest(rows, y + height - SIDE_DEPTH) / width,
    left: fullest(columns, x) / height,
    right: fullest(columns, x + width - SIDE_DEPTH) / height,
  };
  return { x, y, width, height, density: pixels.length / (width * height), straight };
}
