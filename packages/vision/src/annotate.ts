/** Draws numbered boxes on a picture. The digits are its own, so that it needs no font. */
import { type Bitmap, grow, intersect, type Rect } from '@paneproof/model';
import { type Colour, fillRect } from './pixels.js';

export interface Mark {
  bounds: Rect;
  number: number;
  /** A light one, since the number is black. */
  colour: Colour;
}

const BLACK: Colour = [0, 0, 0];
/** Each is six rows of four dots, a hexadecimal digit a row. */
const DIGITS = ['699996', '262227', '69124f', '692196', '26aaf2', 'f8e11e', '68e996', 'f12244', '696996', '699716'];
const DOTS = { across: 4, down: 6 };
const HEX = 16;
/** A box this many tags wide most likely has its text at the left, and room at the right. */
const WIDE = 3;
/** The side of a dot and the width of a box's line, at a scale of 1. */
const DOT = 2;

/** Changes the picture, which is placed on the screen as the marks are. No number is drawn over by a box. */
export function annotate(picture: Bitmap & Rect, marks: readonly Mark[], scale = 1): void {
  const dot = Math.round(DOT * scale);
  const shown = marks.flatMap((mark) => {
    const bounds = intersect(mark.bounds, picture);
    return bounds ? [{ ...mark, bounds }] : [];
  });
  // The dark edge keeps a white or yellow box visible on a light window.
  for (const { bounds } of shown) drawFrame(picture, grow(bounds, 1), 1, BLACK);
  for (const { bounds, colour } of shown) drawFrame(picture, bounds, dot, colour);
  const taken: Rect[] = [];
  for (const { bounds, number, colour } of shown) {
    const digits = [...String(number)].map(Number);
    const size = { width: (digits.length * (DOTS.across + 1) + 1) * dot, height: (DOTS.down + 2) * dot };
    const tag = placeTag(picture, bounds, size, taken);
    taken.push(tag);
    fillRect(picture, grow(tag, 1), BLACK);
    fillRect(picture, tag, colour);
    for (const [at, digit] of digits.entries())
      drawDigit(picture, digit, tag.x + (at * (DOTS.across + 1) + 1) * dot, tag.y + dot, dot);
  }
}

/** At the first corner that is free, and half outside the box, where it hides little of the element's own text. */
function placeTag(picture: Rect, box: Rect, { width, height }: Pick<Rect, 'width' | 'height'>, taken: Rect[]): Rect {
  const sides = [box.x, box.x + box.width - width];
  const [first = box.x, second = box.x] = box.width >= WIDE * width ? sides.reverse() : sides;
  const [top, bottom] = [box.y, box.y + box.height].map((edge) => edge - Math.floor(height / 2));
  const at = (x: number, y = box.y): Rect => ({
    x: Math.max(picture.x, Math.min(x, picture.x + picture.width - width)),
    y: Math.max(picture.y, Math.min(y, picture.y + picture.height - height)),
    width,
    height,
  });
  const places = [at(first, top), at(second, top), at(first, bottom), at(second, bottom), at(box.x + width + 1, top)];
  return places.find((place) => !taken.some((other) => intersect(place, other))) ?? at(first);
}

function drawDigit(picture: Bitmap & Rect, digit: number, x: number, y: number, dot: number): void {
  for (const [row, dots] of [...(DIGITS[digit] ?? '')].entries()) {
    for (let column = 0; column < DOTS.across; column++) {
      if (Number.parseInt(dots, HEX) & (1 << (DOTS.across - 1 - column)))
        fillRect(picture, { x: x + column * dot, y: y + row * dot, width: dot, height: dot }, BLACK);
    }
  }
}

function drawFrame(picture: Bitmap & Rect, box: Rect, line: number, colour: Colour): void {
  fillRect(picture, { ...box, height: line }, colour);
  fillRect(picture, { ...box, y: box.y + box.height - line, height: line }, colour);
  fillRect(picture, { ...box, width: line }, colour);
  fillRect(picture, { ...box, x: box.x + box.width - line, width: line }, colour);
}
