import { expect, test } from 'vitest';
import { diffTrees } from './tree-diff.js';

const element = (role, name, more = {}) => ({
  role,
  name,
  nativeRole: role,
  states: [],
  actions: [],
  children: [],
  ...more,
});
const holding = (...children) => element('generic', '', { children });
const row = (name, y) => element('listitem', name, { bounds: { x: 0, y, width: 10, height: 10 } });
const diff = (before, after) =>
  diffTrees(before, after).map(({ kind, element, property, before, after }) =>
    [kind, element.name, property, before, after].filter((each) => each !== undefined).join(' '),
  );

test('an item that is put in front is one change, although all the others move', () => {
  expect(diff(holding(row('b', 0), row('c', 10)), holding(row('a', 0), row('b', 10), row('c', 20)))).toEqual([
    'added a',
  ]);
});

test('another name in the same place is a change of name, and elsewhere another element', () => {
  expect(diff(holding(row('a', 0)), holding(row('b', 0)))).toEqual(['changed b name a b']);
  expect(diff(holding(row('a', 0)), holding(row('b', 50)))).toEqual(['removed a', 'added b']);
});

test('panes that only group others do not count', () => {
  const box = (states) => element('checkbox', 'Wrap', { states });
  expect(diff(holding(box([])), holding(holding(box(['checked']))))).toEqual(['changed Wrap checked false true']);
});

test('a window is known by its id, whatever its title', () => {
  const window = (id, title) =>
    element('window', title, { window: { id, bounds: { x: 0, y: 0, width: 1, height: 1 } } });
  expect(diff(holding(window(1, 'A')), holding(window(1, '*A'), window(2, 'A')))).toEqual([
    'changed *A name A *A',
    'added A',
  ]);
});
