/** Trees in the shapes that Microsoft's documentation and the toolkits' sources describe. None of them was recorded. */
import { flatten, type LiveElement, type NativeWindow, type Rect, textOf } from '@paneproof/model';
import { describe, expect, test } from 'vitest';
import {
  ExpandCollapseState_Collapsed,
  ExpandCollapseState_Expanded,
  STATE_SYSTEM_CHECKED,
} from '../bindings/constants.js';
import { CONTROL_TYPES, type ControlType, HEADING_LEVEL_NONE } from '../bindings/ids.js';
import { placeOnce } from './assemble.js';
import type { Properties, UiaNode } from './node.js';
import { toTopLevel } from './to-element.js';

let serial = 0;
function node(type: ControlType, Name = '', properties: Properties = {}, children: UiaNode[] = []): UiaNode {
  return { key: String(serial++), properties: { ControlType: CONTROL_TYPES[type], Name, ...properties }, children };
}
const at = (x: number, y: number, width = 50, height = 20): Properties => ({
  BoundingRectangle: [x, y, width, height],
});
const gridItem = (GridItemRow: number, GridItemColumn: number): Properties => ({
  IsGridItemPatternAvailable: true,
  GridItemRow,
  GridItemColumn,
});
const windowAt = (bounds: Rect, kind: NativeWindow['kind'] = 'normal'): NativeWindow => ({
  id: 1,
  pid: 1,
  title: '',
  kind,
  bounds,
  state: 'normal',
  active: true,
});
const MAIN = windowAt({ x: 0, y: 0, width: 800, height: 600 });
const map = (root: UiaNode, window = MAIN): LiveElement => toTopLevel(root, window, { nameOf: () => undefined });
const inWindow = (...children: UiaNode[]): LiveElement[] => map(node('Window', '', {}, children)).children;
const cellsOf = (table: LiveElement | undefined): string[] =>
  flatten(table ?? map(node('Window')))
    .filter(({ role }) => role === 'cell' || role === 'columnheader')
    .map(({ name, row, column }) => `${row ?? 'head'},${column} ${name}`);
const TWO_BY_TWO = ['head,0 Name', 'head,1 Age', '0,0 Ada', '0,1 36', '1,0 Alan', '1,1 41'];
const PEOPLE = [
  ['Ada', '36'],
  ['Alan', '41'],
];

test('a sheet of which only some columns were read says how many it has', () => {
  const sheet = (GridColumnCount: number) => ({
    ...node('Table', '', { GridRowCount: 1, GridColumnCount }, [node('DataItem', 'A1', gridItem(0, 0))]),
    partial: {},
  });

  expect(inWindow(sheet(16_384), sheet(1)).map(({ columnCount }) => columnCount)).toEqual([16_384, undefined]);
});

test('a combo box around a password field gives no value', () => {
  const [box] = inWindow(node('ComboBox', '', {}, [node('Edit', '', { IsPassword: true, ValueValue: 'hunter22' })]));

  expect(box?.states).toContain('password');
  expect(JSON.stringify(box)).not.toContain('hunter22');
});

describe('a table has one shape', () => {
  test('from cells without rows, as Qt gives', () => {
    const headers = [node('Header', 'Name', at(20, 0)), node('Header', 'Age', at(70, 0))];
    const cells = PEOPLE.flatMap((row, r) => [
      node('HeaderItem', `${r + 1}`, at(0, 20 + 20 * r)),
      ...row.map((text, c) => node('DataItem', text, gridItem(r, c))),
    ]);
    const [table] = inWindow(node('Table', '', { GridRowCount: 2 }, [...headers, ...cells]));
    expect(cellsOf(table)).toEqual(TWO_BY_TWO);
    expect(table?.children[1]?.children.map(({ role }) => role)).toEqual(['rowheader', 'cell', 'cell']);
    expect(table).toMatchObject({ rowCount: 2 });
  });

  test("from a DataGridView's cells, which are named by their place", () => {
    const forms = { FrameworkId: 'WinForm' };
    const top = node(
      'Custom',
      'Top Row',
      forms,
      ['Top Left Header Cell', 'Name', 'Age'].map((name) => node('Header', name, forms)),
    );
    const rows = PEOPLE.map((row, r) =>
      node('Custom', `Row ${r}`, forms, [
        node('Header', `Row ${r}`),
        ...row.map((ValueValue) => node('DataItem', `Column Row ${r}`, { ValueValue })),
      ]),
    );
    const [table] = inWindow(node('Table', '', forms, [top, ...rows]));
    expect(cellsOf(table)).toEqual(TWO_BY_TWO);
    expect(table?.children[1]?.name).toBe('Ada 36');
  });

  test('from a web page, which counts its header as a row', () => {
    const rows = [['Name', 'Age'], ...PEOPLE].map((row, r) =>
      node(
        'DataItem',
        '',
        { AriaRole: 'row' },
        row.map((text, c) => node('DataItem', text, { ...gridItem(r, c), AriaRole: r ? 'gridcell' : 'columnheader' })),
      ),
    );
    const [table] = inWindow(node('Table', '', { AriaRole: 'table', GridRowCount: 3 }, rows));
    expect(cellsOf(table)).toEqual(TWO_BY_TWO);
    expect(table?.rowCount).toBe(2);
    expect(table?.truncated).toBeUndefined();
  });

  test('and says so when a grid has made only some of its rows', () => {
    const row = node('DataItem', 'Shop.Person', { FrameworkId: 'WPF' }, [node('Custom', 'Ada', gridItem(7, 0))]);
    const [table] = inWindow(node('DataGrid', '', { GridRowCount: 50 }, [row]));
    expect(table).toMatchObject({ truncated: true, rowCount: 50, children: [{ role: 'row', row: 7, name: 'Ada' }] });
  });
});

describe('IsOffscreen', () => {
  const pane = (...children: UiaNode[]) =>
    inWindow(node('Pane', '', { ...at(0, 0, 100, 100), ScrollVerticallyScrollable: true }, children))[0];
  test.each<[string, UiaNode, string[]]>([
    ['beyond the viewport, though not set', node('Button', '', at(0, 200)), ['offscreen']],
    [
      'on an item without bounds',
      node('ListItem', '', { IsOffscreen: true, IsScrollItemPatternAvailable: true }),
      ['offscreen'],
    ],
    ['on a control without bounds', node('Button', '', { IsOffscreen: true }), ['hidden']],
    ['on a control within the viewport', node('Button', '', { ...at(0, 0), IsOffscreen: true }), ['hidden']],
    ['not set, in view', node('Button', '', at(0, 0)), []],
  ])('%s', (_, child, states) => {
    expect(pane(child)?.children[0]?.states).toEqual(states);
  });

  test('what a collapsed item holds is hidden', () => {
    const inner = node('TreeItem', 'Letters', { IsOffscreen: true, IsScrollItemPatternAvailable: true });
    const [item] = inWindow(
      node('TreeItem', 'Documents', { ExpandCollapseExpandCollapseState: ExpandCollapseState_Collapsed }, [inner]),
    );
    expect(item?.children[0]).toMatchObject({ states: ['hidden'], level: 2 });
    expect(item && textOf(item)).toBe('Documents');
  });
});

describe('a control that is built of parts is one element', () => {
  test('a combo box', () => {
    const parts = [
      node('Edit', 'File name:', { ValueValue: 'a.txt', ValueIsReadOnly: false, HasKeyboardFocus: true }),
      node('Button', 'Open'),
    ];
    expect(inWindow(node('ComboBox', 'File name:', {}, parts))).toMatchObject([
      { role: 'combobox', value: 'a.txt', states: ['focused', 'editable'], children: [] },
    ]);
  });

  test('an edit control and its up-down control', () => {
    const arrows = node('Spinner', '', {
      ClassName: 'msctls_updown32',
      RangeValueValue: 3,
      RangeValueMinimum: 0,
      RangeValueMaximum: 9,
    });
    expect(inWindow(node('Edit', 'Copies', { ValueValue: '3' }), arrows)).toMatchObject([
      { role: 'spinbutton', name: 'Copies', range: { min: 0, max: 9, now: 3 } },
    ]);
  });

  test('a tab, whose page stands beside it', () => {
    const tab = node('TabItem', 'General', at(0, 0), [
      node('Text', 'General', at(2, 2, 40, 10)),
      node('Button', 'Reset', at(0, 40)),
    ]);
    expect(inWindow(node('Tab', '', {}, [tab]))[0]?.children).toMatchObject([
      { role: 'tab', children: [] },
      { role: 'tabpanel', name: 'General', children: [{ name: 'Reset' }] },
    ]);
  });
});

test.each<[string, UiaNode, Partial<LiveElement>]>([
  ['a toggle button is pressed', node('Button', '', { ToggleToggleState: 1 }), { role: 'button', states: ['pressed'] }],
  [
    'a selected radio button is checked',
    node('RadioButton', '', { SelectionItemIsSelected: true }),
    { states: ['checked'] },
  ],
  [
    'Active Accessibility stands in for Toggle',
    node('CheckBox', '', { LegacyIAccessibleState: STATE_SYSTEM_CHECKED }),
    { states: ['checked'] },
  ],
  [
    'a document that takes text is a text box',
    node('Document', '', { ValueIsReadOnly: false, ValueValue: 'a\r\nb\rc' }),
    { role: 'textbox', value: 'a\nb\nc' },
  ],
  [
    'a text with a level is a heading',
    node('Text', '', { HeadingLevel: HEADING_LEVEL_NONE + 2 }),
    { role: 'heading', level: 2 },
  ],
  ['a window inside a window is a group', node('Window'), { role: 'group' }],
  ['a menu item loses its shortcut', node('MenuItem', 'New\tCtrl+N'), { name: 'New', shortcut: 'Control+N' }],
  ['a file name is no class name', node('ListItem', 'Notes.Txt', { FrameworkId: 'WPF' }), { name: 'Notes.Txt' }],
  [
    'a class name gives way to the text',
    node('ListItem', 'Shop.Fruit', { FrameworkId: 'WPF' }, [node('Text', 'Fig')]),
    { name: 'Fig' },
  ],
  ['a control outside the control view stays', node('Button', 'Go', { IsControlElement: false }), { role: 'button' }],
])('%s', (_, child, expected) => {
  expect(inWindow(child)).toMatchObject([expected]);
});

test('a window with nothing but a title bar and panes is opaque', () => {
  expect(map(node('Window', '', {}, [node('TitleBar', '', {}, [node('Button', 'Close')]), node('Pane')])).opaque).toBe(
    true,
  );
  expect(map(node('Window', '', {}, [node('Pane', '', {}, [node('Button')])])).opaque).toBeUndefined();
});

describe("an open menu's items are in its window, once", () => {
  test.each([true, false])('where the popup shows them too: %s', (inBoth) => {
    const item = node('MenuItem', 'New', at(10, 40));
    const opener = node('MenuItem', 'File', { ExpandCollapseExpandCollapseState: ExpandCollapseState_Expanded }, [
      item,
    ]);
    const trees = [
      { window: MAIN, node: node('Window', '', {}, [opener]) },
      {
        window: windowAt({ x: 10, y: 40, width: 100, height: 100 }, 'popup'),
        node: node('Window', '', {}, inBoth ? [{ ...item }] : []),
      },
    ];
    placeOnce(trees);
    expect(trees.map((tree) => flatten(map(tree.node, tree.window)).map(({ name }) => name))).toEqual([
      ['', 'File'],
      ['', '', 'New'],
    ]);
  });
});

test('the items of a disabled list are disabled', () => {
  const lists = inWindow(
    ...[true, false].map((IsEnabled) => node('List', '', { IsEnabled }, [node('ListItem', 'Apple')])),
  );

  expect(lists.map(({ children }) => children[0]?.states.includes('disabled'))).toEqual([false, true]);
});
