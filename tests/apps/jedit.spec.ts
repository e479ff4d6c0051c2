import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from 'paneproof/playwright';

test.use({
  appOptions: {
    command: 'jedit',
    args: ['-nosplash', '-noserver'],
    homeFiles: {
      '.jedit/properties': 'firstTime=false\ntip.show=false\nautosave=0\nautosaveUntitled=false\n',
      'list.txt': 'Eggs\nMilk\nEggs\n',
    },
  },
});

test('replaces a word in a file, and saves it', async ({ app, desktop }) => {
  const file = path.join(desktop.home, 'list.txt');
  await app.selectMenu(['File', 'Open']);
  await app.chooseFile(file);
  await expect(app.window()).toHaveTitle(/list\.txt/);

  await app.selectMenu(['Search', 'Find']);
  const search = app.locator('dialog:Search And Replace');
  await search.getByLabel('Search for').fill('Eggs');
  await search.getByLabel('Replace with').fill('Crème 世界');
  await search.locator('button:Replace All').click();
  await search.locator('button:Close').click();
  await app.selectMenu(['File', 'Save']);

  await expect.poll(() => readFile(file, 'utf8')).toBe('Crème 世界\nMilk\nCrème 世界\n');
});

test('keeps an option over a restart', async ({ app }) => {
  const lineNumbers = app.locator('checkbox:Line numbers');
  await app.selectMenu(['Utilities', 'Global Options']);
  await app.locator('treeitem:Gutter').click();
  await lineNumbers.uncheck();
  await app.locator('button:OK').click();

  await app.restart();

  await app.selectMenu(['Utilities', 'Global Options']);
  await app.locator('treeitem:Gutter').click();
  await expect(lineNumbers).not.toBeChecked();
});

test('asks before it throws changes away', async ({ app }) => {
  await app.window().pressSequentially('Unsaved');
  await expect(app.window()).toHaveTitle('jEdit - Untitled-1 (modified)');

  await app.selectMenu(['File', 'Close']);
  await app.locator('dialog:File Not Saved >> button:No').click();

  await expect(app.window()).toHaveTitle('jEdit - Untitled-1');
});
