/** Classic controls whose messages need care. */
import { expect, test } from 'paneproof/playwright';
import { form } from '../form.ts';

test.use({ appOptions: form('--texts') });

test('a combo box that draws its choice itself does not pass for an empty one', async ({ app }) => {
  const colour = expect(app.locator('combobox:Colour'));

  await expect(colour.toHaveValue('')).rejects.toThrow('does not tell accessibility what it shows');
  await expect(colour.toBeEmpty()).rejects.toThrow('does not tell accessibility what it shows');
});

test("a rich edit control's selection is found below its first line", async ({ app }) => {
  expect(await app.locator('textbox:Letter').selectedText()).toBe('three');
});
