/** What GTK 4's stock controls leave out or get wrong, beyond what the form has. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startTrace } from 'paneproof';
import { BRIEFLY, expect, expectAccount, expectLatest, failureOf, test } from '../conformance/suite.ts';
import { python } from '../forms/form.ts';
import { filesHolding } from '../traces.ts';

test.use({ appOptions: python('gtk4/awkward.py')(), desktopTrace: 'off' });

test('a plain field that hides its text is a password field once it holds some', { tag: '@core' }, async ({
  app,
  desktop,
}) => {
  const secret = `pin${app.pid}`;
  const pin = app.locator('textbox:Pin');
  const trace = await startTrace(desktop, { dir: test.info().outputPath() });
  await pin.fill(secret);
  await trace.stop();

  await expectAccount(app).toEqual([`change Pin ${secret.length}`]);
  expect(await failureOf(pin.inputValue())).toMatchObject({ code: 'NOT_SUPPORTED' });
  expect(JSON.stringify(await app.tree())).not.toContain(secret);
  expect(await filesHolding(trace.dir, secret)).toEqual([]);
});

test("an app that joins through the desktop's variables has a tree", async ({ desktop }) => {
  const { command, args } = python('gtk4/awkward.py')();
  const child = spawn(command, args, { env: { ...process.env, ...desktop.env } });
  try {
    const app = await desktop.attach({ title: 'Awkward' });
    await expect(app.locator('textbox:Title')).toHaveValue('Minutes');
  } finally {
    child.kill('SIGKILL');
    await once(child, 'exit');
  }
});

test('what is only drawn is never passed off as empty', async ({ app }) => {
  const [unit, books] = [app.locator('combobox:Unit'), app.locator('table')];
  await expect(expect(unit).not.toHaveValue('Metres')).rejects.toThrow('does not tell accessibility what it shows');
  await expect(books.locator('columnheader')).toHaveText(['Title']);
  expect(await failureOf(books.locator('cell').count())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect(await failureOf(books.cell(0, 0).click())).toMatchObject({ code: 'NOT_SUPPORTED' });

  await unit.expand();
  await app.locator('listitem').last().click();
  await expectAccount(app).toEqual(['change Unit "Feet"']);
  expect(await failureOf(unit.selectOption({ index: 0 }))).toMatchObject({ code: 'NOT_SUPPORTED' });
});

test('a long list of uneven rows has no count, and is scrolled to reach further', async ({ app }) => {
  const notes = app.locator('list:Notes');
  expect(await failureOf(notes.rowCount())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect(await failureOf(notes.locator('listitem').count())).toMatchObject({ code: 'LIMIT_EXCEEDED' });

  await notes.locator('listitem:Note 90').click();
  await expectLatest(app, 'Notes').toBe('change Notes 90');
});

test('what is on another page, folded away or inside a disabled box is so', async ({ app }) => {
  await expect(app.locator('button:Within')).toBeDisabled();
  await expect(app.locator('button:Folded')).toBeHidden();
  await app.locator('tab:Second').click();
  await app.locator('button:On Second').click();
  await expect(app.locator('button:On First')).toBeHidden();

  const options = app.locator('button:Options');
  await options.click();
  await app.locator('button:Folded').click();
  await options.click();
  await expect(options).not.toBeExpanded();
  await expectAccount(app).toEqual(['click On Second', 'click Folded']);
});

test('a button that is shown in the place of a hidden one is found', async ({ app }) => {
  await expect(app.locator('button:Before')).toBeVisible();
  await app.locator('button:Before').click();
  await app.locator('button:After').click();

  await expectAccount(app).toEqual(['click Before', 'click After']);
});

test("a sliding submenu and a field's own menu are followed", async ({ app }) => {
  await app.locator('button:More').click();
  await app.selectMenu(['Sort', 'By name']);
  await expectAccount(app).toEqual(['click By name']);

  const title = app.locator('textbox:Title');
  await title.click({ button: 'right' });
  await app.selectMenu(['Select All']);
  await expect.poll(() => title.selectedText()).toBe('Minutes');
});

test('a click is not lost to an open popover', async ({ app }) => {
  await app.locator('button:Share').click();
  await app.locator('button:Inside').click();

  const error = await failureOf(app.locator('button:Outside').click({ timeout: 2 * BRIEFLY.timeout }));
  expect(error.message).toContain('would take the input');
  await app.window().press('Escape');
  await app.locator('button:Outside').click();
  await expectAccount(app).toEqual(['click Inside', 'click Outside']);
});
