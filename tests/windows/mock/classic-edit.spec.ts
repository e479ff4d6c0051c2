/** The Value pattern of a classic edit control only sets its window text, which is not what typing does. */
import { expect, test } from 'paneproof/playwright';
import { expectAccount, form } from '../form.ts';

test.use({ appOptions: form('--texts'), desktopOptions: { input: 'semantic' } });

test('an app hears of a fill in the edit control of a combo box, as a Save As dialog must', async ({ app }) => {
  await app.locator('combobox:File name').fill('order.txt');
  await expectAccount(app, 'change File name "order.txt"');
});

test("a fill keeps to the control's length limit", async ({ app }) => {
  await app.locator('textbox:Postcode').fill('12345');
  // Whether a cut text is an error is the engine's to say.
  await Promise.allSettled([app.locator('textbox:Postcode').fill('6789012')]);
  await expectAccount(app, 'change Postcode "12345"', 'change Postcode "67890"');
  await expect(app.locator('textbox:Postcode')).toHaveValue('67890');
});
