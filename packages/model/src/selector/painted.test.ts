import { expect, test } from 'vitest';
import { matchPhrase } from './painted.js';
import { parseSelector } from './parse.js';
import { printSelector } from './print.js';
import { toPattern } from './syntax.js';

/** Word `i` spans from 10 i to 10 i + 8. */
const phrase = (text: string) =>
  text.split(' ').map((word, at) => ({ text: word, bounds: { x: 10 * at, y: 0, width: 8, height: 5 } }));

test.each([
  ['edit', 'File Edit View', false, [10, 8]],
  ['Save As', 'SaveAs', false, [0, 8]],
  ['Item 1', 'ltem 1', true, [0, 18]],
  ['Open…', 'Open...', true, [0, 8]],
  [/\d+ of/, 'Page 3 of 4', false, [10, 18]],
  ['Save', 'Save As', true, undefined],
  ['save', 'Save', true, undefined],
  ['fail', 'fall', false, undefined],
  ['one', 'go next', false, undefined],
])('%s in %j, exact %s, is at %j', (wanted, read, exact, place) => {
  const bounds = matchPhrase(toPattern(wanted, exact), phrase(read));
  expect(bounds && [bounds.x, bounds.width]).toEqual(place);
});

test.each(['ocr=Pay now', 'ocr="7"', 'window=main >> ocr[chi_sim]=/a|b/i >> nth=0', 'group >> has=(ocr[deu]=")"i)'])(
  '%s parses back',
  (selector) => expect(printSelector(parseSelector(selector))).toBe(selector),
);
