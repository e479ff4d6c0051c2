import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { flatten, printOutline, TEXT_LIMIT, TREE_DEPTH_LIMIT, TREE_SIZE_LIMIT } from '@paneproof/model';
import { zipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { CONTROL_TYPES, type ControlType, PROPERTIES, type PropertyName } from '../bindings/ids.js';
import { readSavedTree } from './read-saved-tree.js';

const folder = mkdtempSync(path.join(tmpdir(), 'paneproof-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Uint8Array, view?: 'raw' | 'control' | 'content') {
  const file = path.join(folder, 'saved.snapshot');
  writeFileSync(file, content);
  return readSavedTree(file, { view });
}

function element(type: ControlType, values: Partial<Record<PropertyName, unknown>>, Children: object[] = []): object {
  const entries = Object.entries({ ControlType: CONTROL_TYPES[type], ...values });
  return {
    Properties: Object.fromEntries(entries.map(([name, Value]) => [PROPERTIES[name as PropertyName][0], { Value }])),
    Children,
  };
}

const insights = JSON.stringify(
  element('Pane', { ClassName: '#32769' }, [
    element('Window', { Name: 'Café', NativeWindowHandle: 1 }, [
      element('Edit', { LabeledBy: 'text "Größe"', ValueValue: '十' }),
      element('Edit', { Name: 'PIN', IsPassword: true, ValueValue: 'secret' }),
      element('Image', { IsControlElement: false }),
      element('Separator', { IsContentElement: false }),
      element('Window', { Name: 'Sure?', NativeWindowHandle: 2, WindowIsModal: true }),
    ]),
  ]),
  undefined,
  2,
);
const utf16 = (text: string): Buffer => Buffer.from(text, 'utf16le');

describe("Accessibility Insights' format", () => {
  test.each<[string, string | Uint8Array]>([
    ['UTF-8', insights],
    ['a byte-order mark and CR LF', `\ufeff${insights.replaceAll('\n', '\r\n')}`],
    ['UTF-16 with a mark', utf16(`\ufeff${insights}`)],
    ['big-endian UTF-16', utf16(`\ufeff${insights}`).swap16()],
    ['a zip archive', zipSync({ 'el.snapshot': Buffer.from(`\ufeff${insights}`), 'scshot.png': Buffer.alloc(8) })],
  ])('is read from %s', async (_, content) => {
    const tree = await read(content);
    expect(tree.children.map(({ role, name }) => [role, name])).toEqual([
      ['window', 'Café'],
      ['dialog', 'Sure?'],
    ]);
    expect(tree.children[0]?.children[0]).toMatchObject({
      role: 'textbox',
      name: 'Größe',
      label: 'Größe',
      value: '十',
    });
  });

  test('never gives a password', async () => {
    expect(JSON.stringify(await read(insights))).not.toContain('secret');
  });

  test.each([
    ['raw', ['textbox', 'textbox', 'img', 'separator']],
    ['control', ['textbox', 'textbox', 'separator']],
    ['content', ['textbox', 'textbox']],
  ] as const)('has a %s view', async (view, roles) => {
    expect((await read(insights, view)).children[0]?.children.map(({ role }) => role)).toEqual(roles);
  });
});

describe('our own JSON', () => {
  test('comes back as it was saved, bare or in an envelope', async () => {
    const tree = await read(insights);
    expect(await read(JSON.stringify(tree))).toEqual(tree);
    expect(await read(utf16(`\ufeff${JSON.stringify({ ok: true, data: tree })}\r\n`))).toEqual(tree);
  });

  test('may start at any element, and leave out what is empty', async () => {
    expect(printOutline(await read('{ "role": "button", "name": "OK", "value": null }'))).toBe('button:OK\n');
  });
});

test.each<[string, string | Uint8Array, string]>([
  ['an empty file', '', 'it is empty'],
  ['JSON that is cut short', insights.slice(0, 100), 'damaged or cut short'],
  [
    'text in a code page',
    Buffer.from('{ "role": "button", "name": "Café" }', 'latin1'),
    'is not valid UTF-8. Save it again',
  ],
  ['other JSON', '{ "name": "paneproof" }', 'neither'],
  ['a list', '[]', 'neither'],
  ['a damaged archive', zipSync({ 'el.snapshot': Buffer.from(insights) }).subarray(0, 60), 'damaged zip archive'],
  ['another archive', zipSync({ 'a.txt': Buffer.from('a') }), 'without a readable el.snapshot'],
  ['a child that is no element', JSON.stringify(element('Window', {}, [{}])), 'Children[0] is no element'],
  ['an element without a type', '{ "Properties": {} }', 'has no control type'],
  [
    'an unknown role',
    '{ "role": "window", "children": [{ "role": "knob" }] }',
    'children[0].role has the unknown value "knob"',
  ],
  [
    'a name that is nested without end',
    `{"role":"group","name":${'['.repeat(1e5)}${']'.repeat(1e5)}}`,
    'name is not text',
  ],
])('%s gives INVALID_FILE', async (_, content, cause) => {
  await expect(read(content)).rejects.toMatchObject({ code: 'INVALID_FILE', message: expect.stringContaining(cause) });
});

const KINDS = [
  ['our own', '{"role":"group","name":"x","children":['],
  ["Accessibility Insights'", '{"Properties":{"30003":{"Value":50026}},"Children":['],
];
const nested = (open: string, levels: number) => open.repeat(levels) + ']}'.repeat(levels);

test.each(KINDS)(
  'a tree in %s format is read up to the limits, and no further',
  async (_, open) => {
    const holding = (count: number) => `${open}${Array(count).fill(`${open}]}`)}]}`;
    const refusal = (words: string) => ({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining(words) });

    expect(flatten(await read(nested(open, TREE_DEPTH_LIMIT)))).toHaveLength(TREE_DEPTH_LIMIT + 1);
    await expect(read(nested(open, 100_000))).rejects.toMatchObject(refusal('nested more than 700 deep'));
    expect(flatten(await read(holding(20_000)))).toHaveLength(20_002);
    await expect(read(holding(TREE_SIZE_LIMIT))).rejects.toMatchObject(refusal('more than 200000 elements'));
  },
  60_000,
);

test('a text past the limit is cut and marked, also one that shrinks as its lines are converted', async () => {
  const value = 'a\r\n'.repeat(TEXT_LIMIT / 2 + 1);
  const field = { Properties: { 30003: { Value: 50004 }, 30045: { Value: value } } };

  for (const saved of [{ role: 'textbox', value }, field]) {
    const [textbox] = (await read(JSON.stringify(saved))).children;
    expect(textbox?.value?.slice(TEXT_LIMIT)).toBe('… [cut after 10000000 characters]');
  }
}, 60_000);

test('a missing file and a folder give INVALID_FILE', async () => {
  await expect(readSavedTree(path.join(folder, 'none'))).rejects.toMatchObject({
    code: 'INVALID_FILE',
    message: expect.stringContaining('no such file'),
  });
  await expect(readSavedTree(folder)).rejects.toMatchObject({
    code: 'INVALID_FILE',
    message: expect.stringContaining('a folder'),
  });
});
