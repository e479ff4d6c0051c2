import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { within } from './abortable.js';

test.each([2 ** 31, Number.POSITIVE_INFINITY])('a limit of %d ms does not run out at once', async (limit) => {
  expect(await within(limit, delay(10, 'value'))).toBe('value');
});
