import { expect, test } from 'vitest';
import { ariaNodesOf } from './aria/node.js';
import { printAriaSnapshot } from './aria/print.js';
import { type Element, flatten, textOf, toPlainElement } from './element.js';
import { cutText, isCut, TEXT_LIMIT, TREE_DEPTH_LIMIT } from './limits.js';
import { explainMiss } from './selector/explain.js';
import { matchSelector } from './selector/match.js';
import { parseSelector } from './selector/parse.js';
import { provenTextTest } from './selector/patterns.js';
import { mayRunLong } from './selector/size.js';
import { toPattern } from './selector/syntax.js';
import { TreeIndex } from './selector/tree-index.js';

const SLOW = 60_000;

const element = (role: Element['role'], name: string, children: Element[] = [], more: Partial<Element> = {}) => ({
  role,
  name,
  nativeRole: '',
  states: [],
  actions: [],
  children,
  ...more,
});
const inWindow = (children: Element[]) => element('application', '', [element('window', 'Main', children)]);
const find = (root: Element, selector: string) => matchSelector(parseSelector(selector), new TreeIndex(root));

test('nothing overflows the stack on a tree as deep as the limit', { timeout: SLOW }, () => {
  let inner: Element = element('button', 'Deep');
  for (let level = 1; level < TREE_DEPTH_LIMIT; level++) inner = element('group', '', [inner]);
  const root = inWindow([inner]);

  expect(textOf(root)).toBe('Deep');
  expect(flatten(JSON.parse(JSON.stringify(toPlainElement(root))))).toHaveLength(TREE_DEPTH_LIMIT + 2);
  expect(find(root, 'text=Deep')).toHaveLength(1);
  expect(printAriaSnapshot(ariaNodesOf(root))).toContain('button "Deep"');
  expect(explainMiss(parseSelector('button:Depp'), new TreeIndex(root))).toContain('  button:Deep');
});

test('each of 25,000 fields is labelled by the text beside it', { timeout: SLOW }, () => {
  const rows = Array.from({ length: 25_000 }, (_, row) => [
    element('text', `Row ${row}`, [], { bounds: { x: 0, y: 30 * row, width: 90, height: 20 } }),
    element('textbox', '', [], { id: String(row), bounds: { x: 100, y: 30 * row, width: 90, height: 20 } }),
  ]);

  expect(find(inWindow(rows.flat()), 'label="Row 20000"').map(({ id }) => id)).toEqual(['20000']);
});

test('a cut text settles only what its start proves', { timeout: SLOW }, () => {
  const whole = 'first'.padEnd(TEXT_LIMIT, '.');
  const cut = cutText(`${whole}last`);
  const answer = (wanted: string | RegExp, exact = false) => provenTextTest(toPattern(wanted, exact))(cut);

  expect([cutText(whole) === whole, isCut(whole), isCut(cut), cutText(cut) === cut]).toEqual([true, false, true, true]);
  expect([answer('first'), answer('first', true)]).toEqual([true, false]);
  for (const open of [answer('last'), answer('cut after'), answer(whole, true), answer(/\.$/)])
    expect(open).toBeUndefined();
});

test.each([
  ['dialog:Save >> button[disabled]:OK >> nth=0', false],
  ['text=Save >> hasText="a"', false],
  ['button:/a/', true],
  ['textbox[value=/a/]', true],
  ['row >> hasNotText=/a/', true],
  ['row >> has=(cell)', true],
])('%s needs watching: %s', (selector, watched) => {
  expect(mayRunLong(parseSelector(selector))).toBe(watched);
});
