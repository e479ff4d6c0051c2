import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'paneproof/playwright';

test.use({ appOptions: { command: 'plasma-systemmonitor', ignoreCrashOnClose: true } });

test('filters the processes by name', async ({ app }) => {
  await app.getByOcrText('Processes').click();
  await expect(app.window()).toHaveTitle('Processes — System Monitor');
  await app.getByPlaceholder('Search').fill('openb');
  await expect(app.getByOcrText('openbox').first()).toBeVisible();
  await app.getByPlaceholder('Search').fill('systemmon');
  await expect(app.getByOcrText('plasma-systemmonitor').first()).toBeVisible();
  await expect(app.getByOcrText('openbox')).toHaveCount(0);
});

test('adds a page and saves it', async ({ app, desktop }) => {
  await app.getByOcrText('Add New Page').click();
  const dialog = app.locator('dialog:Add New Page');
  await dialog.getByLabel('Name').fill('Servers');
  await dialog.getByLabel('Page Margins').selectOption('Small');
  await dialog.getByRole('button', { name: 'Add' }).click();
  await expect(app.window()).toHaveTitle('Servers — System Monitor');
  await app.getByRole('button', { name: 'Save Changes' }).click();
  const path = join(desktop.home, '.local/share/plasma-systemmonitor/servers.page');
  await expect.poll(() => (existsSync(path) ? readFileSync(path, 'utf8') : '')).toMatch(/title=Servers/i);
});

test('adds a title to a page and keeps it', async ({ app }) => {
  await app.getByOcrText('History').click();
  await expect(app.window()).toHaveTitle('History — System Monitor');
  await app.getByRole('button', { name: 'Edit Page' }).click();
  await app.getByRole('button', { name: 'Add Title' }).click();
  await app.getByRole('button', { name: 'Save Changes' }).click();
  await expect(app.getByRole('button', { name: 'Edit Page' })).toBeVisible();
  await expect(app.getByText('New Title')).toBeVisible();
});

test('discards the changes to a page', async ({ app }) => {
  await app.getByOcrText('History').click();
  await expect(app.window()).toHaveTitle('History — System Monitor');
  await app.getByRole('button', { name: 'Edit Page' }).click();
  await app.getByRole('button', { name: 'Add Title' }).click();
  await expect(app.getByOcrText('New Title')).toBeVisible();
  await app.getByRole('button', { name: 'Discard Changes' }).click();
  await expect(app.getByRole('button', { name: 'Save Changes' })).toBeHidden();
  await expect(app.getByOcrText('New Title')).toBeHidden();
});

test('starts with the chosen page', async ({ app, desktop }) => {
  await app.locator('toolbar >> checkbox').click();
  await app.getByRole('menuitem', { name: 'Edit or Remove pages' }).click();
  const dialog = app.locator('dialog:Edit Pages');
  await dialog.getByLabel('Start with').selectOption('History');
  await dialog.getByRole('button', { name: 'OK' }).click();
  // The setting is written after a delay, and the app can crash as it quits.
  const path = join(desktop.home, '.config/systemmonitorrc');
  await expect.poll(() => (existsSync(path) ? readFileSync(path, 'utf8') : '')).toContain('startPage=history.page');
  await app.restart();
  await expect(app.window()).toHaveTitle('History — System Monitor');
});
