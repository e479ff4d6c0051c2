/** The field Editor garbles characters that come too quickly, and prints each that came without a key of its own. */
import { expect, test } from 'paneproof/playwright';
import { expectAccount, form } from '../form.ts';

test.use({ appOptions: form('--texts') });

test('what the layout has is typed with its keys, and the rest arrives unharmed', async ({ app }) => {
  const editor = app.locator('textbox:Editor');
  await editor.pressSequentially('Hello, World! 日本語 {a+b} 世界');
  await expect(editor).toHaveValue('Hello, World! 日本語 {a+b} 世界');
  await expectAccount(app, ...[...'日本語世界'].map((character) => `packet Editor "${character}"`));
});

test('Caps Lock does not change typed text', async ({ app }) => {
  const editor = app.locator('textbox:Editor');
  await editor.press('CapsLock');
  try {
    await editor.press('a');
    await editor.pressSequentially('bC 1!');
  } finally {
    await editor.press('CapsLock');
  }
  await expect(editor).toHaveValue('AbC 1!');
});

test('typing goes on past characters that the field refuses', async ({ app }) => {
  await app.locator('textbox:Postcode').pressSequentially('1234567890'.repeat(5));
  await expect(app.locator('textbox:Postcode')).toHaveValue('12345');
});
