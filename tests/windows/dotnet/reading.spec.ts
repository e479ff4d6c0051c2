/** What the real providers say that must not be taken as it comes. */

import { readCounters } from '../../../fixtures/uia-mock/mock.js';
import { account, CORE, expect, expectAccount, failureOf, test } from '../../conformance/suite.ts';
import { FOLDER } from '../mock/counters.ts';
import { eachCustomerWindow, saved } from './customer.ts';

eachCustomerWindow((form) => {
  test('fields have no parts, bars have no borrowed names, and the status bar has its text', CORE, async ({ app }) => {
    await expect(app.locator('textbox >> *')).toHaveCount(0);
    await expect(app.locator('menubar')).toHaveAccessibleName('');
    await expect(app.locator('status')).toHaveText('Ready');

    await saved(app);
    await expect(app.locator('status')).toHaveText('Saved 1');
  });

  test('an empty cell has no text', async ({ app }) => {
    const orders = app.locator('table:Orders');

    await expect(orders.cell(0, 'Note')).toHaveText('');
    await expect(orders.cell(1, 'Note')).toHaveText('Note 1');
    await expect(orders.locator('row').nth(3)).toHaveAccessibleName(/^Item 2 1 2-1 /);
  });

  test('lookups do not scroll a wide grid sideways', async ({ app }) => {
    const orders = app.locator('table:Orders');
    await expect(orders.cell(1, 'Extra 9')).toHaveText('1-9');
    await saved(app);
    expect(account(app, 'Orders')).toEqual([]);

    await orders.cell(1, 'Extra 5').click();
    await saved(app);
    const scrolls = account(app, 'Orders');
    expect(scrolls).not.toEqual([]);

    await expect(orders.cell(2, 'Item')).toHaveText('Item 2');
    await expect(orders.cell(250, 'Item')).toHaveText('Item 250');
    await saved(app);
    expect(account(app, 'Orders')).toEqual(scrolls);
  });

  test("an open combo box's items are there once", async ({ app }) => {
    await app.locator('combobox:Country').expand();

    await expect(app.locator('listitem:Kenya')).toHaveCount(1);
    await expect(app.locator('listitem:France')).toBeSelected();
  });

  test("a combo box of objects never gives their type's name as its value", async ({ app }) => {
    const country = app.locator('combobox:Country');
    // Until its list has been open, WPF does not tell what the choice shows.
    expect(await country.inputValue().catch(({ code }) => code)).toBe(form.name === 'WPF' ? 'NOT_SUPPORTED' : 'France');

    expect(await country.selectOption('Japan')).toEqual(['Japan']);
    await expect(country).toHaveValue('Japan');
  });

  test('only one element has the focus', async ({ app }) => {
    await app.locator('listitem:Silver').click();
    await app.locator('textbox:Name').focus();

    await expect(app.locator('window >> *[focused]')).toHaveAccessibleName('Name:');
  });

  test("a grid's context menu runs its command", async ({ app }) => {
    await app.locator('table:Orders').cell(1, 0).click({ button: 'right' });
    await app.selectMenu(['Duplicate']);

    await expectAccount(app).toEqual(['click Duplicate']);
  });

  for (const owner of ['with', 'without']) {
    test(`a dialog ${owner} an owner is modal, and disables nothing behind it`, CORE, async ({ app }) => {
      await app.locator(`button:Ask ${owner} owner`).click();
      const question = app.locator('dialog[modal]:Question');
      await expect(question).toBeVisible();

      const { message } = await failureOf(app.locator('button:Save').click({ timeout: 3000 }));
      expect(message).toContain('is behind the modal dialog "Question"');
      for (const each of ['button:Save', 'button:Refresh', 'menuitem:Options'])
        await expect(app.locator(each)).toBeEnabled();
      await expect(app.locator('button:Undo')).toBeDisabled();

      await question.locator('button:Yes').click();
      await expectAccount(app).toEqual(['answer Question "yes"']);
    });
  }

  if (form.name.startsWith('WinForms')) {
    test('a check box does not count as absent while its dialog holds up UI Automation', async ({ app }) => {
      await app.locator('button:Ask again').click({ input: 'semantic' });
      const question = app.locator('dialog:Question');
      await expect(question.locator('button:Yes')).toBeVisible();

      const failure = await failureOf(expect(question.locator('checkbox:Always')).toBeHidden({ timeout: 3000 }));

      expect(failure).toMatchObject({ code: 'NOT_SUPPORTED' });
      await question.locator('button:Yes').click();
      await expectAccount(app, 'Question').toEqual(['answer Question "yes"']);
    });
  }

  test('a window on another thread is driven, and is no dialog', async ({ app }) => {
    await app.locator('button:Other thread').click();
    await app.window('Worker').locator('button:Ping').click({ input: 'semantic' });

    await expectAccount(app).toEqual(['click Ping']);
    await expect(app.locator('dialog')).toHaveCount(0);
  });

  test('the app keeps providers while a call reads them, and none after it', CORE, async ({ app }) => {
    test.skip(!FOLDER, 'Only the mock counts providers.');
    const liveProviders = async () => (await readCounters(FOLDER)).liveProviders;
    await app.locator('combobox:Currency').selectOption('KES');
    await expect.poll(liveProviders, { timeout: 15_000 }).toBe(0);

    const waiting = app
      .locator('button:Never')
      .waitFor({ timeout: 4000 })
      .catch(() => {});
    await expect.poll(liveProviders, { intervals: [50] }).toBeGreaterThan(0);
    await waiting;
    await expect.poll(liveProviders, { timeout: 15_000 }).toBe(0);
  });
});
