import path from 'node:path';
import { BRIEFLY, expect, expectAccount, failureOf, test } from '../conformance/suite.ts';
import { ROOT } from '../programs.ts';

test.use({ appOptions: { command: '/usr/bin/python3', args: [path.join(ROOT, 'fixtures/gtk3/awkward.py')] } });

test('selectOption tells apart options that differ only in case', async ({ app }) => {
  expect(await app.locator('combobox:Unit').selectOption('MB')).toEqual(['MB']);

  await expectAccount(app).toEqual(['change Unit "MB"']);
});

test("selectOption replaces a list's whole selection", async ({ app }) => {
  const tags = app.locator('list:Tags');
  await tags.selectOption(['A', 'C']);
  await expect(tags.locator('listitem[selected]')).toHaveText(['A', 'C']);

  await tags.selectOption('A');
  await expect(tags.locator('listitem[selected]')).toHaveText(['A']);
});

test('fill fails on a field that throws the text away', async ({ app }) => {
  expect(await failureOf(app.locator('textbox:Digits').fill('abc', { timeout: 3000 }))).toMatchObject({
    code: 'NO_EFFECT',
  });
});

test('a physical fill types no line break into a field of one line', async ({ app }) => {
  const error = await failureOf(app.locator('textbox:Digits').fill('1\n', { input: 'physical' }));

  expect(error).toMatchObject({ code: 'NOT_SUPPORTED', retry: 'safe' });
});

test('a check box in a cell is checked', async ({ app }) => {
  const cell = app.locator('table:Tasks').cell(0, 'Done');
  await expect(cell).not.toBeChecked();
  await cell.check();

  await expectAccount(app).toEqual(['change Done true']);
});

test('a check box that answers late, or asks first, is clicked once', async ({ app }) => {
  await app.locator('checkbox:Slow').check();
  const error = await failureOf(app.locator('checkbox:Ask').check({ timeout: 3000 }));

  expect(error).toMatchObject({ code: 'NO_EFFECT', message: expect.stringContaining('The app opened a window') });
  await expectAccount(app).toEqual(['click Slow', 'click Ask']);
});

test('a click is not lost to an open popover', async ({ app }) => {
  await app.locator('button:More').click();
  const error = await failureOf(app.locator('checkbox:Slow').click(BRIEFLY));
  await app.locator('button:Inside').click();

  expect(error.message).toContain('an open popover would take the input');
  await expectAccount(app).toEqual(['click Inside']);
});

test('a combo box with a field has its label once', async ({ app }) => {
  await app.getByLabel('Search for').fill('one');

  await expect(app.getByLabel('Search for')).toHaveValue('one');
});

test('what is only hidden is attached, for every kind of finder', async ({ app }) => {
  await app.getByText('Inside').waitFor({ state: 'attached' });

  expect(await failureOf(app.getByText('Inside').waitFor({ state: 'detached', timeout: 300 }))).toMatchObject({
    code: 'TIMEOUT',
  });
});
