/** The fields Phone and PIN have the window class of WinForms' text boxes, and here no pattern. */
import { expect, test } from 'paneproof/playwright';
import { expectAccount, form } from '../form.ts';

test.use({ appOptions: form('--texts') });

test('a masked text box is not filled by a message that would bypass its mask', async ({ app }) => {
  await app.locator('textbox:Phone').fill('12');
  await expectAccount(app, 'key Phone "1"', 'key Phone "2"');
});

test('a plain text box is filled by message, and keeps its length limit', async ({ app }) => {
  const pin = app.locator('textbox:PIN');
  await pin.fill('1234', { input: 'semantic' });
  await pin.press('5');
  await pin.press('Backspace');
  await expect(pin).toHaveValue('123');
});
