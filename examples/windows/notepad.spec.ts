import { readFile, writeFile } from 'node:fs/promises';
import { expect, test } from 'paneproof/playwright';

test('adds a line to a note and saves it', async ({ desktop }, testInfo) => {
  const file = testInfo.outputPath('shopping.txt');
  await writeFile(file, 'milk');
  const app = await desktop.launch({ command: 'notepad', args: [file] });
  // Windows 11's Notepad reopens your own tabs too, so make sure that this one is in front.
  await expect(app.window()).toHaveTitle(/shopping/);
  const editor = app.locator('textbox');
  await expect(editor).toHaveValue('milk');

  await editor.press('Control+End');
  await editor.pressSequentially('\nbread');
  await editor.press('Control+S');

  await expect.poll(() => readFile(file, 'utf8')).toBe('milk\r\nbread');
});
