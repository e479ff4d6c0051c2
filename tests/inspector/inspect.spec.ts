// biome-ignore-all lint/suspicious/noTemplateCurlyInString: it must stay text
import { existsSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { openDesktop } from 'paneproof';
import { runStep, Step, targetOf } from '../../dist/engine/index.js';
import { findAll } from '../../dist/engine/lookup.js';
import { ALL_FACETS, LastingSuggester, TreeIndex } from '../../dist/model/index.js';
import { account } from '../conformance/suite.ts';
import { gtk3 } from '../fixtures.ts';
import { python } from '../forms/form.ts';
import { paneproof, writeFiles } from '../programs.ts';
import { expectAccessible, MARKUP } from '../viewer/pages.ts';
import { CORE, expect, expectToPass, paneproofArgs, test } from './page.ts';

const argsFor = (verb: string, { command = '', args = [] }, ...options: string[]) =>
  paneproofArgs(verb, ...options, '--', command, ...args);

test('shows an element with its selector and diagnosis, and tries an action', CORE, async ({ open, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const inspector = await open(argsFor('inspect', gtk3.launch()));
  const { user, about, selector, verdict } = inspector;

  await user.hover('button:Archive');
  await expect(page.locator('.mark-hover')).toHaveText('button:Archive');
  await expect(inspector.facts).toContainText('disabled');
  await expect(about).toContainText('It cannot be used now.');
  await expect(selector).toHaveValue('');

  await user.click('label=City');
  await expect(selector).toHaveValue('label=City');
  await expect(inspector.currentElement).toContainText('textbox');
  await expect(about).toContainText('It can be used now. Actions: ');
  await expect(about.getByRole('list', { name: 'Findings' })).toContainText('label');
  await page.screenshot({ path: test.info().outputPath('page.png') });

  const before = await inspector.pixels();
  await about.getByRole('textbox', { name: 'Text' }).fill("Ada's");
  await inspector.button('Try').click();
  await expect(inspector.currentElement).toContainText(`"Ada's"`);
  await expect.poll(inspector.pixels).not.toBe(before);
  await inspector.button('Copy the code').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    `await app.locator('label=City').fill("Ada's");`,
  );
  await expectAccessible(page);

  await selector.fill('button:Remove');
  await expect(verdict).toHaveText('2 matches');
  await expect(page.locator('.mark-match')).toHaveCount(2);
  await selector.fill('buton');
  await expect(inspector.explanation).toContainText('button');

  await selector.fill('button:Details');
  await inspector.tree.getByRole('treeitem', { name: 'button Submit' }).hover();
  await expect(about).toContainText("await app.locator('button:Submit').click();");
  expect(await inspector.statements()).toEqual([]);
  expect(await inspector.stop()).toEqual({ status: 0, output: expect.stringMatching(/Press Ctrl\+C to stop.\n$/) });
});

test('an action that cannot go ahead says why, and the audit leads to its elements', async ({ open, page }) => {
  const inspector = await open(argsFor('inspect', gtk3.launch()));
  await inspector.selector.fill('button:Archive');
  await inspector.button('Try').click();
  await expect(inspector.about).toContainText(/timed out after 3 s.*disabled/s);

  await inspector.tab('Audit').click();
  await page.getByRole('list', { name: 'Findings' }).getByRole('button').first().click();
  await expect(inspector.verdict).toHaveText('1 match');
  await expectAccessible(page);
});

test('a frozen app is said to be so, and the page carries on when it wakes', async ({ open, page }) => {
  const inspector = await open(argsFor('inspect', gtk3.launch()));
  await inspector.placeOf('button:Submit');
  const { pid } = (await inspector.get('tree')).children[0].window;
  const problems = page.getByRole('region', { name: 'What is missing' });

  process.kill(pid, 'SIGSTOP');
  try {
    await expect(problems).toContainText('is not responding');
    await inspector.selector.fill('button:Submit');
    await expect(inspector.verdict).toHaveText('1 match');
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  await expect(problems).toBeHidden();
  await inspector.button('Try').click();
  await inspector.placeOf('text:Submitted 1');
});

test("on the user's own desktop, it follows an app and leaves the pointer alone", async ({ open }) => {
  await using desktop = await openDesktop();
  const app = await desktop.launch(gtk3.launch());
  const inspector = await open(paneproofArgs('inspect', '--no-open', '--app', `${app.pid}`), desktop.env);

  await app.locator('textbox:Name').fill('Ada');
  await inspector.selector.fill('textbox[value="Ada"]');
  await expect(inspector.verdict).toHaveText('1 match');
  await expect(inspector.button('Use')).toBeHidden();
  expect(await inspector.ask({ type: 'input', inputs: [{ type: 'text', text: 'x' }] })).toMatchObject({ ok: false });

  await inspector.selector.fill('button:Submit');
  await inspector.button('Try').click();
  await expect.poll(() => account(app)).toEqual(['change Name "Ada"', 'click Submit']);
  await inspector.about.getByRole('combobox', { name: 'Action' }).selectOption('hover');
  await inspector.button('Try').click();
  await expect(inspector.about).toContainText('--allow-focus');

  await inspector.stop();
  await expect.poll(() => app.locator('text:Submitted 1').isVisible()).toBe(true);
});

test('a saved tree is drawn, and can only be read', CORE, async ({ open, folder, page }) => {
  const at = (x, y, width, height) => ({ bounds: { x, y, width, height }, nativeRole: '', states: [], actions: [] });
  const button = (name, y) => ({ role: 'button', name, ...at(110, y, 300, 30), children: [] });
  const window = {
    role: 'window',
    name: 'W',
    ...at(100, 50, 400, 300),
    children: [button(MARKUP, 60), button('', 100)],
  };
  const tree = { role: 'application', name: 'pad', nativeRole: '', states: [], actions: [], children: [window] };
  await writeFiles(folder, { 'my trée.json': `\ufeff${JSON.stringify(tree, null, 1).replaceAll('\n', '\r\n')}` });
  const inspector = await open(paneproofArgs('inspect', 'my trée.json'));

  await inspector.user.click('button >> nth=0');
  await expect(inspector.selector).toHaveValue(`button:${MARKUP}`);
  await expect(inspector.button('Try')).toBeHidden();
  await inspector.user.hover('button >> nth=1');
  await expect(inspector.about).toContainText('name-missing');
  await page.screenshot({ path: test.info().outputPath('page.png') });
  expect(await inspector.ask({ type: 'try', selector: 'button', action: 'click', value: '' })).toEqual({
    ok: false,
    message: 'A saved tree can only be read.',
  });
});

const recordings = process.env.PANEPROOF_UIA_RECORDINGS ?? '';
test('a file of Accessibility Insights is shown with its screenshot', async ({ open, page }) => {
  test.skip(!existsSync(recordings), 'PANEPROOF_UIA_RECORDINGS names no folder of trees recorded on Windows');
  const file = readdirSync(recordings).find((name) => name.endsWith('.a11ytest')) ?? '';
  const inspector = await open(paneproofArgs('inspect', path.join(recordings, file)));

  await inspector.user.click('button >> nth=-1');
  await expect(inspector.verdict).toHaveText('1 match');
  await expect(page.getByText('Drawn from the tree')).toBeHidden();
  await expect(inspector.tab('Audit')).toContainText(/\d/);
  await page.screenshot({ path: test.info().outputPath('page.png') });
});

for (const command of ['gtk3-widget-factory', 'featherpad']) {
  test(`in ${command}, the selector for each shown element finds it alone`, CORE, async () => {
    await using desktop = await openDesktop();
    const app = await desktop.launch({ command });
    await app.getByRole('textbox').first().waitFor();
    // Only the driver's keys say for certain that two elements are one.
    const { driver } = targetOf(app, 'app').app;
    const index = new TreeIndex(await driver.read({ facets: ALL_FACETS, hidden: false }, new AbortController().signal));
    const suggester = new LastingSuggester(index);
    const elements = index.descendants(index.root);
    expect(elements.length).toBeGreaterThan(20);

    for (const element of elements) {
      const selector = suggester.suggest(element);
      const target = targetOf(app.locator(selector), 'locator');
      const found = await runStep(target, Step.read('find', 'Find'), {}, (call) => findAll(call, target));
      expect(
        found.map(({ element }) => element.key),
        selector,
      ).toEqual([element.key]);
    }
  });
}

test('names that look like code or markup stay text', async ({ open, folder }) => {
  const names = ['It\'s "quoted"', '`${process.exit(7)}`', 'back\\slash >> b', MARKUP];
  const args = argsFor('codegen', python('gtk3/named.py')(...names), '--out', 'names.spec.ts');
  const recorder = await open(args);
  for (const at of names.keys()) await recorder.user.click(`button >> nth=${at}`);
  await recorder.assert('text', 'text');
  await recorder.button('tree').click();
  await recorder.tree.getByRole('treeitem', { name: /^window/ }).click();
  await recorder.expectStatements().toHaveLength(names.length + 2);

  expect((await recorder.statements()).at(-2)).toContain('Pressed 0 1 2 3');
  await expect(recorder.recorded).toContainText(MARKUP);
  await recorder.stop();
  await expectToPass(folder, 'names.spec.ts');
});

test('wrong arguments are named before anything is launched, and no file is lost', CORE, async ({ folder }) => {
  await writeFiles(folder, { 'old.spec.ts': 'mine', 'tree.json': '{' });
  const said = async (...args: string[]) => {
    const { status, stderr } = await paneproof(args, { cwd: folder });
    return `${status} ${stderr}`;
  };

  expect(await said('codegen', '-o', 'old.spec.ts', '--', 'no-such-app')).toMatch(/^1 .*exists already.*--force/);
  expect(await said('codegen', '-o', 'old.spec.ts', '--force', '--', 'no-such-app')).toMatch(/^1 .*no-such-app/);
  expect(await said('codegen', '-o', 'notes.txt', '--', 'no-such-app')).toMatch(/^2 .*no name for a test/);
  expect(await said('codegen', '-o', 'old.spec.ts/a.spec.ts', '--', 'no-such-app')).toMatch(/^1 .*cannot write/);
  expect(await said('codegen', 'tree.json')).toMatch(/^2 .*saved tree/);
  expect(await said('inspect', 'tree.json')).toMatch(/^1 .*tree\.json/);
  expect(await said('codegen')).toMatch(/^2 .*codegen -- mousepad/);
  expect(await readFile(path.join(folder, 'old.spec.ts'), 'utf8')).toBe('mine');
});
