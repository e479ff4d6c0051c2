/** What only Chromium and Electron apps bring. The order form is in the conformance suite. */
import { pathToFileURL } from 'node:url';
import type { App } from 'paneproof';
import { FLAGS } from '../../fixtures/chromium/browser.mjs';
import { findBrowser } from '../../scripts/browser.mjs';
import { account, BRIEFLY, expect, expectAccount, expectLatest, failureOf, test } from '../conformance/suite.ts';
import { chromium } from '../fixtures.ts';
import { fixture } from '../forms/form.ts';
import { descendantsOf } from '../soak/census.ts';

/** The browser itself, through its wrapper script, with nothing said of accessibility. */
const bare = (env = {}) => ({
  command: findBrowser(),
  args: [...FLAGS, `--app=${pathToFileURL(fixture('chromium/page/form.html'))}`],
  env,
});

function signalRenderers(app: App, signal: NodeJS.Signals): void {
  const renderers = descendantsOf(app.pid).filter(({ command }) => command.includes('--type=renderer'));
  expect(renderers).not.toEqual([]);
  for (const { pid } of renderers) process.kill(pid, signal);
}

test('a browser that was given no flag for it gets its tree turned on, also by attach', async ({ desktop }) => {
  const { pid } = await desktop.launch(bare());
  const app = await desktop.attach({ pid });

  await app.locator('button:Submit').click();

  await expect(app.locator('status')).toHaveText('Submitted 1');
});

test('a browser that has accessibility off gives the remedy, and no assertion passes', async ({ desktop }) => {
  const { pid } = await desktop.launch(bare({ ACCESSIBILITY_ENABLED: '0' }));
  const app = await desktop.attach({ pid });

  expect(await failureOf(app.locator('button:Submit').click({ timeout: 3000 }))).toMatchObject({
    code: 'ACCESSIBILITY_OFF',
    message: expect.stringContaining('Chromium and Electron apps need ACCESSIBILITY_ENABLED=1'),
  });
  await expect(expect(app.locator('button:Submit')).toBeHidden(BRIEFLY)).rejects.toThrow('no accessibility tree');
});

test('no absence is claimed before the page has arrived', { tag: '@core' }, async ({ desktop }) => {
  const app = await desktop.launch(chromium.launch());

  expect(await app.locator('button:Submit').count()).toBe(1);
});

test.describe('the form', () => {
  test.use({ appOptions: chromium.launch() });

  test('no assertion passes while the page is stopped, and all do once it runs again', async ({ app }) => {
    const submit = app.locator('button:Submit');
    await expect(submit).toBeVisible();

    signalRenderers(app, 'SIGSTOP');
    for (const assertion of [
      () => expect(submit).toBeVisible(BRIEFLY),
      () => expect(app.locator('button:Nothing')).toBeHidden(BRIEFLY),
      () => submit.click({ input: 'semantic', ...BRIEFLY }),
    ])
      await expect(assertion()).rejects.toMatchObject({ code: 'APP_NOT_RESPONDING' });

    signalRenderers(app, 'SIGCONT');
    await submit.click();
    await expect(app.locator('status')).toHaveText('Submitted 1');
    await expectAccount(app).toEqual(['click Submit']);
  });

  test('a page that crashes ends a wait, although the browser lives on', async ({ app }) => {
    const submit = app.locator('button:Submit');
    await expect(submit).toBeVisible();
    const waiting = failureOf(submit.waitFor({ state: 'hidden', timeout: 0 }));

    signalRenderers(app, 'SIGKILL');

    const named = { code: 'APP_EXITED', message: expect.stringMatching(/the process of the page .* has crashed/) };
    expect(await waiting).toMatchObject(named);
    await expect(expect(submit).toBeHidden()).rejects.toMatchObject(named);
  });

  test.describe('at scale 2', () => {
    test.use({ desktopOptions: { scale: 2 } });

    test('clicks land in the page, in a list that opens and on a row that is scrolled away', async ({ app }) => {
      const input = 'physical';
      await app.locator('button:Submit').click({ input });
      await app.locator('combobox:Colour').selectOption('Blue', { input });
      await app.locator('table:People').cell(150, 0).click();

      await expectAccount(app).toEqual(['click Submit', 'change Colour "Blue"', 'change People 150']);
      expect((await app.locator('button:Item 1').boundingBox())?.height).toBe(52);
    });
  });
});

test.describe('what web apps build', () => {
  test.use({ appOptions: chromium.launch('--page', 'awkward.html') });

  for (const input of ['physical', 'semantic'] as const) {
    test(`confirm() blocks its page, and its dialog can be answered at once (${input})`, async ({ app }) => {
      await app.locator('button:Ask').click();

      await expect(app.locator('dialog')).toContainText('Ship it?');
      await app.locator('dialog >> button:OK').click({ input });
      await expectAccount(app).toEqual(['click Ask', 'answer Ask true']);
    });
  }

  test('selectMenu opens a menu bar that is made of buttons', async ({ app }) => {
    await app.selectMenu(['File', 'New order']);
    await app.selectMenu(['Help', 'About']);

    await expectAccount(app).toEqual(['click New order', 'click About']);
  });

  test('an ARIA dialog is a child of the app, holds up its page, and is never closed as a window', async ({ app }) => {
    await app.locator('button:Settings').click();
    await expect(app.locator('dialog[modal]:Settings')).toBeVisible();

    expect((await app.tree()).children.map(({ role, name }) => `${role}:${name}`)).toEqual([
      'window:Awkward',
      'dialog:Settings',
    ]);
    const blocked = await failureOf(app.locator('button:Top').click({ input: 'semantic', timeout: 2000 }));
    expect(blocked.message).toContain('button "Top" is behind the modal dialog "Settings"');
    expect((await failureOf(app.window('Settings').close())).code).toBe('NOT_SUPPORTED');

    await app.locator('button:Close').click();
    await expect(app.locator('dialog')).toBeHidden();
    await expectAccount(app).toEqual(['click Settings', 'click Close']);
  });

  for (const input of ['physical', 'semantic'] as const) {
    test(`selectOption chooses in an ARIA combo box (${input})`, async ({ app }) => {
      const country = app.locator('combobox:Country');

      expect(await country.selectOption('Kenya', { input })).toEqual(['Kenya']);

      await expect(country).toHaveValue('Kenya');
      await expectAccount(app).toEqual(['change Country "Kenya"']);
    });
  }

  test('an editable region is a field, with a line for each block', async ({ app }) => {
    const letter = app.locator('textbox:Letter');
    await expect(letter).toHaveValue('Dear Ada,\n\nYours');

    await letter.fill('one\ntwo');

    await expect(letter).toHaveValue('one\ntwo');
    await expectLatest(app, 'Letter').toBe('change Letter "onetwo"');
  });

  test('what lies on top is known from the page, not from the order of the tree', async ({ app }) => {
    await app.locator('button:Top').click();

    expect(await app.locator('button:Bottom').diagnose()).toMatchObject({
      problems: [{ kind: 'covered', by: 'button "Top"' }],
    });
    expect(account(app)).toEqual(['click Top']);
  });

  test('a button in a long table is reached, also from below a header that sticks', async ({ app }) => {
    const orders = app.locator('table:Orders');
    expect(await orders.rowCount()).toBe(150);

    await orders.cell(120, 'Action').locator('button:Ship').click();
    await orders.cell(40, 'Action').locator('button:Ship').click();

    await expectAccount(app).toEqual(['click Ship 120', 'click Ship 40']);
  });
});
