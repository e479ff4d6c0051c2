import { expect, test } from 'vitest';
import { describeDifference, drawDifference } from './compare.js';

function picture(colour: number[], area = { width: 20, height: 10 }) {
  const data = new Uint8Array(40 * 20 * 4).fill(255);
  for (let y = 0; y < area.height; y++) for (let x = 0; x < area.width; x++) data.set(colour, (y * 40 + x) * 4);
  return { width: 40, height: 20, data };
}
const [GREEN, RED] = [
  [0xd4, 0xed, 0xda],
  [0xf8, 0xd7, 0xda],
];

test('a pale area that changes colour is a difference, and is drawn as one', () => {
  expect(describeDifference(picture(GREEN), picture(RED), {})).toContain('200 of 800 pixels differ');
  expect([...drawDifference(picture(GREEN), picture(RED), {}).data.subarray(0, 3)]).toEqual([255, 0, 0]);
});

test.each([
  { width: 16, height: 1 },
  { width: 1, height: 16 },
])('a line of $width × $height pixels that changes colour is a difference', (line) => {
  expect(describeDifference(picture(GREEN, line), picture(RED, line), {})).toContain('16 of 800 pixels differ');
});

test('a faint change of a short edge, or one that cannot be seen, is none', () => {
  const edge = { width: 15, height: 3 };
  expect(describeDifference(picture(GREEN, edge), picture(RED, edge), {})).toBeUndefined();
  expect(describeDifference(picture(GREEN), picture([0xd6, 0xea, 0xda]), {})).toBeUndefined();
});

test('a threshold that is given is the only measure', () => {
  expect(describeDifference(picture(GREEN), picture(RED), { threshold: 0.2 })).toBeUndefined();
});
