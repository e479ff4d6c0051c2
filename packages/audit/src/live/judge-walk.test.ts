import type { Element, Rect } from '@paneproof/model';
import { expect, test } from 'vitest';
import { AuditTree } from '../tree.js';
import { judgeWalk } from './judge-walk.js';
import type { Move, Walk } from './walk.js';

const plain = { nativeRole: '', states: [], actions: [], children: [] };

/** Buttons named by their cells, `a1` to `d4`. Tab goes round those of `order`. */
function judge(
  cells: string,
  order: string,
  more: Partial<Walk> = {},
  role: Element['role'] = 'button',
  pane: Element['role'] = 'generic',
): string[] {
  const buttons = cells.split(' ').map((name) => {
    const bounds: Rect = { x: 100 * 'abcd'.indexOf(name.charAt(0)), y: 40 * Number(name[1]), width: 90, height: 30 };
    return { ...plain, role, name, bounds, states: ['focusable'] } satisfies Element;
  });
  const window: Element = {
    ...plain,
    role: 'window',
    name: 'Shop',
    children: [{ ...plain, role: pane, name: '', children: buttons }],
  };
  const tree = new AuditTree({ ...plain, role: 'application', name: '', children: [window] });
  const stops = order.split(' ').flatMap((name) => buttons.filter((each) => each.name === name));
  const moves = stops.map((from, at): Move => {
    const to = stops[(at + 1) % stops.length] ?? from;
    return { from, to, boxes: [from.bounds, to.bounds] };
  });
  const walk = { reached: new Set(stops), vanished: new Set<Element>(), moves, traps: [], rings: new Map(), ...more };
  return judgeWalk(walk, window, tree).map(
    ({ rule, element, problem }) => `${rule.id}${typeof problem === 'string' ? '' : '?'} ${element.name}`,
  );
}

test.each([
  ['by rows', 'a1 b1 a2 b2'],
  ['by columns', 'a1 a2 b1 b2'],
  ['from the middle', 'a2 b2 a1 b1'],
  ['from right to left', 'c1 b1 a1 c2 b2 a2'],
])('an order %s is fine', (_, order) => {
  expect(judge(order, order)).toEqual([]);
});

test('a jump back, in a line or a column, is reported where it lands', () => {
  expect(judge('a1 b1 c1', 'a1 c1 b1')).toEqual(['focus-order b1']);
  expect(judge('a1 a2 a3 a4', 'a1 a4 a2 a3')).toEqual(['focus-order a2']);
});

test('Tab need reach only one radio button of a group', () => {
  expect(judge('a1 a2', 'a1')).toEqual(['keyboard-unreachable a2']);
  expect(judge('a1 a2', 'a1', {}, 'radio')).toEqual([]);
});

test('a walk that was cut short blames no control', () => {
  expect(judge('a1 a2 a3', 'a1', { cutShort: 'time ran out' })).toEqual(['keyboard-unreachable? Shop']);
});

test('a tool bar that Tab passes by is for review, since the arrow keys may reach it', () => {
  expect(judge('a1 b1', '', {}, 'button', 'toolbar')).toEqual(['keyboard-unreachable? a1', 'keyboard-unreachable? b1']);
});
