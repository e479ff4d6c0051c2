import { expect, test } from 'vitest';
import { changedArea, patchOf } from './patch.js';

/** A picture from rows of digits, each a grey; a dot is transparent. */
const picture = (...rows) => ({
  width: rows[0].length,
  height: rows.length,
  data: Uint8Array.from([...rows.join('')].flatMap((grey) => (grey === '.' ? [0, 0, 0, 0] : [grey, grey, grey, 255]))),
});

test('a patch holds the pixels that changed, and no others', () => {
  const [before, after] = [picture('1111', '1111', '1111'), picture('1111', '1211', '1113')];
  const area = changedArea(before, after);

  expect(area).toEqual({ x: 1, y: 1, width: 3, height: 2 });
  expect(patchOf(before, after, area)).toEqual(picture('2..', '..3'));
  expect(changedArea(after, after)).toBeUndefined();
});

test('no patch can make a pixel transparent', () => {
  expect(patchOf(picture('11'), picture('1.'), { x: 1, y: 0, width: 1, height: 1 })).toBeUndefined();
});
