import { expect, test } from 'vitest';
import { addressOf, positionOf } from './address.js';

test.each([
  ['A1', 0, 0],
  ['Z2', 1, 25],
  ['AA10', 9, 26],
  ['ZZ1', 0, 701],
  ['XFD1048576', 1_048_575, 16_383],
])('%s is row %i, column %i', (address, row, column) => {
  expect(addressOf({ row, column })).toBe(address);
  expect(positionOf(address)).toEqual({ row, column });
});

test('a name without an address has no place', () => {
  expect(positionOf('Sheet1')).toBeUndefined();
});
