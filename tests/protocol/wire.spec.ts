import { contextOf } from '../../dist/engine/index.js';
import { expect, test } from '../conformance/suite.ts';

test("this suite's desktops are behind a wire that takes only plain data", async ({ desktop }) => {
  const { input } = contextOf(desktop).driver;
  const signal = AbortSignal.timeout(5000);

  await input.movePointer({ x: 5, y: 7 }, signal);

  expect(await input.pointerPosition(signal)).toEqual({ x: 5, y: 7 });
  await expect(input.movePointer({ x: 1, y: 1, closure() {} }, signal)).rejects.toThrow('"closure" is not plain data');
});
