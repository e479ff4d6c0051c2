import type { Element } from '@paneproof/model';
import { fillRect } from '@paneproof/vision';
import { expect, test } from 'vitest';
import { AuditTree } from '../tree.js';
import { channelsOf, contrastRatio } from './colour.js';
import { checkContrast } from './contrast.js';

const bounds = { x: 100, y: 50, width: 120, height: 40 };
const WHITE = 0xffffff;

interface Drawing {
  ink: number[];
  /** Of each letter. */
  height?: number;
  busy?: true;
  fields?: Partial<Element>;
}

/** Judges one element whose letters are bars, one for each ink. */
function judge({ ink, height = 9, busy, fields }: Drawing) {
  const picture = { ...bounds, data: new Uint8Array(bounds.width * bounds.height * 4) };
  const paint = (x: number, y: number, width: number, height: number, colour: number) =>
    fillRect(
      picture,
      { x: bounds.x + x, y: bounds.y + y, width, height },
      channelsOf(colour) as [number, number, number],
    );
  paint(0, 0, bounds.width, bounds.height, WHITE);
  if (busy) for (let x = 0; x < bounds.width; x++) paint(x, 0, 1, bounds.height, (x * 0x1f3d5b) % WHITE);
  for (const [at, colour] of ink.entries()) paint(10 + 10 * at, 10, 7, height, colour);

  const plain = { nativeRole: '', states: [], actions: [], children: [], bounds };
  const text: Element = { ...plain, role: 'text', name: 'Price', ...fields };
  const window: Element = { ...plain, role: 'window', name: 'Shop', children: [text] };
  const tree = new AuditTree({ ...plain, role: 'application', name: '', children: [window] });
  const inspection = { tree, covered: new Set([text]), hits: [], pictures: new Map([[window, picture]]), warnings: [] };
  return checkContrast(inspection)[0]?.problem;
}

const word = (colour: number) => Array<number>(5).fill(colour);
const forReview = (words: RegExp) => ({ review: expect.stringMatching(words) });

test("ratios are WCAG's", () => {
  expect(contrastRatio(0, WHITE)).toBeCloseTo(21);
  expect(contrastRatio(WHITE, 0x767676)).toBeCloseTo(4.54, 2);
});

test('the line is at 4.5 to 1', () => {
  expect(judge({ ink: word(0x767676) })).toBeUndefined();
  expect(judge({ ink: word(0x777777) })).toBe(
    'Its text, #777777 on #ffffff, has a contrast of 4.47 to 1, and needs 4.5.',
  );
});

test('large text needs 3 to 1, and what may be large is for review', () => {
  expect(judge({ ink: word(0x909090), height: 18 })).toBeUndefined();
  expect(judge({ ink: word(0xa0a0a0), height: 18 })).toMatch(/needs 3\./);
  expect(judge({ ink: word(0x909090), height: 14 })).toEqual(forReview(/large or bold/));
});

test('a dark icon does not excuse pale letters', () => {
  expect(judge({ ink: [0, ...word(0xb0b0b0)] })).toMatch(/#b0b0b0 on #ffffff/);
});

test('thin letters, a busy background and no letters at all are for review', () => {
  expect(judge({ ink: [0x808080, 0x848484, 0x888888, 0x8c8c8c, 0x909090] })).toEqual(forReview(/letters are thin/));
  expect(judge({ ink: word(0), busy: true })).toEqual(forReview(/not plain/));
  expect(judge({ ink: [] })).toEqual(forReview(/No letters stand out/));
});

test('an icon, what is disabled and a password are not measured', () => {
  expect(judge({ ink: [0xc0c0c0], fields: { role: 'button' } })).toBeUndefined();
  expect(judge({ ink: word(0xc0c0c0), fields: { role: 'button' } })).toMatch(/contrast of/);
  expect(judge({ ink: word(0xc0c0c0), fields: { states: ['disabled'] } })).toBeUndefined();
  expect(judge({ ink: word(0xc0c0c0), fields: { role: 'textbox', value: 'x', states: ['password'] } })).toBeUndefined();
});
