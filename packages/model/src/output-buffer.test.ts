import { expect, test } from 'vitest';
import { OUTPUT_LIMIT } from './limits.js';
import { OutputBuffer, outputSince } from './output-buffer.js';

test('keeps the end of a long output, and says how much it dropped', () => {
  const buffer = new OutputBuffer();
  for (const letter of 'abc') buffer.append(letter.repeat(OUTPUT_LIMIT));
  buffer.append('end');

  expect(String(buffer).slice(0, 60)).toMatch(`[${2 * OUTPUT_LIMIT + 3} earlier characters dropped]\nccc`);
  expect(String(buffer).slice(-5)).toBe('ccend');
});

test('a position keeps its meaning after the start is dropped', () => {
  const buffer = new OutputBuffer();
  buffer.append('a'.repeat(OUTPUT_LIMIT));
  const { end } = outputSince(String(buffer), 0);
  buffer.append('new');

  expect(outputSince(String(buffer), end)).toEqual({ text: 'new', end: OUTPUT_LIMIT + 3 });
  expect(outputSince(String(buffer), 0).text).toHaveLength(OUTPUT_LIMIT);
});
