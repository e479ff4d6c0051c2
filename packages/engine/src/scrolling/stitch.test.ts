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
const byKey = { byText: false };

test('parts that overlap are joined, and each row counts once', () => {
  const list = new Stitched('y', page(0));
  expect([list.add(page(3), byKey), list.add(page(7), byKey), list.add(page(5), byKey)]).toEqual([true, true, true]);
  expect(list.entries.map(({ name }) => name)).toEqual(Array.from({ length: 12 }, (_, at) => `Row ${at}`));
});

test('a part that follows with no overlap is refused, since rows may lie between', () => {
  expect(new Stitched('y', page(0)).add(page(5), { byText: true })).toBe(false);
});

test('rows that read alike are told apart by their objects', () => {
  const name = (): string => 'Untitled';
  const list = new Stitched('y', page(0, { name }));
  expect(list.add(page(3, { name }), byKey)).toBe(true);
  expect(list.entries).toHaveLength(8);
});

test('rows that read alike in objects that are used again cannot be placed', () => {
  const alike = { name: (): string => 'Untitled', key: (at: unknown): string => String(Number(at) % 5) };
  expect(new Stitched('y', page(0, alike)).add(page(8, alike), { byText: true })).toBe(false);
});

test('rows that are made anew are placed by their texts only where that is allowed', () => {
  const anew = page(2, { key: (at) => `new ${at}` });
  expect(new Stitched('y', page(0)).add(anew, byKey)).toBe(false);
  expect(new Stitched('y', page(0)).add(anew, { byText: true })).toBe(true);
});

test('a header that stays in its place counts once', () => {
  const header = row('header', 'Name', -HEIGHT);
  const list = new Stitched('y', [header, ...page(0)]);
  list.add([header, ...page(2)], byKey);
  list.add([header, ...page(4)], byKey);
  expect(list.entries.filter(({ name }) => name === 'Name')).toHaveLength(1);
  expect(list.entries).toHaveLength(10);
});
