import { expect, test } from 'paneproof/playwright';

// A Kirigami program, on Qt Quick 5.15.
test.use({ appOptions: { command: 'kontrast' } });

test('works out the contrast of two colours', async ({ app }) => {
  await app.getByRole('textbox').first().fill('#000000');
  await app.getByRole('textbox').last().fill('#ffffff');
  await app.getByRole('textbox').last().press('Enter');
  await expect(app.getByText('Contrast ratio')).toHaveText('Contrast ratio: 21.00');

  await app.getByRole('button', { name: 'Invert' }).click();

  await expect(app.getByRole('textbox').first()).toHaveValue('#ffffff');
});

test('sets the size of the font', async ({ app }) => {
  await app.getByRole('slider').last().fill('20');

  await expect(app.getByText('Font size 20px')).toBeVisible();
});

test('goes to another page, which hides the first', async ({ app }) => {
  await app.getByRole('checkbox', { name: 'Open menu' }).click();
  await app.selectMenu(['About']);

  await expect(app.getByText('A contrast checker application')).toBeVisible();
  await expect(app.getByRole('button', { name: 'Invert' })).toBeHidden();
});

test('does not take a label that is drawn as plain text for absent', async ({ app }) => {
  await expect(app.getByText('Contrast ratio')).toBeVisible();

  await expect(expect(app.getByText('Saturation')).toBeHidden()).rejects.toThrow('may show text');
});
