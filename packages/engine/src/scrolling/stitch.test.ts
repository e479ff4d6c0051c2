import { expect, test } from 'vitest';
import { type Entry, Stitched } from './stitch.js';

const HEIGHT = 20;
const row = (key: string, name: string, y: number): Entry => ({
  key,
  role: 'listitem',
  name,
  nativeRole: '',
  states: [],
  actions: [],
  children: [],
  bounds: { x: 0, y, width: 100, height: HEIGHT },
});
/** Five rows from this one on. */
const page = (first: number, { key = String, name = (at: number) => `Row ${at}` } = {}): Entry[] =>
  [0, 1, 2, 3, 4].map((at) => row(key(first + at), name(first + at), at * HEIGHT));
const VIEW = { x: 0, y: 0, width: 100, height: 5 * HEIGHT };
const byKey = { byText: false };

test('parts that overlap are joined, and each row counts once', () => {
  const list = new Stitched('y', page(0), VIEW);
  expect([list.add(page(3), VIEW, byKey), list.add(page(7), VIEW, byKey), list.add(page(5), VIEW, byKey)]).toEqual([
    true,
    true,
    true,
  ]);
  expect(list.entries.map(({ name }) => name)).toEqual(Array.from({ length: 12 }, (_, at) => `Row ${at}`));
});

test('a part that follows with no overlap is refused, since rows may lie between', () => {
  expect(new Stitched('y', page(0), VIEW).add(page(5), VIEW, { byText: true })).toBe(false);
});

test('rows that read alike are told apart by their objects', () => {
  const name = (): string => 'Untitled';
  const list = new Stitched('y', page(0, { name }), VIEW);
  expect(list.add(page(3, { name }), VIEW, byKey)).toBe(true);
  expect(list.entries).toHaveLength(8);
});

test('rows that read alike in objects that are used again cannot be placed', () => {
  const alike = { name: (): string => 'Untitled', key: (at: unknown): string => String(Number(at) % 5) };
  expect(new Stitched('y', page(0, alike), VIEW).add(page(8, alike), VIEW, { byText: true })).toBe(false);
});

test('rows that are made anew are placed by their texts only where that is allowed', () => {
  const anew = page(2, { key: (at) => `new ${at}` });
  expect(new Stitched('y', page(0), VIEW).add(anew, VIEW, byKey)).toBe(false);
  expect(new Stitched('y', page(0), VIEW).add(anew, VIEW, { byText: true })).toBe(true);
});

test('a header that stays in its place counts once', () => {
  const header = row('header', 'Name', -HEIGHT);
  const list = new Stitched('y', [header, ...page(0)], VIEW);
  list.add([header, ...page(2)], VIEW, byKey);
  list.add([header, ...page(4)], VIEW, byKey);
  expect(list.entries.filter(({ name }) => name === 'Name')).toHaveLength(1);
  expect(list.entries).toHaveLength(10);
});

test('a row that the list keeps far away does not bridge the rows that were skipped', () => {
  const current = row('0', 'Row 0', -9 * HEIGHT);
  expect(new Stitched('y', page(0), VIEW).add([current, ...page(9)], VIEW, byKey)).toBe(false);
});
