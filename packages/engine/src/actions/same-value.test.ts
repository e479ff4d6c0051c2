import { expect, test } from 'vitest';
import { isSameNumber, showsValue } from './same-value.js';

test.each([
  ['1234', '1,234.00'],
  ['1234.5', '1.234,50 €'],
  ['1234567', '12,34,567'],
  ['1,5', '1.50'],
  ['-5', '($5.00)'],
  ['-5', '−5'],
  ['7', '007'],
  ['12', '12 px'],
  ['5551234567', '(555) 123-4567'],
  ['555-123-4567', '(555) 123 4567'],
  ['4111 1111 1111 1111', '4111111111111111'],
  ['31122026', '31.12.2026'],
  ['1/2/2026', '01/02/2026'],
  ['9:30', '09:30:00'],
  ['ab12', 'AB-12__'],
  ['ab12', 'AB12'],
  [' Ada ', 'Ada'],
  ['', '(___) ___-____'],
])('%j is shown as %j', (entered, shown) => expect(showsValue(entered, shown, { isNew: true })).toBe(true));

test.each([
  ['1234567890', '12345'],
  ['abc', '0'],
  ['abc', ''],
  ['150', '100'],
  ['1.234', '1.23'],
  ['1.5', '15'],
  ['1234', '12.34'],
  ['-5', '5'],
  ['5', '-5'],
  ['4111111111111111119', '4111111111111111118'],
  ['12 kg', '12 lb'],
  ['12a', '12'],
  ['1/2', '12'],
  ['1 2', '12'],
  ['50%', '50'],
  ['Par', 'Paris'],
  ['12', '12 Main Street'],
  ['a@b.c', 'abc'],
  ['Ada Lovelace', 'AdaLovelace'],
  ['Ada', 'Ada.'],
  ['1/12/2026', '11/2/2026'],
  ['5551234567', '(555) 123-45__'],
  ['', '0'],
])('%j is not %j', (entered, shown) => expect(showsValue(entered, shown, { isNew: true })).toBe(false));

test('a text that has not changed counts only if it can mean nothing else', () => {
  expect(showsValue('1', '1.000', { isNew: false })).toBe(false);
  expect(showsValue('1', '1.00', { isNew: false })).toBe(true);
  expect(showsValue('', '...', { isNew: false })).toBe(false);
});

test('numbers may differ only by how they are stored', () => {
  expect([Math.fround(0.1), 0.3 - 0.2, 0.1001].map((held) => isSameNumber(0.1, held))).toEqual([true, true, false]);
  expect(isSameNumber(2 ** 24 + 1, 2 ** 24)).toBe(false);
});
