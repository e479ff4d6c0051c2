/** Recording through the page, on a private desktop. */

import { copyFile, readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { forms, gtk3 } from '../fixtures.ts';
import { python } from '../forms/form.ts';
import { gtk3App, gtk4App } from '../inline-apps.ts';
import { writeFiles } from '../programs.ts';
import { expectAccessible } from '../viewer/pages.ts';
import { CORE, expect, expectToPass, paneproofArgs, test } from './page.ts';
import { fillInForm, PASSWORD } from './scenario.ts';

const FILE = 'tests é/recorded.spec.ts';
const codegen = (...command: string[]) => paneproofArgs('codegen', '--out', FILE, '--', ...command);
const codegenOf = ({ command = '', args = [] }) => codegen(command, ...args);
const read = (folder: string, file = FILE) => readFile(path.join(folder, file), 'utf8');

/** Keeps the file for each runner, as the page's own switch writes it. */
async function forBothRunners(recorder, folder: string): Promise<string[]> {
  await copyFile(path.join(folder, FILE), path.join(folder, 'ours.spec.ts'));
  await recorder.button('paneproof/playwright').click();
  await expect.poll(() => read(folder)).toContain("from 'paneproof/playwright'");
  await copyFile(path.join(folder, FILE), path.join(folder, 'theirs.spec.ts'));
  expect(await recorder.stop()).toEqual({ status: 0, output: expect.stringContaining(`Wrote ${FILE}`) });
  return ['ours.spec.ts', 'theirs.spec.ts'];
}

for (const runs of [1, 10]) {
  test(
    `a calculation in galculator passes ${runs}× under both runners`,
    runs === 1 ? CORE : {},
    async ({ open, folder, page }) => {
      test.slow(runs > 1);
      const recorder = await open(codegen('galculator'));
      for (const key of ['7', '7', '*', '6', '=']) await recorder.user.click(`button:${key}`);
      await recorder.placeOf('textbox[value="462"]');
      await recorder.assert('text', 'textbox');

      const source = `import { expect, test } from 'paneproof/test';

test.use({ appOptions: { command: 'galculator', cwd: '~' } });

test('test', async ({ app }) => {
  await app.locator('button:7').click();
  await app.locator('button:7').click();
  await app.locator('button:*').click();
  await app.locator('button:6').click();
  await app.locator('button:=').click();
  await expect(app.locator('textbox')).toHaveText('462');
});
`;
      expect(await read(folder)).toBe(source);
      await expect(recorder.recorded).toHaveText(source);
      await page.screenshot({ path: test.info().outputPath('page.png') });
      for (const file of await forBothRunners(recorder, folder)) await expectToPass(folder, file, { runs });
    },
  );
}

test('a Save As in mousepad passes 10× under both runners', async ({ open, folder, page }) => {
  test.slow();
  const recorder = await open(codegen('mousepad'));
  const { user } = recorder;
  await user.click('textbox');
  await user.type('Dear Ada,\nhéllo 世界');
  await user.click('menuitem:File');
  await user.click('menuitem:Save As');
  await user.click('dialog >> textbox:Name');
  await user.press('Control+a');
  await user.type('note.txt');
  await recorder.placeOf('textbox[value="note.txt"]');
  await page.screenshot({ path: test.info().outputPath('page.png') });
  await user.click('dialog >> button:Save');
  await recorder.placeOf('window:/note\\.txt/');
  await recorder.button('text').click();
  await recorder.tree.getByRole('treeitem', { name: /^window/ }).click();

  await recorder
    .expectStatements()
    .toEqual([
      "await app.locator('textbox').fill('Dear Ada,\\nhéllo 世界');",
      "await app.selectMenu(['File', 'Save As']);",
      "await app.locator('textbox:Name').fill('note.txt');",
      "await app.locator('button:Save').click();",
      expect.stringMatching(/^await expect\(app.window\(\)\).toHaveTitle\(.*note.txt - Mousepad.\);$/),
    ]);
  for (const file of await forBothRunners(recorder, folder)) await expectToPass(folder, file, { runs: 10 });
});

test('a selection and a Save As that are made with keys pass', async ({ open, folder }) => {
  const recorder = await open(codegen('mousepad'));
  const { user } = recorder;
  await user.click('textbox');
  await user.type('hello');
  await user.press('Control+a');
  for (const item of ['Edit', 'Convert', 'To Uppercase']) await user.click(`menuitem:${item}`);
  await recorder.placeOf('textbox[value="HELLO"]');
  await recorder.assert('value', 'textbox');
  await user.press('Control+s');
  await recorder.placeOf('textbox[focused]:Name');
  await user.type('a.txt');
  await recorder.placeOf('textbox[value="a.txt"]');
  await recorder.placeOf('button[disabled=false]:Save');
  await user.press('Enter');
  await recorder.placeOf('window:/a\\.txt/');
  await recorder.button('text').click();
  await recorder.tree.getByRole('treeitem', { name: /^window/ }).click();

  await recorder.expectStatements().toContainEqual(expect.stringContaining('toHaveTitle'));
  expect(await recorder.statements()).toContain("await app.locator('textbox:Name').press('Enter');");
  await recorder.stop();
  await expectToPass(folder, FILE, { runs: 5 });
});

for (const form of forms) {
  test(`the form of ${form.name} is recorded, and its password is not`, async ({ open, folder, page }) => {
    test.slow();
    const { env, ...launch } = form.launch();
    const recorder = await open(codegenOf(launch), env);
    await fillInForm(recorder.user, recorder);
    await recorder.assert('text', 'text:Confirmed: Late');

    const everything = [await read(folder), await page.content(), JSON.stringify(await recorder.get('tree'))];
    expect([...everything, (await recorder.stop()).output].join()).not.toContain(PASSWORD);
    await expectToPass(folder, FILE, { env: { ...env, TEST_PASSWORD: PASSWORD } });
  });
}

test('a password that the app reveals or repeats stays out of the file', async ({ open, folder }) => {
  await writeFiles(folder, { [FILE]: 'old' });
  const { command = '', args = [] } = python('gtk3/awkward.py')();
  const recorder = await open(paneproofArgs('codegen', '--out', FILE, '--force', '--', command, ...args));
  await recorder.placeOf('textbox[password]');
  expect(await read(folder)).toBe('old');

  await recorder.user.click('textbox[password]');
  await recorder.user.type(PASSWORD);
  await recorder.user.click('checkbox:Reveal');
  await recorder.assert('value', 'textbox:Link');

  expect(await recorder.matches('textbox[password]')).toEqual([expect.not.objectContaining({ value: PASSWORD })]);
  expect(await read(folder)).toMatch(/toHaveValue\(\s*`.*\$\{TEST_\w+\}/);
  expect(await read(folder)).not.toContain(PASSWORD);
});

test('each kind of assertion holds when the test is run', async ({ open, folder, page }) => {
  const recorder = await open(codegenOf(gtk3.launch()));
  await recorder.assert('value', 'textbox:Serial');
  await recorder.assert('value', 'checkbox:Remember me');
  await recorder.assert('visibility', 'button:Archive');
  await recorder.assert('text', 'text:Ready');
  await recorder.assert('screenshot', 'button:Archive');
  await recorder.button('tree').click();
  await recorder.tree.getByRole('treeitem', { name: /^menubar/ }).click();
  await recorder
    .expectStatements()
    .toEqual([
      "await expect(app.locator('textbox:Serial')).toHaveValue('SN-1');",
      "await expect(app.locator('checkbox:Remember me')).not.toBeChecked();",
      "await expect(app.locator('button:Archive')).toBeVisible();",
      "await expect(app.locator('text:Ready')).toHaveText('Ready');",
      "await expect(app.locator('button:Archive')).toHaveScreenshot();",
      expect.stringMatching(
        /^await expect\(app.locator\('menubar'\)\).toMatchAriaSnapshot\(`\n {4}- menubar:\n {6}- menuitem "File"/,
      ),
    ]);

  for (const [element, why] of [
    ['textbox:Password', 'holds a password'],
    ['button:Submit', 'has no value'],
  ]) {
    await recorder.button('value').click();
    await recorder.user.click(element);
    await expect(recorder.notices).toContainText(why);
  }
  await expectAccessible(page);
  await recorder.stop();
  await expectToPass(folder, FILE, { args: ['--update-snapshots'] });
  await expectToPass(folder, FILE);
});

test('keys, drags and the window frame are recorded as what they did', async ({ open, folder, page }) => {
  const recorder = await open(codegenOf(gtk3.launch()));
  const { user } = recorder;
  await user.click('menuitem:View');
  await recorder.placeOf('menuitem:Word wrap');
  await user.press('Escape');
  await user.click('menuitem:File');
  await user.hover('menuitem:Export');
  await user.hover('menuitem:As text');
  await recorder.placeOf('menuitem[selected]:As text');
  await user.press('Enter');
  await user.press('Control+n');
  await user.click('textbox:Code');
  await user.type('ab');
  await user.click('combobox:Colour');
  await recorder.placeOf('listitem:Green');
  await user.press('ArrowDown');
  await user.press('Enter');
  await user.click('slider:Volume');
  await user.drag('text:Drag me', 'text:Drop here');
  await user.click('radio:Large');
  await user.click('tab:Advanced');
  await user.click('checkbox:Stuck');

  await recorder
    .expectStatements()
    .toEqual([
      "await app.selectMenu(['File', 'Export', 'As text']);",
      expect.stringMatching(/\.press\('Control\+n'\);$/),
      "await app.locator('textbox:Code').fill('AB');",
      "await app.locator('combobox:Colour').selectOption('Green');",
      expect.stringMatching(/^await app.locator\('slider:Volume'\).fill\('[45]\d'\);$/),
      "await app.locator('text:Drag me').dragTo(app.locator('text:Drop here'));",
      "await app.locator('radio:Large').check();",
      "await app.locator('tab:Advanced').click();",
      "await app.locator('checkbox:Stuck').click();",
    ]);
  await page.getByRole('button', { name: 'Remove statement 2' }).click();
  await expect(recorder.recorded).not.toContainText('Control+n');

  // The window manager's close button lies in the top right corner.
  const { width = 0 } = (await page.locator('.picture').boundingBox()) ?? {};
  await page.locator('.surface').click({ position: { x: width - 7, y: 7 } });
  await expect(recorder.notices).toContainText('exited with status 0');
  await recorder.expectStatements().toContain('await app.window().close();');
  await recorder.stop();
  await expectToPass(folder, FILE);
});

test('when the app exits, the page says so and the recording is kept', CORE, async ({ open, folder }) => {
  const recorder = await open(paneproofArgs('codegen', '--', gtk3.launch().command, ...gtk3.launch().args));
  await recorder.user.click('button:Crash');

  await expect(recorder.notices).toContainText('exited with status 3. The recording is kept.');
  await expect(recorder.recorded).toContainText("await app.locator('button:Crash').click();");
  await expect(recorder.button('Record')).toBeDisabled();

  await recorder.button('Start it again').click();
  await expect(recorder.notices).toBeEmpty();
  await expect(recorder.button('Use')).toHaveAttribute('aria-pressed', 'true');
  await recorder.user.click('button:Submit');
  await recorder.expectStatements().toHaveLength(3);

  const { status, output } = await recorder.stop();
  expect(status).toBe(0);
  expect(output).toContain("click();\n  await app.restart();\n  await app.locator('button:Submit').click();\n});\n");
  await expect(recorder.notices).toHaveText('paneproof has stopped. The recording is kept.');
  expect(await readdir(folder)).toEqual(['node_modules', 'package.json']);
});

test('an option that reads like another is recorded as clicks, which choose it', CORE, async ({ open, folder }) => {
  const app = gtk3App(`combo = add(Gtk.ComboBoxText(), 'Payee')
for text in ['Bob', 'Ann', 'Ann']: combo.append_text(text)
combo.set_active(0)
label = add(Gtk.Label(label='None'))
combo.connect('changed', lambda _: label.set_text(f'Payee {combo.get_active()}'))`);
  const recorder = await open(codegenOf(app));

  await recorder.user.click('combobox:Payee');
  await recorder.user.click('listitem:Ann >> nth=1');
  await recorder.placeOf('text:Payee 2');
  await recorder.ask({ type: 'assert', kind: 'text', key: (await recorder.matches('text:Payee 2'))[0].key });

  await recorder
    .expectStatements()
    .toEqual([
      expect.stringMatching(/combobox.*\.click\(\);$/),
      expect.stringMatching(/listitem.*\.click\(\);$/),
      expect.stringContaining('Payee 2'),
    ]);
  await recorder.stop();
  await expectToPass(folder, FILE);
});

for (const [toolkit, appOf] of Object.entries({ 'GTK 3': gtk3App, 'GTK 4': gtk4App }))
  test(`a click while a tooltip shows is recorded as a click (${toolkit})`, CORE, async ({ open }) => {
    const buttons = "add(Gtk.Button(label='Status', tooltip_text='Up', width_request=300, height_request=300))";
    const recorder = await open(codegenOf(appOf(buttons)));

    await recorder.user.hover('button:Status');
    await expect.poll(async () => (await recorder.get('tree')).children.length).toBe(2);
    await recorder.user.click('button:Status');

    await expect.poll(recorder.statements).toEqual([expect.stringContaining("locator('button:Status').click()")]);
  });

test('an assertion waits for the input that came before it', CORE, async ({ open, page }) => {
  const recorder = await open(codegenOf(gtk3App("add(Gtk.Entry(), 'Name')")));
  await recorder.user.click('textbox:Name');
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(
    '**/command',
    async (route) => {
      await released;
      await route.continue();
    },
    { times: 1 },
  );

  await recorder.user.type('Ada');
  await recorder.button('value').click();
  await recorder.user.click('textbox:Name');
  release();

  await expect
    .poll(recorder.statements)
    .toEqual([expect.stringContaining("fill('Ada')"), expect.stringContaining("toHaveValue('Ada')")]);
});
