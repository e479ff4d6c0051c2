import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'paneproof/playwright';

const homeFiles = { 'from/note.txt': 'hello', 'from/draft.tmp': 'draft', 'to/old.txt': 'old' };

test.use({ appOptions: { command: 'grsync', homeFiles } });

test.beforeEach(async ({ app, desktop }) => {
  await app.getByTitle('Source directory').fill(`${desktop.home}/from/`);
  await app.getByTitle('Destination directory').fill(`${desktop.home}/to`);
});

test('copies a folder', async ({ app, desktop }) => {
  await app.getByTitle('Make a full run').click();
  await expect(app.getByText('Completed successfully!')).toBeVisible();
  expect(readFileSync(`${desktop.home}/to/note.txt`, 'utf8')).toBe('hello');
  await app.getByRole('button', { name: 'Close' }).click();
  await expect(app.window('rsync: default stopped')).toBeHidden();
});

test('lists the changes of a simulation without making them', async ({ app, desktop }) => {
  await app.selectMenu(['File', 'Simulation']);
  const run = app.window('rsync: default stopped');
  await expect(run.getByRole('textbox')).toContainText('note.txt');
  expect(readdirSync(`${desktop.home}/to`)).toEqual(['old.txt']);
});

test('mirrors a folder without the excluded files', async ({ app, desktop }) => {
  await app.getByLabel('Delete on destination').check();
  await app.getByRole('tab', { name: 'Advanced options' }).click();
  await app.getByLabel('Additional options').fill('--exclude=*.tmp');
  await app.selectMenu(['File', 'Execute']);
  await expect(app.getByText('Completed successfully!')).toBeVisible();
  expect(readdirSync(`${desktop.home}/to`)).toEqual(['note.txt']);
});

test('reports a missing source', async ({ app, desktop }) => {
  await app.getByTitle('Source directory').fill(`${desktop.home}/missing/`);
  await app.getByTitle('Make a full run').click();
  await expect(app.getByText('Completed with errors!')).toBeVisible();
  await expect(app.getByRole('button', { name: 'Warning' })).toBeEnabled();
});

test('keeps the options of each session over a restart', async ({ app }) => {
  await app.getByTitle('add a new session').click();
  const dialog = app.window('Add session');
  await dialog.getByLabel('Enter session name').fill('photos');
  await dialog.getByRole('button', { name: 'OK' }).click();
  await expect(app.window()).toHaveTitle(/photos/);
  await app.getByLabel('Size only').check();
  await app.restart();
  await app.getByRole('combobox').selectOption('default');
  await expect(app.getByLabel('Size only')).not.toBeChecked();
  await app.getByRole('combobox').selectOption('photos');
  await expect(app.getByLabel('Size only')).toBeChecked();
});
