import { fillRect } from '@paneproof/vision';
import { expect, test } from 'vitest';
import { Stillness } from './stillness.js';

function frame(barWidth: number) {
  const picture = { x: 0, y: 0, width: 40, height: 20, data: new Uint8Array(40 * 20 * 4).fill(255) };
  fillRect(picture, { x: 5, y: 2, width: barWidth, height: 15 }, [0, 0, 0]);
  return picture;
}
const [blank, caret, block] = [frame(0), frame(1), frame(8)];

function watch(frames: ReturnType<typeof frame>[], tolerance = {}) {
  const stillness = new Stillness(tolerance);
  return frames.map((each, at) => stillness.see(each, 200 * at));
}

test.each([{}, { maxDiffPixels: 100 }])('a blinking caret is left out in either phase, with %j', (tolerance) => {
  for (const frames of [
    [caret, caret, blank, blank, caret],
    [blank, caret, caret, blank],
  ])
    expect(watch(frames, tolerance).at(-1)).toEqual({ state: 'settled', picture: blank });
});

test('a bar that comes and stays is part of the picture', () => {
  const observations = watch([blank, ...Array(6).fill(caret)]);

  expect(observations.map(({ state }) => state).join(' ')).toBe('moving moving still still still still settled');
  expect(observations.at(-1)?.picture).toBe(caret);
});

test('something wider that blinks never settles', () => {
  expect(watch([blank, block, blank, block]).map(({ state }) => state)).toEqual(Array(4).fill('moving'));
});
