/** Firefox itself: its tabs, menus, popups and address bar. What is in a page is in web-content.spec.ts. */
import { readFileSync } from 'node:fs';
import type { App, Desktop } from 'paneproof';
import { BRIEFLY, expect, failureOf, test } from '../conformance/suite.ts';
import { fixture } from '../forms/form.ts';
import { descendantsOf } from '../soak/census.ts';

const PREFERENCES = ['gecko/app/defaults/preferences/offline.js', 'gecko/browser.js']
  .map((file) => readFileSync(fixture(file), 'utf8').replace(/^pref/gm, 'user_pref'))
  .join('');
const PAGE = `<!doctype html><meta charset="utf-8"><title>Shop</title>
  <button onclick="console.log('said: pay')">Pay</button>
  <button onclick="console.log('said: ' + confirm('Ship it?'))">Ask</button>
  <script>onvisibilitychange = document.onvisibilitychange = ({ currentTarget }) => currentTarget === document && console.log('said: ' + document.visibilityState)</script>`;

async function openFirefox(desktop: Desktop): Promise<App> {
  const app = await desktop.launch({
    command: 'firefox-esr',
    args: ['--offline', '--no-remote', '--profile', `${desktop.home}/profile`, `${desktop.home}/shop.html`],
    homeFiles: { 'profile/user.js': PREFERENCES, 'shop.html': PAGE },
    env: { MOZ_CRASHREPORTER_DISABLE: '1' },
    timeout: 40_000,
  });
  expect(await app.locator('button:Pay').count({ timeout: 40_000 })).toBe(1);
  return app;
}

const expectSaid = (app: App) =>
  expect.poll(() => [...app.output().stdout.matchAll(/said: (\w+)/g)].map(([, word]) => word));

test('the page of a tab in the background is hidden', { tag: '@core' }, async ({ desktop }) => {
  const app = await openFirefox(desktop);

  await app.window().press('Control+t');
  await expectSaid(app).toEqual(['hidden']);

  await expect(app.locator('button:Pay')).toBeHidden();
  expect((await failureOf(app.locator('button:Pay').click({ input: 'semantic', ...BRIEFLY }))).code).toBe('TIMEOUT');
  await app.locator('tab:Shop').click();
  await app.locator('button:Pay').click();
  await expectSaid(app).toEqual(['hidden', 'visible', 'pay']);
});

test('the address bar has the address for its value, and takes another', async ({ desktop }) => {
  const app = await openFirefox(desktop);
  const address = app.getByTestId('urlbar-input');
  await expect(address).toHaveValue(/shop\.html$/);

  await address.fill('about:license');
  await address.press('Enter');

  await expect(app.window()).toHaveTitle(/^Licenses/);
});

test('a panel is a popup, whose buttons can be clicked', async ({ desktop }) => {
  const app = await openFirefox(desktop);
  await expect(app.locator('button:New Tab')).toBeHidden();

  await app.locator('button:Firefox').click();
  await app.locator('button:New Tab').click();

  await expectSaid(app).toEqual(['hidden']);
});

test('the menu bar is hidden until selectMenu shows it', async ({ desktop }) => {
  const app = await openFirefox(desktop);
  await expect(app.locator('menuitem:File')).toBeHidden();

  await app.selectMenu(['File', 'New Tab']);

  await expectSaid(app).toEqual(['hidden']);
  await expect(app.locator('toolbar:Browser tabs >> tab')).toHaveCount(2);
});

test('selectMenu chooses in a context menu', async ({ desktop }) => {
  const app = await openFirefox(desktop);

  await app.locator('tab:Shop').click({ button: 'right' });
  await app.selectMenu(['Duplicate Tab']);

  await expect(app.locator('tab:Shop')).toHaveCount(2);
  await expectSaid(app).toContain('hidden');
});

test('confirm() holds up its page, and its dialog can be answered', async ({ desktop }) => {
  const app = await openFirefox(desktop);

  await app.locator('button:Ask').click();
  await expect(app.locator('dialog')).toContainText('Ship it?', { timeout: 20_000 });

  expect((await failureOf(app.locator('button:Pay').click({ input: 'semantic', timeout: 2000 }))).message).toContain(
    'modal',
  );
  await app.locator('dialog >> button:OK').click();
  await expectSaid(app).toEqual(['true']);
});

test('no assertion passes while the page is stopped, or once it has crashed', async ({ desktop }) => {
  const app = await openFirefox(desktop);
  const pages = descendantsOf(app.pid).filter(({ pid }) =>
    readFileSync(`/proc/${pid}/comm`, 'utf8').startsWith('file://'),
  );
  expect(pages).not.toEqual([]);

  for (const { pid } of pages) process.kill(pid, 'SIGSTOP');
  await expect(expect(app.locator('button:Pay')).toBeVisible(BRIEFLY)).rejects.toMatchObject({
    code: 'APP_NOT_RESPONDING',
  });

  for (const { pid } of pages) process.kill(pid, 'SIGKILL');
  await expect(expect(app.locator('button:Pay')).toBeHidden()).rejects.toMatchObject({ code: 'APP_EXITED' });
});
