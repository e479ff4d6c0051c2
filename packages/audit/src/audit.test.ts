import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Element, type Role, typedTexts } from '@paneproof/model';
import { describe, expect, onTestFinished, test } from 'vitest';
import { audit } from './audit.js';
import type { AuditOptions } from './options.js';

const SAMPLE = fileURLToPath(new URL('../../../tests/samples/audit-baseline-v1/', import.meta.url));

function element(role: Role, name: string, ...children: Element[]): Element {
  const isControl = role === 'button' || role === 'textbox';
  return { role, name, nativeRole: role, states: isControl ? ['focusable'] : [], actions: ['invoke'], children };
}
const frame = (title: string, ...children: Element[]) => ({
  ...element('window', title, ...children),
  nativeRole: 'frame',
});
const unnamed = () => element('button', '');
const shop = () => frame('Shop', element('group', 'Billing', unnamed()), element('textbox', ''));
const found = async (tree: Element, options?: AuditOptions) =>
  (await audit(tree, options)).violations.map(({ rule, selector }) => `${rule} ${selector}`);

function scratchFile(): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'audit é '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return path.join(folder, 'known.json');
}

test('rules and regions can be left out', async () => {
  expect(await found(shop())).toEqual(['name-missing button', 'field-label textbox']);
  expect(await found(shop(), { exclude: ['group:Billing', 'dialog:Absent'] })).toEqual(['field-label textbox']);
  expect(await found(shop(), { disableRules: ['field-label'] })).toEqual(['name-missing button']);
  expect(await audit(shop(), { rules: ['clipped'] })).toMatchObject({
    violations: [],
    rules: ['clipped'],
    elements: 4,
  });
});

test.each<[unknown, RegExp]>([
  [{ rules: ['name-mising'] }, /unknown rule "name-mising". Did you mean "name-missing"/],
  [{ rules: [] }, /no rule is left/],
  [{ rules: ['text-contrast'] }, /needs a running app/],
  [{ keyboard: true }, /needs a running app/],
  [{ keybord: true }, /Did you mean "keyboard"/],
  [{ exclude: 'button' }, /exclude must be an array/],
  [{ exclude: ['window'] }, /leaves nothing to audit/],
  [{ updateBaseline: true }, /no baseline to update/],
  [{ baseline: 'a.json', out: './a.json' }, /would overwrite the baseline/],
])('%j is refused', async (options, message) => {
  await expect(audit(shop(), options as AuditOptions)).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringMatching(message),
  });
});

test('what is no tree is refused', async () => {
  await expect(audit({ role: 'button' } as Element)).rejects.toThrow(/the target must be an app/);
});

test.each<[string, Element]>([
  ['no window', element('application', 'shop')],
  ['an empty window', frame('Shop')],
  [
    'only panes and a title bar',
    frame('Shop', element('generic', ''), element('titlebar', '', element('button', 'Close'))),
  ],
  ['only what is hidden', frame('Shop', { ...unnamed(), states: ['hidden'] })],
])('a tree with %s gives ACCESSIBILITY_OFF', async (_, tree) => {
  await expect(audit(tree)).rejects.toMatchObject({ code: 'ACCESSIBILITY_OFF' });
});

test('a typed password that an app shows in a name is in no finding, report or baseline', async () => {
  typedTexts.addPassword({ text: 'hunter2secret', unfinished: false });
  const baseline = scratchFile();
  const out = `${baseline}.html`;
  const tree = frame('hunter2secret', element('group', 'hunter2secret', element('button', 'hunter2secret button')));

  const result = await audit(tree, { baseline, updateBaseline: true, out });

  expect(result.known).toHaveLength(1);
  expect(JSON.stringify(result) + readFileSync(baseline) + readFileSync(out)).not.toContain('hunter2');
});

describe('a baseline', () => {
  async function written(tree: Element): Promise<string> {
    const baseline = scratchFile();
    await audit(tree, { baseline, updateBaseline: true });
    return baseline;
  }

  test('knows its findings again after the title and the positions have changed', async () => {
    const baseline = await written(shop());
    const later = frame('Shop*', element('button', 'New'), element('textbox', 'Zip'), ...shop().children.toReversed());

    expect(await audit(later, { baseline })).toMatchObject({ violations: [], known: { length: 2 }, resolved: 0 });
  });

  test('lets one more of a known kind fail, and names the new one', async () => {
    const baseline = await written(frame('Shop', unnamed(), unnamed()));

    expect(await found(frame('Shop', unnamed(), unnamed(), unnamed()), { baseline })).toEqual([
      'name-missing button >> nth=2',
    ]);
  });

  test('does not excuse the same fault in another place, and counts what is gone', async () => {
    const baseline = await written(shop());

    expect(await audit(frame('Shop', element('group', 'Shipping', unnamed())), { baseline })).toMatchObject({
      violations: [{ rule: 'name-missing' }],
      resolved: 2,
    });
  });

  test('keeps, on an update, the findings of rules that did not run', async () => {
    const baseline = await written(shop());
    await audit(shop(), { baseline, updateBaseline: true, rules: ['field-label'] });

    expect(await found(shop(), { baseline })).toEqual([]);
  });

  test.each<[string, (text: string) => string | Buffer]>([
    ['CRLF and a byte-order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('is read with %s', async (_, save) => {
    const baseline = await written(shop());
    writeFileSync(baseline, save(readFileSync(baseline, 'utf8')));

    expect(await found(shop(), { baseline })).toEqual([]);
  });

  test.each<[string, RegExp]>([
    ['', /is empty/],
    ['{ "format": "paneproof-audit-baseline", "ver', /damaged or cut short/],
    ['{ "name": "my-app" }', /another kind of file/],
    ['{ "format": "paneproof-audit-baseline", "version": 2 }', /has version 2/],
    ['{ "format": "paneproof-audit-baseline", "version": 1, "findings": [{}] }', /findings\[0\]\.rule is missing/],
  ])('that holds %j is refused, and not overwritten', async (text, message) => {
    const baseline = scratchFile();
    writeFileSync(baseline, text);

    await expect(audit(shop(), { baseline, updateBaseline: true })).rejects.toMatchObject({
      code: 'INVALID_FILE',
      message: expect.stringMatching(message),
    });
    expect(readFileSync(baseline, 'utf8')).toBe(text);
  });

  test('that is missing says how to write it', async () => {
    await expect(audit(shop(), { baseline: scratchFile() })).rejects.toThrow(
      /does not exist. Write it with --update-baseline/,
    );
  });

  test('of version 1 still excuses the findings of its tree', async () => {
    const tree = JSON.parse(readFileSync(path.join(SAMPLE, 'tree.json'), 'utf8')).data;
    const rules = ['name-missing', 'field-label', 'name-duplicate', 'overlap', 'shortcut-duplicate'];

    expect(await audit(tree, { baseline: path.join(SAMPLE, 'baseline.json'), rules })).toMatchObject({
      violations: [],
      known: { length: 5 },
    });
  });
});
