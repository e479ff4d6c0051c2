// This file is type-checked with the source.
import { expect as baseExpect, mergeExpects } from '@playwright/test';
import { expect, test, withDesktop } from 'paneproof/playwright';

test.use({ appOptions: { command: 'galculator' } });

test('one expect serves a web page and a desktop app', async ({ page, app }) => {
  await page.setContent('<title>Bill</title><p>6*7=</p><input aria-label="Total">');
  await expect(page).toHaveTitle('Bill');
  await expect(page.getByRole('paragraph')).toHaveText('6*7=');

  await app.window().pressSequentially(await page.getByRole('paragraph').innerText());
  await expect(app.window()).toHaveTitle('galculator');
  await expect(app.getByRole('textbox')).toHaveText('42');

  await page.getByLabel('Total').fill(await app.getByRole('textbox').textContent());
  await expect.soft(page.getByLabel('Total')).toHaveValue('42');
  await expect.soft(app.getByRole('button', { name: 'MR' })).not.toBeEnabled();
  await baseExpect(page.getByLabel('Total')).toBeVisible();
});

test('configured, extended and merged expects serve both too', async ({ page, app }) => {
  await page.setContent('<button>Web</button>');
  const toBeEven = (value: number) => ({ pass: value % 2 === 0, message: () => 'parity' });
  const hasty = expect.configure({ timeout: 100 });

  for (const each of [
    expect.extend({ toBeEven }),
    withDesktop(mergeExpects(baseExpect.extend({ toBeEven }), baseExpect)),
  ]) {
    each(2).toBeEven();
    await each(page.getByRole('button')).toBeVisible();
    await each(app.locator('button:7')).toBeVisible();
  }
  await expect(hasty(app.locator('button:Web')).toBeVisible()).rejects.toThrow('100 ms');

  // @ts-expect-error: a web matcher does not take a desktop locator
  const wrong = () => expect(app.locator('button')).toHaveCSS('color', 'red');
  await expect(async () => wrong()).rejects.toThrow('Locator');
});
