import { printStatement } from '@paneproof/model';
import { expect, test } from 'vitest';
import { keysOf } from '../live/chords.js';
import { Reading } from '../live/reading.js';
import { Interpreter } from './interpreter.js';
import { Script } from './script.js';

const el = (role, name, more = {}, children = []) => ({
  ...{ key: `${role} ${name}`, role, name, nativeRole: '', states: [], actions: [], children },
  ...more,
});
const at = (y, height = 20) => ({ bounds: { x: 0, y, width: 200, height } });
const field = (name, value, ...states) => el('textbox', name, { value, states: ['editable', ...states] });
const password = (...states) => field('Password', undefined, 'password', ...states);
const window = (children, more = {}) =>
  el(
    'window',
    'Main',
    { ...at(0, 400), window: { id: 1, kind: 'normal', active: true, ...at(0, 400) }, ...more },
    children,
  );
const app = (...children) => new Reading(el('application', 'app', {}, [window(children)]));
const GONE = new Reading(el('application', 'app'));

/** Feeds an interpreter, and keeps all that its script has ever shown. */
function recorder() {
  const script = new Script();
  const interpreter = new Interpreter(script, 400);
  const lines = () => script.entries.map(({ statement }) => printStatement(statement).split('\n').at(-1));
  const shown = [];
  const feed = (input, observation) => {
    if (interpreter.continues(input)) interpreter.continueWith(input);
    else interpreter.start(input, observation);
    shown.push(...lines());
  };
  return {
    shown,
    type: (text, reading, earlier?) => keysOf(text).map((key) => feed(key, { reading, earlier })),
    press: (character, modifiers, reading) => feed({ type: 'key', key: { character }, modifiers }, { reading }),
    click(y, reading, time = 0, earlier?) {
      for (const type of ['press', 'release'])
        feed({ type, button: 'left', point: { x: 30, y }, modifiers: [], time }, { reading, earlier });
    },
    see(reading) {
      interpreter.see(reading);
      shown.push(...lines());
    },
    finish(reading?) {
      interpreter.finish(reading);
      shown.push(...lines());
      return lines();
    },
  };
}

test('keys that a field does not show as they were typed stay keys', () => {
  const { type, finish } = recorder();
  type('19+23=', app(field('Display', '0', 'focused')));

  expect(finish(app(field('Display', '42', 'focused')))).toEqual([
    "await app.locator('textbox:Display').pressSequentially('19+23=');",
  ]);
});

test('a click on a check box is check(), also where the read from before it shows its effect already', () => {
  const { click, finish } = recorder();
  const box = (...states) => app(el('checkbox', 'Express', { ...at(0), states }));
  click(10, box('checked'), 0, box());

  expect(finish(box('checked'))).toEqual(["await app.locator('checkbox:Express').check();"]);
});

test('what selects text stays, unless typing follows', () => {
  const { type, press, see, finish } = recorder();
  const holding = (value) => app(field('Name', value, 'focused'));
  for (const [before, text] of [
    ['old', 'Ada'],
    ['Ada', 'Bob'],
  ]) {
    press('a', ['Control'], holding(before));
    type(text, holding(before));
    see(holding(text));
  }
  press('a', ['Control'], holding('Bob'));

  expect(finish(holding('Bob'))).toEqual([
    "await app.locator('textbox:Name').fill('Bob');",
    "await app.locator('textbox:Name').press('Control+a');",
  ]);
});

test('Enter stays Enter where another field gains a line by it', () => {
  const { type, finish } = recorder();
  type('\n', app(field('Text', 'hi'), field('File name', 'a.txt', 'focused')));

  expect(finish(app(field('Text', 'hi\n', 'focused')))).toEqual([
    "await app.locator('textbox:File name').press('Enter');",
  ]);
});

test("an input method's text is filled in", () => {
  const { type, finish } = recorder();
  type('sekai', app(field('Name', '', 'focused')));

  expect(finish(app(field('Name', '世界', 'focused')))).toEqual(["await app.locator('textbox:Name').fill('世界');"]);
});

test('text is filled in although Enter has closed its window before it was read', () => {
  const { type, finish } = recorder();
  type('Ada', app(field('Name', '', 'focused')));

  expect(finish(GONE)).toEqual(["await app.locator('textbox:Name').fill('Ada');"]);
});

test('keys that were quicker than the reads go to the field that shows them', () => {
  const { type, see, finish } = recorder();
  const [earlier, late] = [app(field('Name', ''), password()), app(field('Name', 'Ada'), password('focused'))];
  type('Ada', late, earlier);
  see(late);
  type('\tsecret', late, earlier);

  expect(finish(late)).toEqual([
    "await app.locator('textbox:Name').fill('Ada');",
    "await app.window().press('Tab');",
    "await app.locator('textbox:Password').fill(TEST_PASSWORD);",
  ]);
});

test.each([
  ['the focus was last seen elsewhere', app(field('Name', '', 'focused'), password()), true, GONE],
  ['nothing says that it has the focus', app(password()), false, app(password())],
  [
    'the focus has moved on by itself',
    app(el('button', 'Go', { states: ['focused'] })),
    false,
    app(password('focused')),
  ],
  [
    'a field says only later that it hides its text',
    app(field('Password', '', 'focused')),
    false,
    app(password('focused')),
  ],
  [
    'the window has no tree',
    new Reading(el('application', 'app', {}, [window([], { opaque: true })])),
    false,
    undefined,
  ],
  ['the window was never read', GONE, true, GONE],
])('what may be a password is never shown where %s', (_, reading, isLate, after) => {
  const { type, see, finish, shown } = recorder();
  for (const character of 'ж§') {
    type(character, reading, isLate ? reading : undefined);
    if (after) see(after);
  }

  expect(finish(after)).toEqual([expect.stringMatching(/\(TEST_\w+\);$/)]);
  expect(shown.join()).not.toMatch(/[ж§]/);
});

test('two quick clicks are two on a button, and one double click on an item', () => {
  const { click, finish } = recorder();
  const reading = app(el('button', '7', at(0)), el('listitem', 'Apple', at(40)));
  for (const y of [10, 10, 50, 50]) click(y, reading);
  click(50, reading, 2000);

  expect(finish()).toEqual([
    "await app.locator('button:7').click();",
    "await app.locator('button:7').click();",
    "await app.locator('listitem:Apple').dblclick();",
    "await app.locator('listitem:Apple').click();",
  ]);
});

test('a click on a canvas keeps its place, and one on a label is for its button', () => {
  const { click, finish } = recorder();
  const reading = app(el('img', 'Map', at(100, 200)), el('button', 'Go', at(0), [el('text', 'Go on', at(5, 10))]));
  click(150, reading);
  click(10, reading);

  expect(finish()).toEqual([
    "await app.locator('img:Map').click({ position: { x: 30, y: 50 } });",
    "await app.locator('button:Go').click();",
  ]);
});
