import { expect, test } from 'paneproof/playwright';

test.use({ appOptions: { command: 'featherpad' } });

test('finds a word, whatever its letter case', async ({ app }) => {
  // Neither field has a name. The editor comes first, and the search field is a combo box.
  const editor = app.locator('textbox').first();
  const search = app.locator('combobox');
  await editor.fill('The quick brown Fox\njumps over the lazy dog');
  await editor.press('Control+Home');

  await search.pressSequentially('fox');
  await search.press('Enter');

  await expect.poll(() => editor.selectedText()).toBe('Fox');
});
