import { expect, test } from 'paneproof/playwright';
import { sampleApp } from './apps.js';

test.use({ appOptions: sampleApp('wpf', '--customer') });
test.describe.configure({ timeout: 180_000 });

test('saves a customer once the age is valid', async ({ app }) => {
  await app.getByLabel('Name').fill('Ada Lovelace');
  await app.getByLabel('Age').fill('200');
  await app.getByLabel('Newsletter').check();
  await expect(app.getByText('Age must be 0 to 150')).toBeVisible();
  await expect(app.locator('button:Save')).toBeDisabled();

  await app.getByLabel('Age').fill('36');
  await app.locator('combobox:Country').selectOption('Kenya');
  await app.selectMenu(['Customer', 'Save']);

  await expect(app.locator('status')).toHaveText('Saved 1');
});
