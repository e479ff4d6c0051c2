import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { flatten, textOf } from '../element.js';
import { foldText } from '../names.js';
import { printOutline } from '../outline.js';
import { explainMiss } from './explain.js';
import { matchSelector } from './match.js';
import { needsOf } from './needs.js';
import { parseSelector } from './parse.js';
import { Suggester } from './suggest.js';
import { TreeIndex } from './tree-index.js';

const el = (role, name = '', more = {}, children = []) => ({
  role,
  name,
  nativeRole: '',
  states: [],
  actions: [],
  children,
  ...more,
});
const app = (...windows) => el('application', 'app', {}, windows);
const inWindow = (...children) => app(el('window', 'Main', {}, children));
const find = (tree, selector) => matchSelector(parseSelector(selector), new TreeIndex(tree));
const names = (tree, selector) => find(tree, selector).map(({ name }) => name);
const at = (x, y, width = 60, height = 20) => ({ bounds: { x, y, width, height } });

describe('a bare name', () => {
  test.each([
    'save as',
    'Save\u00a0 As',
    'Save As…',
    'Save As...',
    'Save As:',
    'Save As\tCtrl+S',
    '\u200fSave As\u200e',
    ' Save As ',
  ])('Save As equals %j', (name) => {
    expect(find(inWindow(el('button', name)), 'button:Save As')).toHaveLength(1);
  });

  test('ignores the Unicode form, but is never a part of the name', () => {
    expect(names(inWindow(el('button', 'Cafe\u0301'), el('button', 'Café au lait')), 'button:café')).toEqual([
      'Cafe\u0301',
    ]);
  });

  test('is never emptied', () => {
    const tree = inWindow(el('button', '…'), el('button', ':'), el('button', ''));
    expect([names(tree, 'button:…'), names(tree, 'button::'), names(tree, 'button:""')]).toEqual([['…'], [':'], ['']]);
  });
});

test('a role matches its kinds', () => {
  const tree = app(
    el('window', 'w', {}, [el('menuitemcheckbox', 'c'), el('menuitem', 'm')]),
    el('dialog', 'd'),
    el('alertdialog', 'a'),
  );
  expect([
    names(tree, 'window'),
    names(tree, 'dialog'),
    names(tree, 'menuitem'),
    names(tree, 'menuitemcheckbox'),
  ]).toEqual([['w', 'd', 'a'], ['d', 'a'], ['c', 'm'], ['c']]);
});

test('any role gives the innermost of nested matches', () => {
  expect(find(inWindow(el('status', 'Ready', {}, [el('text', 'Ready')])), '*:Ready').map(({ role }) => role)).toEqual([
    'text',
  ]);
});

test('hidden elements are skipped unless asked for', () => {
  const hidden = { states: ['hidden'] };
  const tree = inWindow(el('button', 'shown'), el('group', 'g', hidden, [el('button', 'inside', hidden)]));
  expect(names(tree, 'button')).toEqual(['shown']);
  expect(names(tree, 'button[hidden]')).toEqual(['inside']);
  expect(names(tree, 'button[hidden=any]')).toEqual(['shown', 'inside']);
  expect(names(tree, 'group[hidden] >> button')).toEqual(['inside']);
});

test('nested scopes give each match once, in tree order', () => {
  const tree = inWindow(el('group', '', {}, [el('group', '', {}, [el('button', 'a')]), el('button', 'b')]));
  expect(names(tree, 'group >> button')).toEqual(['a', 'b']);
  expect(names(tree, 'button:b >> or=(button:a)')).toEqual(['a', 'b']);
});

test('the main window is the oldest that is no dialog or popup, else the oldest dialog', () => {
  const [popup, dialog, main] = [
    el('window', 'p', { window: { kind: 'popup' } }),
    el('dialog', 'd'),
    el('window', 'm'),
  ];
  expect(names(app(popup, dialog, main, el('window', 'later')), 'window=main')).toEqual(['m']);
  expect(names(app(popup, dialog), 'window=main')).toEqual(['d']);
});

test("a field's text is its value; another's is its own, else its descendants', else its name", () => {
  expect(textOf(el('textbox', 'Name', { value: '' }))).toBe('');
  expect(textOf(el('group', 'n', { text: 'own' }, [el('text', 'inner')]))).toBe('own');
  expect(
    textOf(el('group', 'n', {}, [el('text', 'a'), el('text', 'x', { states: ['hidden'] }), el('button', 'b')])),
  ).toBe('a b');
  expect(textOf(el('button', 'n'))).toBe('n');
});

test('a field without a label relation takes the text just left of or above it', () => {
  const tree = inWindow(
    el('text', 'Left', at(0, 0)),
    el('textbox', '', { id: 'left', ...at(70, 0) }),
    el('textbox', '', { id: 'second', ...at(140, 0) }),
    el('text', 'Above', at(0, 100)),
    el('textbox', '', { id: 'below', ...at(0, 125) }),
    el('textbox', '', { id: 'far', ...at(0, 400) }),
    el('text', 'Near', at(0, 600)),
    el('textbox', '', { id: 'related', label: 'Other', ...at(70, 600) }),
  );
  const ids = (label) => find(tree, `label=${label}`).map(({ id }) => id);
  expect([ids('left'), ids('above'), ids('near'), ids('other')]).toEqual([['left'], ['below'], [], ['related']]);
});

test('a check box without a name takes the nearer text beside it', () => {
  const tree = inWindow(
    el('checkbox', '', { id: 'first', ...at(0, 0) }),
    el('text', 'Bold', at(62, 0)),
    el('checkbox', '', { id: 'second', ...at(140, 0) }),
    el('text', 'Italic', at(202, 0)),
    el('text', 'Sync', at(0, 100)),
    el('switch', '', { id: 'right', ...at(200, 100) }),
    el('text', 'Before', at(0, 200)),
    el('checkbox', '', { id: 'between', ...at(70, 200) }),
    el('text', 'After', at(140, 200)),
    el('text', 'Other', at(0, 300)),
    el('checkbox', 'Named', at(70, 300)),
  );
  const ids = (label) => find(tree, `label=${label}`).map(({ id }) => id);
  expect(['bold', 'italic', 'sync'].map(ids)).toEqual([['first'], ['second'], ['right']]);
  expect(['before', 'after', 'other'].flatMap(ids)).toEqual([]);
});

test('a text in another pane labels no field', () => {
  const tree = inWindow(
    el('list', '', {}, [el('text', 'Inbox', at(0, 0))]),
    el('textbox', '', at(70, 0)),
    el('group', 'Sender', {}, [el('text', 'Name', at(0, 100)), el('textbox', '', at(70, 100))]),
  );
  expect([find(tree, 'label=Inbox').length, find(tree, 'label=Name').length]).toEqual([0, 1]);
});

test.each([
  ['button:"Open"', '"Open…" has a trailing "…"'],
  ['button:"open…"', '"Open…" differs in letter case'],
  ['button:"Open..."', 'it is written "Open…"'],
  ['text="Open"', '"Open…" has a trailing "…"'],
])('a near miss of %s says how it differs', (selector, difference) => {
  const lines = explainMiss(parseSelector(selector), new TreeIndex(inWindow(el('button', 'Open…'))));
  expect(lines[1]).toContain(`(${difference})`);
});

describe('a miss', () => {
  const dialog = el('dialog', 'Save As', {}, [
    el('button', 'Cancel'),
    el('button', 'Save'),
    el('checkbox', 'Hidden files'),
  ]);
  const tree = app(el('window', 'Main', {}, [el('menuitem', 'Quit', { states: ['hidden'] })]), dialog);
  const explain = (selector) => explainMiss(parseSelector(selector), new TreeIndex(tree));

  test.each([
    ['button:Sve', ['Nearest in dialog "Save As":', '  button:Save', '  button:Cancel']],
    [
      'button:Hidden files',
      ['Nearest in dialog "Save As":', '  checkbox:Hidden files', '  button:Cancel', '  button:Save'],
    ],
    ['checkbox[checked]', ['Nearest in dialog "Save As":', '  checkbox:Hidden files  (not checked)']],
    [
      'menuitem:Quit',
      ['Nearest in window "Main":', '  menuitem[hidden]:Quit  (hidden: open the menu, tab or window that holds it)'],
    ],
    ['dialog:Save >> button', ['Nothing matches dialog:Save.', 'Nearest in application "app":', '  dialog:Save As']],
    [
      'button >> nth=2',
      ['button matches 2 elements, but nth=2 leaves none:', '  1) button:Cancel', '  2) button:Save'],
    ],
    ['slider', ['The app shows no slider.', 'Its windows:', '  window "Main"', '  dialog "Save As"']],
  ])('of %s is explained', (selector, lines) => {
    expect(explain(selector).slice(0, lines.length)).toEqual(lines);
  });
});

describe('on any tree', () => {
  const ROLES = ['button', 'text', 'group', 'generic', 'textbox', 'menuitem', 'menuitemradio'];
  const NAMES = ['', 'OK', 'ok', 'OK:', 'OK…', 'a::', 'a >> b', '"q"', '/x/', '(', 'x\ty', '…', 'two\nlines', 'x  # y'];
  const { element } = fc.letrec((tie) => ({
    element: fc
      .tuple(
        fc.constantFrom(...ROLES),
        fc.constantFrom(...NAMES),
        fc.constantFrom(undefined, undefined, 'id', 'a:b'),
        fc.nat(7),
        fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('element'), { maxLength: 4 })),
      )
      .map(([role, name, id, dice, children]) => {
        const made = el(role, name, { id }, children);
        if (dice === 0) for (const each of flatten(made)) each.states = ['hidden'];
        return made;
      }),
  }));
  const trees = fc.array(element, { maxLength: 5 }).map((children) => inWindow(...children));
  const SEEDED = { seed: 7, numRuns: 500 };

  test('the suggested selector finds its element alone', () => {
    fc.assert(
      fc.property(trees, (tree) => {
        const suggester = new Suggester(new TreeIndex(tree));
        for (const each of flatten(tree).slice(1)) {
          const found = find(tree, suggester.suggest(each));
          expect(found).toHaveLength(1);
          expect(found[0]).toBe(each);
        }
      }),
      SEEDED,
    );
  });

  test('each line of the outline starts with a selector for another element', () => {
    fc.assert(
      fc.property(trees, (tree) => {
        const lines = printOutline(tree, { hidden: true }).trimEnd().split('\n');
        const found = lines.flatMap((line) => find(tree, line.trim().split('  # ')[0]));
        expect(new Set(found).size).toBe(lines.length);
        expect(found).toHaveLength(lines.length);
      }),
      SEEDED,
    );
  });

  test('a tree that is cut down to the hint gives the same matches', () => {
    const part = fc
      .tuple(
        fc.constantFrom(...ROLES, '*'),
        fc.constantFrom('', ':ok', ':"OK"', ':/K/', '[name*="o"]', '[hidden]', '#id'),
      )
      .map((pair) => pair.join(''));
    const link = fc.oneof(
      part,
      fc.constantFrom('nth=0', 'nth=-1'),
      part.map((inner) => `has=(${inner})`),
      part.map((inner) => `or=(${inner})`),
    );
    fc.assert(
      fc.property(trees, part, fc.array(link, { maxLength: 2 }), (tree, first, rest) => {
        const selector = [first, ...rest].join(' >> ');
        const { wanted, hidden } = needsOf(parseSelector(selector));
        const fits = (each) =>
          wanted.some(
            ({ roles, name }) => (roles?.includes(each.role) ?? true) && foldText(each.name).includes(name ?? ''),
          );
        const cut = (each) => {
          const children = each.children.flatMap(cut);
          return (hidden || !each.states.includes('hidden')) && (children.length > 0 || fits(each))
            ? [{ ...each, children, original: each }]
            : [];
        };
        const small = app({
          ...tree.children[0],
          original: tree.children[0],
          children: tree.children[0].children.flatMap(cut),
        });
        expect(find(small, selector).map(({ original }) => flatten(tree).indexOf(original))).toEqual(
          find(tree, selector).map((each) => flatten(tree).indexOf(each)),
        );
      }),
      { ...SEEDED, numRuns: 3000 },
    );
  });

  test.each([
    ['button:OK >> nth=0', true],
    ['dialog:Save >> button[disabled] >> nth=0', true],
    ['button:OK >> nth=1', false],
    ['group >> button:OK >> nth=0', false],
    ['list >> nth=0 >> listitem', false],
    ['*:OK >> nth=0', false],
    ['button:/OK/ >> nth=0', false],
    ['button[hidden] >> nth=0', false],
  ])('whether a read for %s may stop at the first match: %s', (selector, mayStop) => {
    expect(needsOf(parseSelector(selector)).firstOf !== undefined).toBe(mayStop);
  });
});
