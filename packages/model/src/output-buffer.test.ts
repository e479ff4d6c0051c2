import { expect, test } from 'vitest';
import { OUTPUT_LIMIT, OutputBuffer } from './output-buffer.js';

test('keeps the end of a long output, and says how much it dropped', () => {
  const buffer = new OutputBuffer();
  for (const letter of 'abc') buffer.append(letter.repeat(OUTPUT_LIMIT));
  buffer.append('end');

  expect(String(buffer).slice(0, 60)).toMatch(`[${2 * OUTPUT_LIMIT + 3} earlier characters dropped]\nccc`);
  expect(String(buffer).slice(-5)).toBe('ccend');
});
