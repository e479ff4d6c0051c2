/**
 * Finds the labels in a picture of a user interface. Tesseract's own layout analysis is made for pages: it takes frames
 * for letters, drops short labels, and expects one ink on one paper.
 */
import { type Bitmap, center, contains, type Rect, union } from '@paneproof/model';
import { findOutlines, type Outline } from './outlines.js';

const TALLEST_LETTER = 120;
const SHORTEST_LINE = 6;
const LARGEST_CHECK_BOX = 20;
/** From accent to descender, in heights of the line's tallest letter. */
const TALLEST_LINE = 1.7;
/** A word beside something this many times as tall is not on one line with it. */
const OUT_OF_SCALE = 2;
/** A rule or separator is no thicker than this, and longer than any dash or stem of that thickness. */
const RULE = { thickness: 4, width: 24, height: 20 };
/** Sides count as straight from this share on. A frame is larger and emptier than any letter with such sides. */
const FRAME = { straight: 0.6, smallest: 12, density: 0.45, bare: 0.08 };
/** One side of a frame, or an upright bar. */
const POLE = { height: 48, slenderness: 5 };
const OPEN_FRAME = { wide: 2, straight: 0.85, density: 0.2 };
/** A round button leaves this share of its size free around its label, which no letter does around its hole. */
const RING = { margin: 0.25, offCentre: 0.08, smallest: 24 };
/** The widest space between two words of a label, and above a letter to its accent, in heights of the line. */
const GAP = { word: 0.85, accent: 0.3 };
/** An icon before a label is about square. By these shares of its height it stands apart, and below the baseline. */
const ICON = { smallest: 12, squareness: 0.75, gap: 0.13, drop: 0.06 };

/** The rectangle of each run of words, in reading order. */
export function findTextLines(picture: Bitmap): Rect[] {
  const all = findOutlines(picture);
  const boxes = all.filter(
    (outline) => isFrame(outline) && Math.max(outline.width, outline.height) <= LARGEST_CHECK_BOX,
  );
  const outlines = all.filter(
    (outline) => !isRule(outline) && !isFrame(outline) && !boxes.some((box) => contains(box, outline)),
  );
  const letters = outlines.filter((outline) => !isRing(outline, outlines)).sort((a, b) => a.x - b.x);
  return inReadingOrder(
    groupIntoLines(letters)
      .flatMap(splitOffIcon)
      .filter(({ height }) => height >= SHORTEST_LINE),
  );
}

function isRule({ width, height }: Rect): boolean {
  return (height <= RULE.thickness && width >= RULE.width) || (width < RULE.thickness && height >= RULE.height);
}

function isFrame({ width, height, density, straight }: Outline): boolean {
  if (height > TALLEST_LETTER || density < FRAME.bare) return true;
  if (height >= POLE.height && height >= POLE.slenderness * width) return true;
  if (Math.min(width, height) < FRAME.smallest || density > FRAME.density) return false;
  if (Object.values(straight).every((share) => share >= FRAME.straight)) return true;
  // A group's frame has its title where the top would be.
  const hasThreeSides = Math.min(straight.left, straight.right, straight.bottom) >= OPEN_FRAME.straight;
  if (hasThreeSides && width > height && density < OPEN_FRAME.density) return true;
  // A tab, a pill or a slider. The letters of a word may touch, but do not join up in a line.
  const isOpen = density < OPEN_FRAME.density || Math.max(straight.top, straight.bottom) >= OPEN_FRAME.straight;
  return width >= OPEN_FRAME.wide * height && isOpen;
}

function isRing(outline: Rect, all: readonly Rect[]): boolean {
  const { width, height } = outline;
  if (Math.min(width, height) < RING.smallest) return false;
  const middle = center(outline);
  return all.some(
    (inner) =>
      inner.height >= SHORTEST_LINE &&
      inner.height <= height * (1 - 2 * RING.margin) &&
      inner.width < width &&
      contains(outline, inner) &&
      Math.abs(center(inner).y - middle.y) <= height * RING.offCentre,
  );
}

interface Line {
  bounds: Rect;
  tallest: number;
  letters: Rect[];
}

function groupIntoLines(letters: readonly Rect[]): Line[] {
  let lines = letters.map((letter): Line => ({ bounds: letter, tallest: letter.height, letters: [letter] }));
  // A line grows taller as it takes letters in, and may then reach what it could not before.
  for (let before = Number.POSITIVE_INFINITY; lines.length < before; ) {
    before = lines.length;
    const merged: Line[] = [];
    for (const line of lines) {
      const host = merged.findLast((each) => belongTogether(each, line));
      if (!host) merged.push(line);
      else
        Object.assign(host, {
          bounds: union(host.bounds, line.bounds),
          tallest: Math.max(host.tallest, line.tallest),
          letters: host.letters.concat(line.letters),
        });
    }
    lines = merged;
  }
  return lines;
}

function belongTogether({ bounds: a, tallest: first }: Line, { bounds: b, tallest: second }: Line): boolean {
  const across = Math.max(a.x, b.x) - Math.min(a.x + a.width, b.x + b.width);
  const down = Math.max(a.y, b.y) - Math.min(a.y + a.height, b.y + b.height);
  const [short, tall] = [Math.min(a.height, b.height), Math.max(a.height, b.height)];
  if (across > GAP.word * tall || down > tall) return false;
  if (union(a, b).height > TALLEST_LINE * Math.max(first, second)) return false;
  const shorter = a.height < b.height ? a : b;
  const isWord = short >= SHORTEST_LINE && shorter.width > OUT_OF_SCALE * short;
  if (-down * 2 >= short) return !isWord || tall <= OUT_OF_SCALE * short;
  const isMark = short <= GAP.accent * tall && Math.min(a.width, b.width) <= tall;
  // Below a line, a mark that does not touch it belongs to the next.
  const reach = shorter.y < Math.max(a.y, b.y) ? GAP.accent * tall : 0;
  return isMark && across <= 1 && down < reach;
}

function splitOffIcon({ bounds, letters }: Line): Rect[] {
  const [first] = letters;
  if (!first || first.height < ICON.smallest) return [bounds];
  const rest = letters.filter((letter) => !contains(first, letter) && letter !== first);
  if (rest.length === 0) return [bounds];
  const text = rest.reduce(union);
  const isIcon =
    Math.min(first.width / first.height, first.height / first.width) >= ICON.squareness &&
    text.x - (first.x + first.width) >= Math.round(ICON.gap * first.height) &&
    first.y <= text.y + 1;
  return isIcon && first.y + first.height * (1 - ICON.drop) >= baselineOf(rest) ? [first, text] : [bounds];
}

/** Letters without a descender end on it. A capital that is a word of its own does too, and an icon does not. */
function baselineOf(letters: readonly Rect[]): number {
  const tallest = Math.max(...letters.map(({ height }) => height));
  // Dots, accents and the holes in letters end higher up.
  const isHole = (inner: Rect): boolean => letters.some((outer) => outer !== inner && contains(outer, inner));
  const standing = letters.filter((letter) => letter.height * 2 > tallest && !isHole(letter));
  return Math.min(...standing.map(({ y, height }) => y + height));
}

/** Rows from the top, each from the left. Labels of one row differ in height, so their tops do not give the order. */
function inReadingOrder(lines: Rect[]): Rect[] {
  const rows: Rect[][] = [];
  for (const line of lines.sort((a, b) => center(a).y - center(b).y)) {
    const row = rows.at(-1);
    const [first] = row ?? [];
    if (row && first && center(line).y < first.y + first.height) row.push(line);
    else rows.push([line]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.x - b.x));
}
