import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from 'paneproof/playwright';

// A GTK 4 program with libadwaita's header bar, tabs and preference rows.
test.use({
  appOptions: { command: 'gnome-text-editor', homeFiles: { 'list.txt': 'red apples\nred onions\ngreen beans\n' } },
});

test('saves a new document', async ({ app }, testInfo) => {
  const file = testInfo.outputPath('note.txt');
  await app.getByRole('textbox').fill('héllo 世界');

  await app.getByRole('button', { name: 'Menu' }).click();
  await app.selectMenu(['Save As']);
  await app.chooseFile(file);

  await expect(app.window()).toHaveTitle(/^note\.txt/);
  await expect.poll(() => readFile(file, 'utf8')).toBe('héllo 世界\n');
});

test('replaces a word in a file, and asks before it closes', async ({ app, desktop }) => {
  const file = path.join(desktop.home, 'list.txt');
  await app.window().press('Control+O');
  await app.chooseFile(file);
  await expect(app.window()).toHaveTitle(/^list\.txt/);

  await app.getByRole('button', { name: 'Menu' }).click();
  await app.selectMenu(['Find/Replace']);
  // The search field has no name, and comes after the document.
  await app.getByRole('textbox').nth(1).fill('red');
  await app.getByRole('button', { name: 'Search & Replace' }).click();
  await app.getByPlaceholder('Replace').fill('ripe');
  await app.getByRole('button', { name: 'Replace All' }).click();
  await expect(app.getByRole('textbox').filter({ hasText: 'beans' })).toHaveValue(
    'ripe apples\nripe onions\ngreen beans',
  );

  await app.window().close();
  await app.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  expect(await app.waitForExit()).toEqual({ code: 0, signal: null });
  expect(await readFile(file, 'utf8')).toBe('ripe apples\nripe onions\ngreen beans\n');
});

test('keeps a text in each tab, and stores a preference', async ({ app, desktop }) => {
  await app.getByRole('textbox').fill('First');
  await app.getByRole('button', { name: 'New tab' }).click();
  await expect(app.getByRole('textbox')).toBeEmpty();
  // libadwaita 1.2 gives its tabs no role.
  await app.getByText('First').click();
  await expect(app.getByRole('textbox')).toHaveValue('First');

  await app.getByRole('button', { name: 'Menu' }).click();
  await app.selectMenu(['Preferences']);
  await app.getByRole('switch', { name: 'Highlight Current Line' }).check();

  const settings = path.join(desktop.home, '.config/glib-2.0/settings/keyfile');
  await expect.poll(() => readFile(settings, 'utf8').catch(() => '')).toContain('highlight-current-line=true');
});
