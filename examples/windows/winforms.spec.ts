import { expect, test } from 'paneproof/playwright';
import { sampleApp } from './apps.js';

test.use({ appOptions: sampleApp('winforms') });
test.describe.configure({ timeout: 180_000 });

test('confirms an order in a dialog', async ({ app }) => {
  await app.locator('textbox:Name').fill('Ada');
  await app.locator('combobox:Colour').selectOption('Blue');
  await app.locator('button:Confirm').click();

  const dialog = app.locator('dialog:Confirm order');
  await dialog.locator('textbox:Reason').fill('a gift');
  await dialog.locator('button:OK').click();

  await expect(app.getByText('Confirmed: a gift')).toBeVisible();
});
