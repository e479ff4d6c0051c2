import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as yaml from 'yaml';
import type { Element } from '../element.js';
import type { Role } from '../roles.js';
import { diffAriaSnapshot } from './diff.js';
import { assertMismatchIsKnown, matchesAriaSnapshot } from './match.js';
import { ariaNodesOf } from './node.js';
import { parseAriaSnapshot } from './parse.js';
import { printAriaSnapshot } from './print.js';

function element(role: Role, name = '', more: Partial<Element> = {}, ...children: Element[]): Element {
  return { role, name, nativeRole: '', states: [], actions: [], children, ...more };
}

const form = ariaNodesOf(
  element(
    'dialog',
    'Order',
    {},
    element('generic', '', {}, element('text', 'Total: 12'), element('scrollbar')),
    element('textbox', 'Code', { value: '007', placeholder: 'Digits' }),
    element('textbox', 'Secret', { value: 'hunter2', states: ['password'] }),
    element('textbox', 'Note', { value: '' }),
    element('checkbox', 'All', { states: ['mixed', 'disabled'] }),
    element('button', 'Gone', { states: ['hidden'] }),
    element(
      'list',
      'Fruit',
      {},
      element('listitem', 'Apple', {}, element('text', 'Apple')),
      element('listitem', 'Fig'),
    ),
    element('table', 'Big', { truncated: true }, element('row')),
  ),
);
const parse = (text: string) => parseAriaSnapshot(yaml, text);
const fits = (text: string, nodes = form) => matchesAriaSnapshot(parse(text), nodes);

test('a tree prints without layout, hidden elements or passwords', () => {
  expect(printAriaSnapshot(form)).toBe(`- dialog "Order":
  - text: "Total: 12"
  - textbox "Code":
    - /placeholder: Digits
    - text: "007"
  - textbox "Secret"
  - textbox "Note"
  - checkbox "All" [checked=mixed] [disabled]
  - list "Fruit":
    - listitem "Apple"
    - listitem "Fig"
  - table "Big": # only the part in view
    - row`);
});

test('whatever an app says, its snapshot matches it', () => {
  const syntax = fc.string({ unit: fc.constantFrom(...' :#-"\'\\/[]{}|>&*!%@`\n\u0085\u007fa1') });
  const text = fc.oneof(fc.string({ unit: 'binary' }), syntax, fc.string({ minLength: 1100, maxLength: 1200 }));
  fc.assert(
    fc.property(text, text, (name, value) => {
      const nodes = ariaNodesOf(
        element('group', name, {}, element('textbox', name, { value }), element('text', value)),
      );
      expect(fits(`- /children: deep-equal\n${printAriaSnapshot(nodes)}`, nodes)).toBe(true);
    }),
    { numRuns: 500 },
  );
});

describe('matching', () => {
  test.each([
    ['- listitem "Fig"', true],
    ['- option /^fig$/i', true],
    ['- listitem "fig"', false],
    ['- checkbox\n- list', true],
    ['- list\n- checkbox', false],
    ['- dialog:\n  - listitem', false],
    ['- text: "/Total: \\\\d+/"', true],
    ['- textbox: 007', true],
    ['- textbox: 7', false],
    ['- textbox "Note": ""', true],
    ['- textbox "Code": ""', false],
    ['- textbox "Secret": ""', false],
    ['- textbox:\n  - /placeholder: Letters', false],
    ['- checkbox [checked]', false],
    ['- checkbox [checked=mixed] [selected=false]', true],
    ['- list:\n  - /children: equal\n  - listitem', false],
    ['- list:\n  - /children: equal\n  - listitem\n  - listitem', true],
    ['- /children: equal\n- dialog', true],
    ['- /children: deep-equal\n- dialog', false],
    ['- /children: equal', false],
    ['\ufeff\r\n\t\t- list:\r\n\t\t  - listitem "Fig"  \r\n\t', true],
  ])('%j is %s', (text, expected) => expect(fits(text)).toBe(expected));

  test('the rows in view are not taken for all rows', () => {
    expect(() => fits('- table:\n  - /children: equal\n  - row')).toThrow('shows only the rows in view');
  });
});

test.each([
  ['- list\n- buton', /line 2 of the snapshot: unknown role "buton". Did you mean "button"/],
  ['- button [cheked]', /Did you mean "checked"/],
  ['- button [level=x]', /level must be a number/],
  ['- button Save', /unexpected "Save"/],
  ['- button /(/', /Invalid regular expression/],
  ['- list:\n  - /children: all', /line 2 .*must be one of contain/],
  ['button "Save"', /expected a list/],
  ['# nothing', /expected a list/],
  ['- text: "open', /line 1 .*quote/],
])('%j is refused', (text, message) => expect(() => parse(text)).toThrow(message));

test('a diff marks only what is at fault', () => {
  const wanted = parse('- list "Fruit":\n  - listitem /^A/\n  - listitem "Figs"\n  - button "More"');

  expect(diffAriaSnapshot(wanted, form).filter((line) => /^[-+]/.test(line))).toEqual([
    '-   - listitem "Figs"',
    '+   - listitem "Fig"',
    '-   - button "More"',
  ]);
});

describe('a link', () => {
  const link = (more: Partial<Element>) => ariaNodesOf(element('link', 'Help', more));
  const fits = (text: string, more: Partial<Element>) => matchesAriaSnapshot(parseAriaSnapshot(yaml, text), link(more));
  const help = { url: 'https://example.com/help' };

  test('is printed with where it leads, which a snapshot may leave out', () => {
    expect(printAriaSnapshot(link(help))).toBe('- link "Help":\n  - /url: https://example.com/help');
    expect(fits(printAriaSnapshot(link(help)), help)).toBe(true);
    expect(fits('- link "Help"', help)).toBe(true);
    expect(fits('- link:\n  - /url: /help$/', help)).toBe(true);
    expect(fits('- link:\n  - /url: https://example.com/', help)).toBe(false);
  });

  test('that does not tell where it leads is refused', () => {
    expect(() => fits('- link:\n  - /url: /.*/', {})).toThrow('where it leads');
  });

  test('is [active] while it has the focus', () => {
    expect([fits('- link [active]', { states: ['focused'] }), fits('- link [active]', {})]).toEqual([true, false]);
  });
});

test('that a snapshot does not fit is not known beside what could not be read', () => {
  const check = (text: string, more: object) => () =>
    assertMismatchIsKnown(
      parseAriaSnapshot(yaml, text),
      ariaNodesOf(element('window', '', {}, element('generic', '', more))),
    );

  expect(check('- button', { incomplete: 'it has not arrived' })).toThrow('may fit the snapshot');
  expect(check('- text: Failed', { mayShowMoreText: true })).toThrow('may fit the snapshot');
  expect(check('- button', { mayShowMoreText: true })).not.toThrow();
});
