import { version } from 'node:os';
import { expect, test } from 'paneproof/playwright';

test.skip(version().includes('Server'), 'Windows Server has no packaged Calculator');
test.use({ appOptions: { appId: 'Microsoft.WindowsCalculator_8wekyb3d8bbwe!App' } });

test('multiplies 77 by 6', async ({ app }) => {
  // Unlike names, ids are the same in every language.
  for (const key of ['num7', 'num7', 'multiply', 'num6', 'equal']) await app.locator(`#${key}Button`).click();

  await expect(app.locator('#CalculatorResults')).toHaveAccessibleName(/\b462$/);
});
