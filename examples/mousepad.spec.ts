import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from 'paneproof/playwright';

test.use({ appOptions: { command: 'mousepad', homeFiles: { 'shopping list.txt': 'Eggs\nMilk\n' } } });

test('saves a note', async ({ app }, testInfo) => {
  const file = testInfo.outputPath('note.txt');
  await app.locator('textbox').fill('héllo 世界');

  await app.selectMenu(['File', 'Save As']);
  const dialog = app.locator('dialog:Save As');
  await dialog.locator('textbox:Name').fill(file);
  await dialog.locator('button:Save').click();

  await expect(app.window()).toHaveTitle(/note\.txt/);
  await expect.poll(() => readFile(file, 'utf8')).toBe('héllo 世界');
});

test('opens a file', async ({ app, desktop }) => {
  await app.selectMenu(['File', 'Open']);
  await app.chooseFile(path.join(desktop.home, 'shopping list.txt'));

  await expect(app.locator('textbox')).toHaveValue('Eggs\nMilk\n');
});

test('asks before it throws changes away', async ({ app }) => {
  await app.locator('textbox').pressSequentially('Unsaved');

  await app.window().close();
  await app.getByRole('button', { name: "Don't Save" }).click();

  expect(await app.waitForExit()).toEqual({ code: 0, signal: null });
});
