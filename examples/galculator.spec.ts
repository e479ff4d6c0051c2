import { expect, test } from 'paneproof/playwright';

test.use({ appOptions: { command: 'galculator' } });

test('multiplies 77 by 6', async ({ app }) => {
  for (const key of ['7', '7', '*', '6', '=']) await app.locator(`button:${key}`).click();

  await expect(app.locator('textbox')).toHaveText('462');
});

test('takes a sum from the keyboard and copies the result', async ({ app, desktop }) => {
  await app.window().pressSequentially('19+23=');
  await expect(app.locator('textbox')).toHaveText('42');

  await app.selectMenu(['Edit', 'Copy Display Value']);
  await expect.poll(() => desktop.clipboard.read()).toBe('42');
});
