import { type Element, flatten, matchSelector, parseSelector, type Role, TreeIndex } from '@paneproof/model';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { audit } from '../audit.js';
import { TREE_RULES } from './index.js';

type Fields = Partial<Element>;

const at = (x: number, y: number, width = 80, height = 30) => ({ bounds: { x, y, width, height } });

function plain(role: Role, name = '', fields: Fields = {}, ...children: Element[]): Element {
  return { role, name, nativeRole: role, states: [], actions: [], children, ...fields };
}

/** It takes the focus, and offers the action of any role. */
const control = (role: Role, name = '', fields: Fields = {}, ...children: Element[]) =>
  plain(role, name, { states: ['focusable'], actions: ['invoke', 'setValue'], ...fields }, ...children);
const button = (name: string, fields?: Fields, ...children: Element[]) => control('button', name, fields, ...children);
const holding = (role: Role, ...children: Element[]) => plain(role, '', {}, ...children);
const win = (...children: Element[]) => plain('window', 'Shop', { nativeRole: 'frame' }, ...children);
const placed = (...children: Element[]) => ({ ...win(...children), ...at(0, 0, 400, 300) });
const app = (...windows: Element[]) => plain('application', 'shop', {}, ...windows);
const tab = (name: string, selected = false) => control('tab', name, { states: selected ? ['selected'] : [] });
const row = (role: Role, ...names: string[]) =>
  holding('row', ...names.map((name, column) => plain(role, name, { column, ...at(column * 80, 0) })));
const closedMenu = (...items: Fields[]) => {
  const entries = items.map((fields) => control('menuitem', '', { ...fields, states: ['hidden'] }));
  return holding('menubar', control('menuitem', 'File', {}, plain('menu', '', { states: ['hidden'] }, ...entries)));
};
const slider = (min: number, max: number, now: number) => control('slider', 'Volume', { range: { min, max, now } });
const on = (framework: string, window: Element) => ({ ...window, framework });

/** Each finding as its rule, with a question mark where it is for review. */
async function findings(tree: Element): Promise<string[]> {
  const { violations, review } = await audit(tree);
  return [...violations.map(({ rule }) => rule), ...review.map(({ rule }) => `${rule}?`)];
}

/** For each rule a tree that breaks it and no other, and the same tree fixed. */
const EXAMPLES: Record<string, [failing: Element, passing: Element]> = {
  'name-missing': [win(button('')), win(button('Save'))],
  'name-blank': [win(button(' \u200b')), win(button('×'))],
  'field-label': [win(control('textbox')), win(control('textbox', 'City:', { label: 'City:' }))],
  'label-in-name': [
    win(button('OK', {}, plain('text', 'Close'))),
    win(button('Close the draft', {}, plain('text', 'Close'))),
  ],
  'image-name': [win(control('img')), win(control('img', 'Map of Oslo'))],
  'window-title': [{ ...win(button('Save')), name: '' }, win(button('Save'))],
  'name-from-code': [win(button('System.Windows.Controls.Image')), win(button('Open system.ini'))],
  'name-repeats-role': [win(button('Save button')), win(button('Button colour'))],
  'name-icon-font': [win(button('Home', { description: '\ue80f' })), win(button('Home', {}, plain('text', '\ue80f')))],
  'name-too-long': [win(button('x'.repeat(513))), win(button('x'.repeat(512)))],
  'name-duplicate': [
    win(holding('generic', button('Remove')), holding('generic', button('remove…'))),
    win(plain('group', 'Billing', {}, button('Remove')), plain('group', 'Shipping', {}, button('Remove'))),
  ],
  'name-repeats-parent': [win(button('Help', {}, button('Help'))), win(plain('group', 'Help', {}, button('Help')))],
  'role-unknown': [
    win(control('generic', 'Dial', { nativeRole: 'Custom', roleDescription: 'custom' })),
    win(control('generic', 'Dial', { nativeRole: 'Custom', roleDescription: 'knob' })),
  ],
  'action-missing': [win(button('Save', { actions: [] })), win(button('Save', { actions: [], states: ['disabled'] }))],
  'action-conflict': [
    win(button('Bold', { nativeRole: 'Button', actions: ['invoke', 'toggle'] })),
    win(button('Bold', { nativeRole: 'toggle button', actions: ['invoke', 'toggle'] })),
  ],
  'control-focusable': [
    win(button('Save', { states: [] })),
    win(button('Save', { states: [], shortcut: 'Control+S' })),
  ],
  'selection-missing': [win(holding('tablist', tab('A'), tab('B'))), win(holding('tablist', tab('A', true), tab('B')))],
  'selection-multiple': [
    win(holding('tablist', tab('A', true), tab('B', true))),
    win(holding('tablist', tab('A'), tab('B', true))),
  ],
  'range-missing': [win(control('slider', 'Volume')), win(slider(0, 10, 0))],
  'range-invalid': [win(slider(0, 10, 11)), win(slider(0, 10, 10))],
  'window-empty': [
    app(win(button('Save')), win(holding('generic'))),
    app(win(button('Save')), win(plain('text', 'Hi'))),
  ],
  'children-missing': [
    win(holding('list', button('Apple'))),
    win(holding('list', holding('listitem', button('Apple')))),
  ],
  'parent-missing': [
    win(plain('listitem', 'Apple')),
    win(holding('list', holding('group', plain('listitem', 'Apple')))),
  ],
  'table-headers': [
    win(holding('table', row('cell', 'Ada', '36'))),
    win(holding('table', row('columnheader', 'Name', 'Age'), row('cell', 'Ada', '36'))),
  ],
  'table-header-name': [
    win(holding('table', row('columnheader', 'Name', ''))),
    win(holding('table', row('columnheader', 'Name', 'Age'))),
  ],
  'heading-level': [
    win(plain('heading', 'A', { level: 3 }, plain('heading', 'B', { level: 2 }))),
    win(plain('heading', 'A', { level: 2 }, plain('heading', 'B', { level: 3 }))),
  ],
  'landmark-nested': [
    win(holding('navigation', holding('main'))),
    win(holding('navigation', holding('document', holding('main')))),
  ],
  'landmark-duplicate': [win(holding('banner'), holding('banner')), win(holding('banner'), holding('main'))],
  'bounds-missing': [placed(button('Save', at(10, 10, 0, 0))), placed(button('Save', at(10, 10)))],
  'target-size': [
    placed(button('Less', at(10, 10, 16, 16)), button('More', at(33, 10, 16, 16))),
    placed(button('Less', at(10, 10, 16, 16)), button('More', at(34, 10, 16, 16))),
  ],
  clipped: [
    placed(button('Save', at(360, 10))),
    placed(plain('generic', '', { scroll: { x: 0, y: 0 }, ...at(0, 0, 400, 300) }, button('Save', at(360, 10)))),
  ],
  overlap: [
    placed(button('Save', at(10, 10)), button('Quit', at(50, 10))),
    placed(button('Save', at(10, 10)), button('Quit', at(89, 10))),
  ],
  'shortcut-duplicate': [
    win(closedMenu({ name: 'Save', shortcut: 'Control+Shift+S' }, { name: 'Send', shortcut: 'Shift+Control+s' })),
    win(closedMenu({ name: 'Save', shortcut: 'Control+S' }), button('Keep', { shortcut: 'Control+S' })),
  ],
  'access-key-duplicate': [
    win(closedMenu({ name: 'Save', accessKey: 'S' }, { name: 'Send', accessKey: 'S' })),
    win(closedMenu({ name: 'Save', accessKey: 'S' }), closedMenu({ name: 'Send', accessKey: 'S' })),
  ],
};

describe.each(TREE_RULES.map(({ id }) => id))('%s', (id) => {
  const [failing, passing] = EXAMPLES[id] ?? [];

  test('fails its example, which no other rule does', async () => {
    expect(new Set(await findings(failing as Element))).toEqual(new Set([id]));
  });

  test('passes its fixed example', async () => {
    expect(await findings(passing as Element)).toEqual([]);
  });
});

test.each<[string, Element, string]>([
  ['a field with only a placeholder', win(control('textbox', '', { placeholder: 'Search' })), 'field-label?'],
  ['an image that may be decoration', win(plain('img')), 'image-name?'],
  ['a tool bar button without focus', win(holding('toolbar', button('Cut', { states: [] }))), 'control-focusable?'],
  ['an item that may show code', win(holding('list', plain('listitem', 'java.util.List'))), 'name-from-code?'],
  ['a text whose box is cut off', placed(plain('text', 'Hi', at(300, 10, 200))), 'clipped?'],
])('%s is for review', async (_, tree, finding) => {
  expect(await findings(tree)).toEqual([finding]);
});

test.each([
  'QPushButton',
  'GtkEntry',
  'pushButton_2',
  'textBox1',
  'edit-copy-symbolic',
  '[object Object]',
  'a.b.C@1f2e',
])('%s comes from code', async (name) => {
  expect(await findings(win(button(name)))).toEqual(['name-from-code']);
});

test.each(['QR code', 'iPhone', 'example.com', 'Windows 11', 'Quit', 'README.md', 'Mailing list', 'ada@example.org'])(
  '%s is a fine name',
  async (name) => {
    expect(await findings(win(button(name), control('list', name)))).toEqual([]);
  },
);

const unfocusable = (name: string, fields?: Fields) => button(name, { states: [], ...fields });

test.each<[string, Element]>([
  [
    'a title bar and scroll bars',
    win(holding('titlebar', unfocusable('')), holding('scrollbar', button('')), button('A')),
  ],
  [
    'a button whose tooltip is a menu item',
    win(closedMenu({ name: 'Save As…' }), unfocusable('Disk', { description: 'Save As' })),
  ],
  ['the field inside a combo box', win(control('combobox', 'Size', {}, control('textbox')))],
  [
    "GTK's window buttons",
    on('GTK3', placed(holding('generic', unfocusable('Close', at(360, 5, 30))), plain('text', 'Hi'))),
  ],
  ["GTK's file dialog", on('GTK3', plain('dialog', 'Open', { nativeRole: 'file chooser' }, button('')))],
  ["GTK 3's combo box, which hides its focus", on('GTK3', win(control('combobox', 'Size', { states: [] })))],
  ["GTK 4's check box, which has no action", on('GTK4', win(control('checkbox', 'Bold', { actions: [] })))],
  ["Qt's overflow button", on('Qt', placed(holding('toolbar', unfocusable('', at(380, 0, 12)))))],
  ["Qt's tab bar arrows", on('Qt', win(holding('tablist', tab('A', true), unfocusable(''))))],
  [
    'a tool button whose job a menu item does',
    win(closedMenu({ name: 'Save…' }), holding('toolbar', unfocusable('Save'))),
  ],
  ['what is hidden', win(button('', { states: ['hidden'] }), button('A'))],
])('%s: no fault of the app', async (_, tree) => {
  expect(await findings(tree)).toEqual([]);
});

test("the fix names the toolkit's own call, and the message the text beside a field", async () => {
  const { violations } = await audit(
    on('Qt', placed(plain('text', 'City:', at(0, 0)), control('textbox', '', at(90, 0)))),
  );

  expect(violations).toEqual([
    {
      rule: 'field-label',
      severity: 'critical',
      wcag: '4.1.2',
      selector: 'textbox',
      role: 'textbox',
      name: '',
      message: 'The textbox has no label: "City:" stands by it, but is not tied to it.',
      fix: expect.stringContaining('setBuddy'),
      ...at(90, 0),
    },
  ]);
});

test("each finding's selector finds its element alone", async () => {
  const names = fc.constantFrom('', 'A', 'a:', ' >> ', '"', '/x/', '\ue001', '\u200b', 'A\tB', 'Save button');
  const roles = fc.constantFrom<Role>('button', 'textbox', 'group', 'generic', 'listitem', 'tab');
  const elements = (depth: number): fc.Arbitrary<Element[]> => {
    if (depth === 0) return fc.constant(0).map(() => []);
    const parts = fc.tuple(roles, names, fc.option(names, { nil: undefined }), elements(depth - 1));
    return fc.array(
      parts.map(([role, name, id, children]) => control(role, name, { id }, ...children)),
      { maxLength: 3 },
    );
  };

  await fc.assert(
    fc.asyncProperty(elements(3), async (children) => {
      const tree = app(win(button(''), ...children));
      // A place of its own tells which element a finding is about.
      for (const [x, each] of flatten(tree).entries()) Object.assign(each, at(x, 0));
      const { violations, review } = await audit(tree);
      const index = new TreeIndex(tree);
      for (const { selector, bounds } of [...violations, ...review])
        expect(matchSelector(parseSelector(selector), index).map((each) => each.bounds)).toEqual([bounds]);
    }),
  );
});

test('a dialog inside a window is not taken for an empty window', async () => {
  expect(await findings(app(win(plain('dialog', 'Discard?', {}, button('Yes')))))).toEqual([]);
});
