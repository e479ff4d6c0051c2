/** Controls that are made of others. */
import { account, expect, messageOf, test } from '../../conformance/suite.ts';
import { forms, winForms } from '../../fixtures.ts';

for (const form of forms) {
  test.describe(`${form.name} composites`, () => {
    const homeFiles = { 'a.txt': '', 'b c.txt': '' };
    test.use({ appOptions: { ...form.launch('--composites'), homeFiles }, desktopTrace: 'off' });

    test("a cell's drop-down list takes an option, and only one that it has", async ({ app }) => {
      const table = app.locator('table');

      await table.cell(1, 'Unit').selectOption('Pallet');
      const missing = await messageOf(table.cell(0, 'Unit').fill('Carton'));
      await table.cell(0, 'Unit').fill('Parcel');

      expect(missing).toContain('The options: "Box", "Crate", "Pallet", "Parcel"');
      await expect.poll(() => account(app)).toEqual(['change Row 1 "Pallet"', 'change Row 0 "Parcel"']);
    });

    test("a tree's items are checked, counted and unchecked", async ({ app }) => {
      // In WPF an item holds its check box.
      const role = form === winForms ? 'treeitem' : 'checkbox';

      await app.locator(`${role}:Core`).check();
      await app.locator('treeitem:Extras').expand();
      await app.locator(`${role}:Icons`).check();
      await expect(app.getByRole(role, { checked: true })).toHaveText(['Icons', 'Core']);
      await app.locator(`${role}:Core`).uncheck();

      await expect(app.locator(`${role}:Core`)).not.toBeChecked();
      await expect.poll(() => account(app)).toEqual(['change Core true', 'change Icons true', 'change Core false']);
    });

    test('a link in a text is clicked', async ({ app }) => {
      await app.locator('link:Show details').click();

      await expect.poll(() => account(app)).toEqual(['link details']);
    });

    test('the open dialog takes several files', async ({ app, desktop }) => {
      await app.locator('button:Files').click();
      await app.chooseFile(Object.keys(homeFiles).map((name) => `${desktop.home}/${name}`));

      await expect.poll(() => account(app)).toEqual(['open Files "a.txt,b c.txt"']);
    });

    test('a date is filled', async ({ app }) => {
      if (form === winForms) await app.locator('combobox:Arrival').fill('2031-11-27');
      else await app.locator('textbox').fill('11/27/2031');
      await app.locator('link').click();

      await expect.poll(() => account(app, 'Arrival').at(-1)).toBe('change Arrival "2031-11-27"');
    });

    if (form !== winForms) return;

    test('an item of a checked list is checked', async ({ app }) => {
      await app.locator('list:Days').getByText('Friday').check();

      await expect.poll(() => account(app)).toEqual(['change Friday true']);
    });

    test('a click raises the child window that it is for', async ({ app }) => {
      const order = ['Customers', 'Invoices', 'Customers'];

      for (const name of order) await app.locator(`group:${name} >> button:Post`).click();

      await expect.poll(() => account(app)).toEqual(order.map((name) => `click ${name}`));

      await app.window('Invoices').close();

      await expect.poll(() => account(app).slice(order.length)).toEqual(['close Invoices']);
    });
  });
}
