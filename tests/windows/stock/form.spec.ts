/** Wine's UI Automation has no patterns and leaves stock controls as bare panes, so these go by control messages. */
import { expect, test } from 'paneproof/playwright';
import { account, expectAccount, form } from '../form.ts';

/** For a call that is meant to time out, once it has seen why. Reading the form by messages is slow under Wine. */
const ONE_TRY = { timeout: 6000 };

test.use({ appOptions: form() });

for (const input of ['semantic', 'physical'] as const) {
  test.describe(`with ${input} input`, () => {
    test.use({ desktopOptions: { input } });

    test('fields are filled and read back', async ({ app }) => {
      const text = '{+^%} héllo 日本語 🙂';
      await app.locator('textbox:Name').fill(text);
      await app.locator('textbox:Notes').fill('one\ntwo');
      await app.locator('spinbutton:Quantity').fill('42');
      await expect(app.locator('textbox:Name')).toHaveValue(text);
      await expect(app.locator('textbox:Notes')).toHaveValue('one\ntwo');
      expect(account(app)).toEqual(expect.arrayContaining([`change Name "${text}"`, 'change Quantity 42']));
    });

    test('boxes, lists, trees and tabs are set, and the app hears of each once', async ({ app }) => {
      await app.locator('checkbox:Remember me').check();
      await app.locator('radio:Large').check();
      await app.locator('combobox:Colour').selectOption('Blue');
      await app.locator('list:Fruit').selectOption('Cherry');
      await app.locator('treeitem:Music').select();
      await app.locator('table:People').cell(150, 'Age').select();
      await app.locator('tab:Advanced').select();
      await expectAccount(
        app,
        'change Remember me true',
        'change Size "Large"',
        'change Colour "Blue"',
        'change Fruit "Cherry"',
        'change Folders "Music"',
        'change People 150',
        'change Tabs "Advanced"',
      );
    });

    test('a click that opens a modal dialog returns', async ({ app }) => {
      await app.locator('button:Confirm').click();
      const dialog = app.locator('dialog:Confirm order');
      await dialog.locator('textbox:Reason').fill('late');
      await expect(app.locator('button:Submit').click(ONE_TRY)).rejects.toThrow('behind the modal dialog');
      await dialog.locator('button:OK').click();
      await expect(app.locator('text:"Confirmed: late"')).toBeVisible();
    });
  });
}

test('control messages set a slider and open a tree', async ({ app }) => {
  await app.locator('slider:Volume').fill('70', { input: 'semantic' });
  await app.locator('treeitem:Documents').expand({ input: 'semantic' });
  expect((await app.locator('progressbar:Progress').tree()).range).toEqual({ min: 0, max: 100, now: 70 });
  await expect(app.locator('treeitem:Documents >> treeitem')).toHaveText('Letters');
});

test("a password's value is in no tree", async ({ app }) => {
  await app.locator('textbox:Password').fill('hunter2');
  await expectAccount(app, 'change Password 7');
  expect(JSON.stringify(await app.tree({ hidden: true, view: 'raw' }))).not.toContain('hunter2');
});

test('a covered button is not clicked', async ({ app }) => {
  await expect(app.locator('button:Covered').click(ONE_TRY)).rejects.toThrow('covered by button "Cover"');
  expect(account(app)).toEqual([]);
});

test('a file dialog is completed', async ({ app }, testInfo) => {
  const file = testInfo.outputPath('order.txt');
  // Wine does not let one process read another's menus.
  for (const key of ['Alt+F', 'a']) await app.window().press(key);
  await app.chooseFile(file);
  await expect.poll(() => account(app)).toContain(`save File ${JSON.stringify(file)}`);
});

test.describe('a list view of 100,000 rows', () => {
  test.use({ appOptions: form('--rows', '100000') });

  test('is counted, and read by the cell', async ({ app }) => {
    const table = app.locator('table:People');
    expect(await table.rowCount()).toBe(100_000);
    await expect(table.cell(90_000, 'Name')).toHaveText('Person 90000');
  });
});
