import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'paneproof/playwright';

test.use({
  appOptions: {
    command: 'diffuse',
    args: ['a.txt', 'b.txt'],
    cwd: '~',
    homeFiles: {
      'a.txt': 'one\ntwo\nthree\nfour\n',
      'b.txt': 'one\n2\nthree\nfour\nfive\n',
    },
  },
});

test('merges a difference and saves it', async ({ app, desktop }) => {
  await app.getByTitle('Copy Left Into Selection').click();
  await expect(app.window()).toHaveTitle('a.txt : b.txt * - Diffuse');
  await app.selectMenu(['File', 'Save File']);
  await expect(app.window()).toHaveTitle('a.txt : b.txt - Diffuse');
  expect(readFileSync(join(desktop.home, 'b.txt'), 'utf8')).toBe('one\ntwo\nthree\nfour\nfive\n');
});

test('edits a line and converts the line endings', async ({ app, desktop }) => {
  await app.selectMenu(['View', 'Last Difference']);
  await app.window().press('Enter');
  await expect(app.getByText('Press the escape key to finish editing.')).toBeVisible();
  await app.window().press('End');
  await app.window().pressSequentially(' more');
  await app.window().press('Escape');
  await app.selectMenu(['Format', 'Convert To DOS Format']);
  await expect(app.getByText('DOS', { exact: true })).toBeVisible();
  await app.selectMenu(['File', 'Save All']);
  await expect
    .poll(() => readFileSync(join(desktop.home, 'b.txt'), 'utf8'))
    .toBe('one\r\n2\r\nthree\r\nfour\r\nfive more\r\n');
});

test('finds a phrase and copies it', async ({ app, desktop }) => {
  await app.selectMenu(['Edit', 'Find']);
  const dialog = app.locator('dialog:Find');
  await dialog.getByLabel('Search For').fill('FOUR');
  await expect(dialog.getByLabel('Match Case')).not.toBeChecked();
  await dialog.getByRole('button', { name: 'OK' }).click();
  await app.selectMenu(['Edit', 'Copy']);
  await expect.poll(() => desktop.clipboard.read()).toBe('four');
});

test('keeps preferences over a restart', async ({ app }) => {
  const dialog = app.locator('dialog:Preferences');
  await app.selectMenu(['Edit', 'Preferences']);
  await dialog.getByLabel('Tab width').fill('4');
  await dialog.getByLabel('Show line numbers').uncheck();
  await dialog.getByRole('button', { name: 'OK' }).click();
  await app.restart();
  await app.selectMenu(['Edit', 'Preferences']);
  await expect(dialog.getByLabel('Tab width')).toHaveValue('4');
  await expect(dialog.getByLabel('Show line numbers')).not.toBeChecked();
});

test('opens a three-way merge in a new tab', async ({ app, desktop }) => {
  await app.selectMenu(['File', 'New 3-Way File Merge']);
  await expect(app.getByRole('tab', { name: 'File Merge 2' })).toBeSelected();
  await app.selectMenu(['File', 'Open File']);
  await app.chooseFile(join(desktop.home, 'b.txt'));
  await expect(app.window()).toHaveTitle('b.txt - Diffuse');
  await app.getByRole('tab', { name: 'a.txt : b.txt' }).click();
  await expect(app.window()).toHaveTitle('a.txt : b.txt - Diffuse');
});
