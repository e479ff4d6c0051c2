import { expect, test } from 'paneproof/playwright';
import { findBrowser } from '../../scripts/browser.mjs';

test.use({
  appOptions: {
    command: findBrowser(),
    args: [
      '--no-first-run',
      '--disable-gpu',
      // It is to stay off the network.
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--host-resolver-rules=MAP * ~NOTFOUND',
      // Chromium refuses to run its sandbox as root.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      new URL('chromium-form.html', import.meta.url).href,
    ],
  },
});

test('fills a form and sends it', { tag: '@core' }, async ({ app }) => {
  const page = app.locator('document:Sign up');
  await page.getByLabel('Full name').fill('Zoë Ångström');
  await page.getByLabel('Plan').selectOption('Team');
  await page.getByLabel('About you').fill('Tests desktops.');
  await page.getByLabel('I accept the terms').check();

  await page.getByRole('button', { name: 'Create account' }).click();

  await expect(page.getByRole('status')).toHaveText('name=Zoë Ångström; plan=Team; about=Tests desktops.; terms=on');
  await expect(app.locator('textbox:Address and search bar')).toHaveValue(/plan=Team/);
});

test("uses the browser's own menu", async ({ app }) => {
  // On the browser's own pages, the chip in the address bar has this name too.
  const menu = app.locator('button:Chromium').last();
  await expect(app.locator('heading:Sign up')).toBeVisible();

  await menu.click();
  await app.selectMenu(['Find and edit', 'Find']);
  await app.locator('textbox:Find').fill('account');
  await expect(app.locator('status:Result 1 of 1')).toBeVisible();
  await app.locator('button:Close find bar').click();

  await menu.click();
  await app.selectMenu(['New tab']);
  // Its page starts a process of its own.
  await expect(app.locator('tab')).toHaveCount(2, { timeout: 30_000 });
  await app.locator('tab:/^Sign up/').click();
  await expect(app).toHaveTitle('Sign up - Chromium');
});
