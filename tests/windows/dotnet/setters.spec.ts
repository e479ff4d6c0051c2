/** Each setter against what the app itself holds, in a window whose bindings have their default modes. */
import { ALL_INPUTS, account, CORE, expect, expectAccount, failureOf, test } from '../../conformance/suite.ts';
import { eachCustomerWindow, saved } from './customer.ts';

eachCustomerWindow((form) => {
  for (const input of ALL_INPUTS) {
    const tag = input === 'semantic' ? CORE : {};

    test(`what fill has entered is what the app saves (${input})`, tag, async ({ app }) => {
      await app.locator('textbox:Notes').fill('one\ntwo', { input });
      await app.locator('textbox:Pin').fill('1234', { input });
      await app.locator('combobox:Title').fill('Prof', { input });
      await app.locator('slider:Discount').fill('15', { input });
      await app.locator('spinbutton:Seats').fill('7', { input });
      await app.locator('textbox:Age').fill('41', { input });
      await app.locator('textbox:Name').fill('Ada', { input });

      expect(await saved(app, { input })).toMatchObject({
        Notes: expect.stringMatching(/^one\r?\ntwo$/),
        Pin: 4,
        Title: 'Prof',
        Discount: 15,
        Seats: 7,
        Age: 41,
        Name: 'Ada',
      });
      await app.locator('textbox:Name').clear({ input });
      expect(await saved(app, { input })).toMatchObject({ Name: '' });
    });

    test(`check runs the binding, Click handler or command, once (${input})`, tag, async ({ app }) => {
      await app.locator('checkbox:Newsletter').check({ input });
      await app.locator('checkbox:Express').check({ input });
      await app.locator('radio:Premium').check({ input });
      await app.locator('*:Pinned').check({ input });
      await app.locator('checkbox:Express').uncheck({ input });
      await app.locator('radio:Basic').select({ input });
      await app.locator('checkbox:Express').click({ input });
      await app.selectMenu(['Options', 'Autosave'], { input });
      await saved(app, { input });

      expect(account(app).slice(0, -1)).toEqual([
        'change Newsletter true',
        'change Express true',
        'change Plan "Premium"',
        'change Pinned true',
        'change Express false',
        'change Plan "Basic"',
        'change Express true',
        'change Autosave true',
      ]);
    });

    test(`what was chosen, selected or expanded is what the app saves (${input})`, tag, async ({ app }) => {
      await app.locator('combobox:Country').selectOption('Kenya', { input });
      await app.locator('combobox:Currency').selectOption('JPY', { input });
      await app.locator('combobox:Title').selectOption('Ms', { input });
      await app.locator('treeitem:Europe').expand({ input });
      await app.locator('treeitem:Paris').select({ input });
      await app.locator('tab:History').select({ input });
      await app.locator('list:Tags').selectOption('Silver', { input });

      expect(await saved(app, { input })).toMatchObject({
        Country: 'Kenya',
        Currency: 'JPY',
        Title: 'Ms',
        Regions: 'Paris',
        Tab: 'History',
        Tags: 'Silver',
      });
      expect(account(app, 'Regions')).toContain('expand Regions "Europe"');
    });

    test(`fill on a cell reaches its row (${input})`, async ({ app }) => {
      await app.locator('table:Orders').cell(2, 'Note').fill('fragile', { input });
      await app.locator('table:Orders').cell(3, 'Quantity').fill('12', { input });

      await expectAccount(app, 'Orders').toEqual(['change Orders "2 Note fragile"', 'change Orders "3 Quantity 12"']);
    });
  }

  test('without real input, the view model has the value when fill returns', CORE, async ({ app }) => {
    await app.locator('spinbutton:Seats').fill('9', { input: 'semantic' });
    await expectAccount(app, 'Seats').toEqual(['change Seats 9']);
    await app.locator('textbox:Age').fill('200', { input: 'semantic' });

    await expect(app.getByText('Age must be 0 to 150')).toBeVisible();
    await expect(app.locator('button:Save')).toBeDisabled();
  });

  test("by default a field's key filter sees the text, and nothing goes round it", async ({ app }) => {
    await app.locator('textbox:Age').fill('42');
    expect(await failureOf(app.locator('textbox:Age').fill('ab'))).toMatchObject({ code: 'NO_EFFECT' });

    expect(await saved(app)).toMatchObject({ Age: 42 });
    expect(account(app, 'Age')).toEqual(['key Age "4"', 'key Age "2"', 'key Age "a"', 'key Age "b"', 'change Age 42']);
  });

  test('a click without real input ends the editing of the field that was typed into', async ({ app }) => {
    await app.locator('textbox:Name').fill('Ada', { input: 'physical' });
    expect(await saved(app, { input: 'semantic' })).toMatchObject({ Name: 'Ada' });

    await app.locator('spinbutton:Seats').fill('8', { input: 'physical' });
    expect(await saved(app, { input: 'semantic' })).toMatchObject({ Seats: 8 });
  });

  test.describe('behind another window', () => {
    const semantic = { input: 'semantic' } as const;

    test('a setter that needs the active window brings it forward, where that is allowed', async ({ app, desktop }) => {
      const other = await desktop.launch({ command: 'notepad' });
      await app.locator('textbox:Name').fill('Ada', semantic);
      await other.window().activate();
      await app.locator('checkbox:Express').check(semantic);

      expect(await saved(app, semantic)).toMatchObject({ Name: 'Ada', Express: true });
    });

    test.describe('and without focus', () => {
      test.use({ desktopOptions: { allowFocus: false } });

      test('the app gets each value, or the call is refused with nothing changed', CORE, async ({ app, desktop }) => {
        await app.locator('button:Save').waitFor();
        const other = await desktop.launch({ command: 'notepad' });
        await expect.poll(async () => (await desktop.foreground())?.pid).toBe(other.pid);
        const isRefused = form.limits.includes('background setters');
        const setters = [
          () => app.locator('textbox:Name').fill('Ada'),
          () => app.locator('checkbox:Express').check(),
          () => app.locator('checkbox:Newsletter').check(),
          () => app.locator('radio:Premium').check(),
        ];
        for (const setter of setters) {
          if (!isRefused) await setter();
          else {
            expect(await failureOf(setter())).toMatchObject({
              code: 'FOCUS_NOT_ALLOWED',
              retry: 'safe',
              message: expect.stringMatching(/is in a background window, and the app .*allowFocus: true/),
            });
          }
        }
        await app.locator('spinbutton:Seats').fill('7');
        await app.locator('slider:Discount').fill('15');
        await app.locator('combobox:Country').selectOption('Kenya');
        await app.locator('list:Tags').selectOption('Silver');

        expect(await saved(app)).toMatchObject({
          ...(isRefused
            ? { Name: '', Express: false, Newsletter: false, Plan: 'Basic' }
            : { Name: 'Ada', Express: true, Newsletter: true, Plan: 'Premium' }),
          Seats: 7,
          Discount: 15,
          Country: 'Kenya',
          Tags: 'Silver',
        });
        await expect(app.locator('textbox:Name')).toHaveValue(isRefused ? '' : 'Ada');
        await expect(app.locator('checkbox:Express')).toBeChecked({ checked: !isRefused });
        expect((await desktop.foreground())?.pid).toBe(other.pid);
      });
    });
  });
});
