import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect, test } from 'paneproof/playwright';
import { python } from '../forms/form.ts';
import { paneproof, writeFiles } from '../programs.ts';

/** Microsoft's SARIF SDK ships the schema beside its code. */
const SCHEMA = new URL('../assets/sarif-2.1.0.schema.json', import.meta.resolve('@microsoft/sarif-multitool-ts'));

const HOSTILE = '</title><img src=x id=pwn>"\'[a](b){0}\u001b[2J\u009b\u202e\ue001\n::error::x button';
const bounds = { x: 10, y: 10, width: 600, height: 30 };
const button = { role: 'button', name: HOSTILE, states: ['focusable'], actions: ['invoke'], bounds };
const window = {
  role: 'window',
  name: HOSTILE.replace('\ue001', ''),
  bounds: { ...bounds, height: 200 },
  children: [button, { role: 'img' }],
};
const TREE = { role: 'application', name: HOSTILE, children: [window] };
const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Co}\u202e]/u;

async function project() {
  const cwd = await writeFiles(test.info().outputPath(), { 'my trée.json': JSON.stringify(TREE) });
  const written = (name: string) => readFile(test.info().outputPath(name), 'utf8');
  return { written, cwd, audit: (...args: string[]) => paneproof(['audit', ...args, 'my trée.json'], { cwd }) };
}

test("an app's text stays text in the text and JSON reports, and the printed selector works", async () => {
  const { audit, written } = await project();

  const { status, stdout } = await audit('--out', 'out/report.json');

  expect(status).toBe(1);
  expect(stdout).toMatch(/: 2 violations, 1 to review\. .*\nThe report is in out\/report\.json\.\n$/);
  expect(stdout).not.toMatch(/^::/m);
  const json = await written('out/report.json');
  expect(stdout + json).not.toMatch(UNPRINTABLE);
  expect(JSON.parse(json).violations[0].name).toBe(HOSTILE);
  const selector = /^ {2}(button:.*)$/m.exec(stdout)?.[1] ?? '';
  expect(await audit('--exclude', selector)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('no violations'),
  });
});

test('the SARIF is valid, and says what a baseline knows', async () => {
  const { audit } = await project();
  const ajv = new Ajv2020({ strict: false, unicodeRegExp: false });
  addFormats(ajv);
  const validate = ajv.compile(JSON.parse(await readFile(SCHEMA, 'utf8')));
  const known = ['--baseline', 'known.json'];
  expect((await audit(...known, '--update-baseline', '--rules', 'name-icon-font')).status).toBe(0);

  const { status, stdout } = await audit(...known, '--format', 'sarif');

  const log = JSON.parse(stdout);
  validate(log);
  expect(validate.errors).toBeNull();
  expect(validate({ ...log, version: '2.0' })).toBe(false);
  expect(status).toBe(1);
  expect(log.runs[0].results).toMatchObject([
    {
      ruleId: 'name-repeats-role',
      level: 'note',
      baselineState: 'new',
      locations: [{ physicalLocation: { region: { startLine: 1 } } }],
    },
    { ruleId: 'image-name', kind: 'review', level: 'none' },
  ]);
  expect(new Set(log.runs[0].results.map((each) => each.partialFingerprints.primaryLocationLineHash)).size).toBe(2);
  expect(log.runs[0].results[0].message.text).toContain('\\[a\\](b){{0}}');
});

test("the HTML report marks findings on a screenshot, passes axe, and keeps an app's text text", async ({ page }) => {
  const { audit, cwd } = await project();
  const { command, args } = python('gtk3/faults.py')();
  const [live] = await Promise.all([
    paneproof(['audit', '--json', '--out', 'live.html', '--', command, ...args], { cwd }),
    audit('--out', 'saved.html'),
  ]);
  const complaints: string[] = [];
  page.on('console', (message) => complaints.push(message.text()));

  await page.goto(pathToFileURL(test.info().outputPath('saved.html')).href);
  await expect(page.locator('h1')).toContainText('</title><img src=x id=pwn>');
  await expect(page.locator('#pwn, script')).toHaveCount(0);

  await page.goto(pathToFileURL(test.info().outputPath('live.html')).href);
  const { violations } = JSON.parse(live.stdout).data;
  await expect(page.locator('li')).toHaveCount(violations.length);
  await expect(page.locator('.mark')).toHaveCount(violations.filter((each: { bounds?: object }) => each.bounds).length);
  await expect(page.locator('image')).toHaveAttribute('href', /^data:image\/png/);
  await expect(page.locator('#mark-1 .glow')).toHaveAttribute('x', String(violations[0].bounds.x));
  await page.locator('#mark-1 text').click();
  await expect(page.locator('li:target code')).toHaveText(violations[0].selector);
  expect(complaints).toEqual([]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test('--update-snapshots writes the baseline of toBeAccessible', async () => {
  const { cwd, written } = await project();
  await writeFiles(cwd, {
    'tree.spec.ts': `import { expect, test } from 'paneproof/test';
      const button = { role: 'button', name: '', nativeRole: '', states: ['focusable'], actions: ['invoke'], children: [] };
      test('tree', () => expect(button).toBeAccessible({ baseline: 'known.json' }));`,
    'paneproof.config.ts': 'export default {};',
  });

  expect(await paneproof(['test'], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('does not exist'),
  });
  expect((await paneproof(['test', '--update-snapshots'], { cwd })).status).toBe(0);
  expect(JSON.parse(await written('known.json')).findings).toMatchObject([{ rule: 'name-missing' }]);
});

test('wrong usage and an empty tree are named, and nothing is launched or overwritten', async () => {
  const { audit, cwd, written } = await project();
  await writeFiles(cwd, { 'empty.json': '{ "role": "window", "name": "Shop" }' });

  const outcomes = await Promise.all([
    paneproof(['audit', '--rules', 'overlaps', '--', 'no-such-program']),
    audit('--out', 'my trée.json'),
    paneproof(['audit', '--json', 'empty.json'], { cwd }),
  ]);

  expect(outcomes).toMatchObject([
    { status: 2, stderr: expect.stringContaining('Did you mean "overlap"?') },
    { status: 2, stderr: expect.stringContaining('would overwrite the saved tree') },
    { status: 1, stdout: expect.stringContaining('"code":"ACCESSIBILITY_OFF"') },
  ]);
  expect(await written('my trée.json')).toBe(JSON.stringify(TREE));
});
