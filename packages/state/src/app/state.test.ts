import { deepStrictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { checkState } from './check.js';
import { compareStates } from './compare.js';
import { describeApp } from './describe.js';
import { planRound } from './plan.js';
import { clipboardChanges, printable, printChange } from './print.js';
import { Progress } from './progress.js';
import { checkSameProgram } from './same-app.js';

let keys = 0;
const element = (role, name = '', more = {}, ...children) => ({
  key: `${keys++}`,
  role,
  name,
  nativeRole: role,
  states: [],
  actions: [],
  children,
  ...more,
});
const field = (name, value, ...states) => element('textbox', name, { value, states });
const box = (name, ...states) => element('checkbox', name, { states });
const list = (...names) =>
  element(
    'list',
    'L',
    {},
    ...names.map((name) =>
      element('listitem', name.replace('*', ''), { states: name.endsWith('*') ? ['selected'] : [] }),
    ),
  );
const window = (title, ...children) => {
  const bounds = { x: 0, y: 0, width: 9, height: 9 };
  return element('window', title, { window: { kind: 'normal', state: 'normal', active: false, bounds } }, ...children);
};

/** Each call stands for another launch, unless `run` says otherwise. */
function stateOf(windows, { run = `${keys++}`, typed = new Map(), pages = new Map() } = {}) {
  const root = element('application', '', {}, ...windows);
  const survey = {
    root,
    pages,
    typed,
    unreadTabs: new Set(),
    selectedRows: new Map(),
    used: { rows: new Map(), scrolls: new Map(), commands: 0, moves: 0 },
    allRows: new Map(),
    ignored: new Set(),
  };
  const options = { ignore: [], strict: false, visitTabs: true };
  return { app: { program: 'p', toolkit: '', run }, options, ...describeApp(survey, options) };
}
const form = (...children) => stateOf([window('W', ...children)]);
const compare = (before, after) => compareStates(before, after, { focus: true });
const diff = (before, after) => compare(before, after).differences.map(({ change }) => printChange(change));
const plan = (before, after) =>
  planRound(compare(before, after), () => true).map(({ fix }) => `${fix.type} ${(fix.control ?? fix.window).target}`);

test('a comparison works out the selectors of only the controls that differ', () => {
  const [before, after] = ['1', '2'].map((value) => form(field('A', ''), field('B', value), box('C')));
  const asked = new Set();
  for (const control of after.windows[0].controls)
    Object.defineProperty(control, 'target', { get: () => asked.add(control.name) && control.name });
  expect(diff(before, after)).toEqual(['~ B value: "1" → "2"']);
  expect([...asked]).toEqual(['B']);
});

describe('finding elements again', () => {
  test('names that repeat are told apart by their groups, and missing ones by the text before them', () => {
    const groups = (a, b) => [element('group', 'A', {}, field('City', a)), element('group', 'B', {}, field('City', b))];
    expect(diff(form(...groups('1', '2')), form(...groups('1', '3').reverse()))).toEqual([
      '~ group:B >> textbox:City value: "2" → "3"',
    ]);
    const labelled = (label, value) => [element('text', label), field('', value)];
    expect(diff(form(...labelled('X', '1'), ...labelled('Y', '2')), form(...labelled('Y', '3')))).toEqual([
      '- textbox >> nth=0',
      '~ textbox value: "2" → "3"',
    ]);
  });

  test('nothing is written where it is not known which of several lookalikes went', () => {
    expect(plan(form(field('', 'a'), field('', 'b')), form(field('', 'c')))).toEqual([]);
    expect(plan(form(field('Old', 'a')), form(field('New', 'b')))).toEqual([]);
  });

  test('within one launch it is known', () => {
    const [first, second] = [field('', 'a'), field('', 'b')];
    const [before, after] = [[first, second], [{ ...second, value: 'c' }]].map((fields) =>
      stateOf([window('W', ...fields)], { run: 'same' }),
    );
    expect(diff(before, after)).toEqual(['- textbox >> nth=0', '~ textbox value: "b" → "c"']);
  });

  test('a window with a new title is the same window, and the only window is never closed', () => {
    expect(diff(stateOf([window('a.txt', box('X'))]), stateOf([window('*a.txt', box('X'))]))).toEqual([]);
    expect(plan(stateOf([window('One', box('X'))]), stateOf([window('Two', box('Y'))]))).toEqual([]);
  });
});

test.each([
  [true, 'a.txt', 'one', '*a.txt', 'two'],
  [true, 'a.txt — Editor', 'one', 'a.txt [modified] — Editor', ''],
  [true, 'Untitled - Pad', '', '*Dear Ada - Pad', 'Dear Ada,\nhello'],
  [true, 'Old - Pad', 'Old', 'The quick brown fox ju… - Pad', 'The quick brown fox jumps'],
  [false, 'Untitled', '', 'b.txt', 'precious b'],
  [false, 'a.txt', 'one', 'todo.txt', 'TODO'],
  [false, 'a.txt', 'one', 'b.txt', ''],
  [false, 'Editor', '', 'b.txt - Editor', 'two'],
])('whether a text is put back is %s, from "%s" with %j to "%s" with %j', (isPutBack, title, text, ...later) => {
  const editor = (name, value) => stateOf([window(name, field('', value))]);
  expect(plan(editor(title, text), editor(...later))).toEqual(isPutBack ? ['value textbox'] : []);
});

describe('the diff', () => {
  test('passes over the name of what is hidden all along', () => {
    const button = element('button', 'Reload');
    const named = (name, ...states) => stateOf([window('W', { ...button, name, states })], { run: 'same' });
    expect(diff(named('Reload', 'hidden'), named('Revert', 'hidden'))).toEqual([]);
    expect(diff(named('Reload'), named('Revert'))).toEqual(['~ button:Revert name: "Reload" → "Revert"']);
  });

  test('lists rows that were deleted, added, edited, sorted or selected', () => {
    expect(diff(form(list('a', 'b', 'c*')), form(list('a', 'c*')))).toEqual(['- list:L >> listitem:b']);
    expect(diff(form(list('a', 'a')), form(list('a', 'a', 'a')))).toEqual(['+ list:L >> listitem:a']);
    expect(diff(form(list('a', 'b')), form(list('a', 'x')))).toEqual(['~ list:L >> listitem:x name: "b" → "x"']);
    expect(diff(form(list('a', 'b')), form(list('b', 'a')))).toEqual(['~ list:L order: ["a","b"] → ["b","a"]']);
    expect(diff(form(list('a*', 'b')), form(list('a', 'b*')))).toEqual(['~ list:L selected: ["a"] → ["b"]']);
  });

  test('keeps out the text of a field that is or was a password field', () => {
    const secret = field('P', undefined, 'password');
    expect(diff(form(secret), form(field('P', 'revealed')))).toEqual([]);
    const typed = stateOf([window('W', secret)], { typed: new Map([[secret.key, 1]]) });
    expect(diff(typed, typed)).toEqual([]);
    expect(diff(typed, form(secret))).toEqual(['~ textbox:P password']);
  });

  test('prints a line a change, and is a plain array', () => {
    const long = 'x'.repeat(200);
    const plain = [
      { kind: 'changed', target: 'textbox', property: 'value', before: `${long}a`, after: `${long}b` },
      { kind: 'added', target: '/a\nb', after: 'file' },
      ...clipboardChanges('', 'hunter2'),
    ];
    const changes = printable(structuredClone(plain));
    expect(inspect(changes).split('\n')).toEqual([
      `~ textbox value: "…${'x'.repeat(20)}a" → "…${'x'.repeat(20)}b"`,
      '+ /a\\u000ab: "file"',
      '~ clipboard text: "(empty)" → "(text of length 7)"',
    ]);
    expect(`${printable([])}`).toBe('no changes');
    deepStrictEqual(changes, plain);
  });
});

describe('the plan', () => {
  test('sets a field before the box that disables it, and after the box that enables it', () => {
    const [off, on] = [form(box('B'), field('F', 'a', 'disabled')), form(box('B', 'checked'), field('F', 'b'))];
    expect(plan(off, on)).toEqual(['value textbox:F', 'check checkbox:B']);
    expect(plan(on, off)).toEqual(['check checkbox:B']);
  });

  test('closes new windows, the newest first, before anything else', () => {
    const now = stateOf([window('W', field('F', 'b')), window('Second'), window('Third')]);
    expect(plan(form(field('F', 'a')), now)).toEqual(['close window:Third', 'close window:Second']);
  });

  test('goes back to the current tab after a field on another', () => {
    const tabbed = (value) => {
      const [tab, inner] = [element('tab', 'Two'), field('F', value, 'hidden')];
      const tabs = element('tablist', '', {}, element('tab', 'One', { states: ['selected'] }), tab);
      return stateOf([window('W', tabs, inner)], { pages: new Map([[inner.key, tab.key]]) });
    };
    expect(plan(tabbed('a'), tabbed('b'))).toEqual(['value textbox:F', 'tab tablist']);
  });

  test('tries a fix again only after another has worked, and not for ever', () => {
    const [stuck, other] = compare(
      form(field('F', 'a'), box('B')),
      form(field('F', 'b'), box('B', 'checked')),
    ).differences;
    const progress = new Progress();
    progress.note(stuck, 'it refused');
    expect(progress.mayTry(stuck)).toBe(false);
    let tries = 1;
    for (progress.note(other, undefined); progress.mayTry(stuck); progress.note(other, undefined), tries++)
      progress.note(stuck, 'it refused');
    expect([tries, progress.explain(stuck)]).toEqual([4, 'it refused']);
  });
});

describe('a stored state', () => {
  const sample = () =>
    JSON.parse(readFileSync(new URL('../../../../tests/samples/state-v1/order-form.json', import.meta.url), 'utf8'));
  const control = (state, name) => state.windows[0].controls.find((each) => each.name === name);

  test('of version 1 is read, and equals itself', () => {
    expect(diff(checkState(sample()), sample())).toEqual([]);
  });

  test.each([
    ['has version 2', (state) => state.version++],
    ['state.version is not 1', (state) => Object.assign(state, { version: '1' })],
    ['this is no state', (state) => delete state.format],
    ['state.clipboard is missing', (state) => delete state.clipboard],
    ['it has no window', (state) => state.windows.pop()],
    ['has no value', (state) => delete control(state, 'Name:').value],
    ['.value is not text', (state) => Object.assign(control(state, 'Name:'), { value: null })],
    ['unknown field "chekced"', (state) => Object.assign(control(state, 'Bold'), { chekced: true })],
    ['is on a tab that is not there', (state) => control(state, 'Verbose').page.item++],
    ['has a selected row that is not there', (state) => control(state, 'Fruit:').content.items.pop()],
    ['is no selector', (state) => state.options.ignore.push('buton')],
    ['files.roots is missing', (state) => Object.assign(state, { files: {} })],
  ])('is refused where it %s', (message, damage) => {
    const state = sample();
    damage(state);
    expect(() => checkState(state)).toThrow(message);
  });

  test('is told from its text, its promise, and that of another program', () => {
    expect(() => checkState(JSON.stringify(sample()))).toThrow('Use JSON.parse');
    expect(() => checkState(Promise.resolve(sample()))).toThrow('Await it');
    const other = sample();
    other.app.program = 'mousepad';
    expect(() => checkSameProgram(sample(), other.app)).toThrow('of another app');
  });
});
