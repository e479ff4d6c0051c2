import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { compose } from './compose.js';
import { encodePng } from './png.js';

const filled = (value, x, width) => ({ x, y: 5, width, height: 1, data: new Uint8Array(width * 4).fill(value) });

test('draws layers at their places, cut to the area, and survives PNG', () => {
  const picture = compose({ x: 10, y: 5, width: 4, height: 1 }, [filled(1, 9, 3), filled(2, 11, 2)]);

  expect([...PNG.sync.read(encodePng(picture)).data].filter((_, index) => index % 4 === 0)).toEqual([1, 2, 2, 0]);
});
