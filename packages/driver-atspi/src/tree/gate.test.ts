import { expect, test } from 'vitest';
import { Gate } from './gate.js';

test('starts a part of the work at a time, and all of it in the end', async () => {
  const gate = new Gate();
  let started = 0;

  const results = Array.from({ length: 1000 }, (_, at) =>
    gate.pass(async () => {
      started++;
      return at;
    }),
  );

  expect(started).toBeLessThan(1000);
  expect(await Promise.all(results)).toEqual(results.map((_, at) => at));
});

test('passes on the failure of work that had to wait', async () => {
  const gate = new Gate();
  for (let count = 0; count < 1000; count++) void gate.pass(async () => {});

  await expect(gate.pass(() => Promise.reject(new Error('gone')))).rejects.toThrow('gone');
});
