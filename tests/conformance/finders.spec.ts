import { eachForm, expect, expectAccount, expectLatest, radioOf, test, unlessUnknown, withAllText } from './suite.ts';

eachForm((form) => {
  test('a bare name is the whole name, without case or ellipsis', async ({ app }) => {
    await expect(app.locator('BUTTON:confirm')).toHaveCount(1);
    await expect(app.locator('button:"confirm"')).toHaveCount(0);
    await expect(app.locator('button:Item')).toHaveCount(0);
    await expect(app.locator('button:/^Item [12]$/')).toHaveText(['Item 1', 'Item 2']);
    await expect(app.locator('Edit:Name')).toHaveRole('textbox');
    await expect(app.locator('*:Ready')).toHaveRole('text');
  });

  test('getByRole takes a part of the name, and states', async ({ app }) => {
    await expect(app.getByRole('button', { name: 'item 3' })).toHaveCount(11);
    await expect(app.getByRole('button', { name: 'Item 3', exact: true })).toHaveCount(1);
    await expect(app.getByRole(radioOf(form), { checked: true })).toHaveAccessibleName('Small');
    await unlessUnknown(
      form,
      'disabled states',
      expect(app.getByRole('button', { name: /^Arch/, disabled: true })).toBeVisible(),
    );
    await expect(app.getByRole('option', { name: 'Cherry' })).toBeVisible();
  });

  test('getByText finds the innermost element, and a field by its value', async ({ app }) => {
    await expect(app.getByText('drop he')).toHaveText('Drop here');
    await expect(app.getByText('SN-1')).toHaveRole('textbox');
    await withAllText(form, (options) => expect(app.getByText('ready', { exact: true })).toHaveCount(0, options));

    await app.getByText('Banana').click();
    await expectLatest(app, 'Fruit').toBe('change Fruit "Banana"');
  });

  test('getByLabel follows relations, and else takes the text beside the field', async ({ app }) => {
    await app.getByLabel('Notes').fill('related');
    await app.getByLabel('City').fill('beside');
    await app.getByLabel('Remember').check();

    await expectAccount(app).toEqual(
      expect.arrayContaining(['change Notes "related"', 'change City "beside"', 'change Remember me true']),
    );
  });

  test('getByPlaceholder and getByTestId find what the toolkit passes on', async ({ app }) => {
    await expect(app.locator('textbox:Name')).toBeVisible();
    const byPlaceholder = app.getByPlaceholder('your name').and(app.locator('textbox:Name'));
    await unlessUnknown(form, 'placeholders', expect(byPlaceholder).toHaveCount(form.hasNoPlaceholder ? 0 : 1));
    await expect(app.getByTestId('submitButton').and(app.locator('button:Submit'))).toHaveCount(
      form.limits.includes('ids') ? 0 : 1,
    );
  });

  test('filter, and, or and positions narrow the matches', async ({ app }) => {
    const fruit = app.locator('list:Fruit >> listitem');
    await unlessUnknown(form, 'unlisted text', expect(fruit.filter({ hasText: 'an' })).toHaveText(['Banana']));
    await unlessUnknown(
      form,
      'unlisted text',
      expect(fruit.filter({ hasNotText: /^A/ })).toHaveText(['Banana', 'Cherry']),
    );
    await expect(fruit.first().or(fruit.last())).toHaveText(['Apple', 'Cherry']);
    await expect(fruit.nth(-2)).toHaveText('Banana');
    await expect(app.locator('group').filter({ has: app.locator('button:Remove') })).toHaveCount(2);
    await expect(app.locator('group:Billing', { hasNot: app.locator('button') })).toHaveCount(0);
    await unlessUnknown(
      form,
      'disabled states',
      expect(app.locator('button').and(app.locator('*[disabled]:Archive'))).toHaveText('Archive'),
    );
    expect(await fruit.count()).toBe(3);
    expect(await fruit.allTextContents()).toEqual(['Apple', 'Banana', 'Cherry']);
    expect(await Promise.all((await fruit.all()).map((item) => item.textContent()))).toEqual([
      'Apple',
      'Banana',
      'Cherry',
    ]);
  });

  test("a locator's string is a selector that finds the same", async ({ app }) => {
    const locators = [
      app.window().getByRole('button', { name: 'Subm' }),
      app
        .locator('group')
        .filter({ has: app.getByText('Remove'), hasText: /Remove/ })
        .last(),
      app.getByLabel('Code').or(app.getByText('no >> such (thing')),
      app.locator('table:People').cell(2, 'Age'),
      app.window('Order form').locator('tab').first(),
    ];
    for (const locator of locators) {
      const again = app.locator(String(locator));
      expect(String(again)).toBe(String(locator));
      expect(await again.boundingBox()).toEqual(await locator.boundingBox());
    }
  });

  test('the readers report the live state', async ({ app }) => {
    expect(await app.locator('textbox:Serial').inputValue()).toBe('SN-1');
    expect(await app.locator('textbox:Serial').textContent()).toBe('SN-1');
    expect(await app.locator('textbox:Name').textContent()).toBe('');
    expect(await app.locator('list:Fruit').textContent()).toBe('Apple Banana Cherry');
    expect(await app.locator('textbox:Serial').isEditable()).toBe(false);
    await unlessUnknown(
      form,
      'disabled states',
      app
        .locator('textbox:Name')
        .isEditable()
        .then((is) => expect(is).toBe(true)),
    );
    await unlessUnknown(
      form,
      'disabled states',
      app
        .locator('button:Archive')
        .isEnabled()
        .then((is) => expect(is).toBe(false)),
    );
    expect(await app.locator(`${radioOf(form)}:Small`).isChecked()).toBe(true);
    expect(await app.locator('button:Submit').isVisible()).toBe(true);
    expect(await app.locator('button:Nowhere').isVisible()).toBe(false);
    await expect(app.locator('button:Submit').isChecked()).rejects.toMatchObject({ code: 'NOT_SUPPORTED' });
    await expect(app.locator('button:Submit').inputValue()).rejects.toMatchObject({ code: 'NOT_SUPPORTED' });
  });
});
