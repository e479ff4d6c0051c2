import {
  ALL_INPUTS,
  account,
  BRIEFLY,
  coreUnder,
  despite,
  eachForm,
  expect,
  expectLatest,
  failureOf,
  finalAccount,
  PACE,
  REAL_AND_SEMANTIC,
  radioOf,
  test,
  unlessUnknown,
} from './suite.ts';

const TEXT = 'héllo 世界 {Enter} (+^%) 🙂';

eachForm((form) => {
  for (const input of ALL_INPUTS) {
    test(`fill replaces a field's text, and clear empties it (${input})`, coreUnder(input), async ({ app }) => {
      const name = app.locator('textbox:Name');
      if (input === 'semantic' && form.limits.includes('semantic text')) {
        expect(await failureOf(name.fill('old', { input }))).toMatchObject({ code: 'NOT_SUPPORTED', retry: 'safe' });
        expect(await finalAccount(app)).toEqual([]);
        return;
      }
      await name.fill('old', { input });
      await name.fill(TEXT, { input });
      await expectLatest(app, 'Name').toBe(`change Name ${JSON.stringify(TEXT)}`);
      await expect(name).toHaveValue(TEXT);

      await name.clear({ input });
      await expectLatest(app, 'Name').toBe('change Name ""');
      await expect(name).toBeEmpty();
    });

    test(`check and uncheck act only when they must (${input})`, coreUnder(input), async ({ app }) => {
      const box = app.locator('checkbox:Remember me');
      const bold = app.locator('*:Bold');
      const change = (call) => despite(form, 'semantic checking', input, call);
      await change((options) => box.check(options));
      await box.check({ input });
      await expect(box).toBeChecked();
      await change((options) => box.setChecked(false, options));
      await unlessUnknown(form, 'mixed states', box.uncheck({ input }));
      await change((options) => app.locator(`${radioOf(form)}:Large`).check(options));
      if (form.limits.includes('released toggle buttons')) {
        expect(await failureOf(bold.check({ input }))).toMatchObject({ code: 'NOT_SUPPORTED', retry: 'safe' });
        await bold.click({ input });
        await expect(bold).toBeChecked();
      }
      await bold.check({ input });

      expect(await finalAccount(app)).toEqual([
        'change Remember me true',
        'change Remember me false',
        'change Size "Large"',
        'change Bold true',
      ]);
      await expect(app.locator(`${radioOf(form)}:Small`)).not.toBeChecked();
    });

    test(`selectOption chooses in a combo box (${input})`, coreUnder(input), async ({ app }) => {
      const colour = app.locator('combobox:Colour');
      if (input === 'semantic' && form.limits.includes('semantic combo boxes')) {
        expect(await failureOf(colour.selectOption('Blue', { input }))).toMatchObject({
          code: 'NOT_SUPPORTED',
          retry: 'safe',
        });
        await expect(colour).not.toBeExpanded();
        return;
      }
      expect(await colour.selectOption('blue', { input })).toEqual(['Blue']);
      expect(await colour.selectOption({ index: 1 }, { input })).toEqual(['Green']);
      expect(await colour.selectOption({ label: 'Green' }, { input })).toEqual(['Green']);

      await expect(colour).toHaveValue('Green');
      await expect(colour).not.toBeExpanded();
      expect(await finalAccount(app)).toEqual(['change Colour "Blue"', 'change Colour "Green"']);
    });

    test(`expand and collapse open and close a tree's item (${input})`, async ({ app }) => {
      const documents = app.locator('treeitem:Documents');
      if (
        form.limits.includes('expanded states') ||
        (input === 'semantic' && form.limits.includes('semantic expanding'))
      ) {
        expect(await failureOf(documents.expand({ input }))).toMatchObject({ code: 'NOT_SUPPORTED', retry: 'safe' });
        return;
      }
      await documents.expand({ input });
      await expect(app.locator('treeitem:Letters')).toBeVisible();
      await documents.collapse({ input });

      await expect(app.locator('treeitem:Letters')).toBeHidden();
      expect((await finalAccount(app)).filter((line) => !line.startsWith('change'))).toEqual([
        'expand Folders "Documents"',
        'collapse Folders "Documents"',
      ]);
    });
  }

  for (const input of REAL_AND_SEMANTIC) {
    test(`fill takes several lines, reformatting and a password (${input})`, async ({ app }) => {
      if (input === 'semantic' && form.limits.includes('semantic text')) {
        expect((await failureOf(app.locator('textbox:Password').fill('secret', { input }))).code).toBe('NOT_SUPPORTED');
        return;
      }
      await app.locator('textbox:Notes').fill('one\r\ntwo', { input });
      await app.locator('textbox:Code').fill('ab-1', { input });
      await app.locator('textbox:Password').fill('secret', { input });

      await expect(app.locator('textbox:Notes')).toHaveValue('one\ntwo');
      await expect(app.locator('textbox:Code')).toHaveValue('AB-1');
      await expectLatest(app, 'Password').toBe('change Password 6');
    });

    test(`fill sets a spin button and a slider (${input})`, async ({ app }) => {
      await despite(form, 'semantic spin buttons', input, (options) =>
        app.locator('spinbutton:Quantity').fill('42', options),
      );
      await despite(form, 'semantic sliders', input, (options) => app.locator('slider:Volume').fill('57', options));

      await expectLatest(app, 'Quantity').toBe('change Quantity 42');
      await expectLatest(app, 'Volume').toBe('change Volume 57');
      await expect(app.locator('slider:Volume')).toHaveValue('57');
    });

    test(`select chooses an item, a tree's item and a tab (${input})`, async ({ app }) => {
      const choose = (call) => despite(form, 'semantic items', input, call);
      await choose((options) => app.locator('listitem:Apple').select(options));
      expect(await choose((options) => app.locator('list:Fruit').selectOption('Cherry', options))).toEqual(['Cherry']);
      await choose((options) => app.locator('treeitem:Music').select(options));
      await app.locator('tab:Advanced').select({ input });

      await expect(app.locator('list:Fruit >> listitem[selected]')).toHaveText(['Cherry']);
      await expect(app.locator('tab:Advanced')).toBeSelected();
      await expectLatest(app, 'Fruit').toBe('change Fruit "Cherry"');
      await expectLatest(app, 'Folders').toBe('change Folders "Music"');
      await expectLatest(app, 'Tabs').toBe('change Tabs "Advanced"');
    });
  }

  test('a filled field has the focus, so keys can follow', async ({ app, desktop }) => {
    for (const times of [1, 2]) {
      await app.locator('textbox:Code').focus();
      await app.locator('textbox:Name').fill('Ada');
      await desktop.keyboard.press('Enter');

      await expect.poll(() => account(app, 'Name').filter((line) => line.startsWith('activate'))).toHaveLength(times);
    }
  });

  test('keys that follow a fill go after its text', async ({ app }) => {
    await app.locator('textbox:Code').focus();
    await app.locator('textbox:Name').fill('Ada');
    await app.locator('textbox:Name').pressSequentially(' L');

    await expectLatest(app, 'Name').toBe('change Name "Ada L"');
  });

  test('a combo box takes the focus, and stays closed', async ({ app }) => {
    const colour = app.locator('combobox:Colour');
    if (form.limits.includes('combo box focus')) {
      expect((await failureOf(colour.focus())).message).toContain('does not take the focus');
      return;
    }
    await colour.focus();

    await expect(colour).toBeFocused();
    await expect(colour).not.toBeExpanded();
    expect(account(app)).toEqual([]);
  });

  test('fill succeeds on a field that holds the reformatted text already', async ({ app }) => {
    await app.locator('textbox:Code').fill('abc');
    await app.locator('textbox:Code').fill('abc');

    await expect(app.locator('textbox:Code')).toHaveValue('ABC');
  });

  test('a list that takes one choice does not pass for having two', async ({ app }) => {
    expect(await failureOf(app.locator('list:Fruit').selectOption(['Apple', 'Cherry']))).toMatchObject({
      code: 'NO_EFFECT',
    });
  });

  test('a control that undoes the change gives NO_EFFECT, and only a text is tried a second way', async ({ app }) => {
    const options = { timeout: 3000 * PACE };
    const filling = await failureOf(app.locator('textbox:Locked').fill('other', options));
    expect(filling).toMatchObject({ code: 'NO_EFFECT', retry: 'unsafe' });
    const isOnlyTyped = form.limits.includes('semantic text') || form.limits.includes('typed text');
    const inputs = isOnlyTyped ? 'real input' : 'an accessibility action and real input';
    expect(filling.message).toMatch(
      new RegExp(`^locator\\.fill: tried to fill it with ${inputs}, but textbox "Locked:?" holds "fixed"$`),
    );

    expect(await failureOf(app.locator('checkbox:Stuck').check(options))).toMatchObject({
      code: 'NO_EFFECT',
      retry: 'unsafe',
    });
    expect(await finalAccount(app, 'Stuck')).toEqual(['click Stuck']);
  });

  test('a setter says when it is used on the wrong thing', async ({ app }) => {
    const refusals = [
      [() => app.locator('button:Submit').fill('x'), 'NOT_SUPPORTED', 'is not a field'],
      [() => app.locator('combobox:Colour').fill('Blue'), 'NOT_SUPPORTED', 'Use selectOption()'],
      [() => app.locator('button:Submit').check(), 'NOT_SUPPORTED', 'is not a check box'],
      ...(form.limits.includes('radio buttons')
        ? []
        : [[() => app.locator('radio:Small').uncheck(), 'NOT_SUPPORTED', 'cannot be unchecked'] as const]),
      [() => app.locator('button:Submit').selectOption('x'), 'NOT_SUPPORTED', 'is not a combo box or list'],
      ...(form.limits.includes('range limits')
        ? []
        : [
            [
              () => app.locator('slider:Volume').fill('101'),
              'INVALID_ARGUMENT',
              'takes a number from 0 to 100, not "101"',
            ] as const,
          ]),
      [() => app.locator('textbox:Serial').fill('x', BRIEFLY), 'TIMEOUT', 'is read-only'],
      [
        () => app.locator('list:Fruit').selectOption('Plum', BRIEFLY),
        'TIMEOUT',
        'The options: "Apple", "Banana", "Cherry".',
      ],
      [() => app.locator('spinbutton:Quantity').fill('abc'), 'INVALID_ARGUMENT', 'not "abc"'],
      [
        () => app.locator('textbox:Password').fill('a\tb', { input: 'physical' }),
        'NOT_SUPPORTED',
        'a tab cannot be typed',
      ],
      [() => app.locator('textbox:Password').fill(987654), 'INVALID_ARGUMENT', 'must be a string, got number'],
      [
        () => app.locator('button:Submit').click({ position: { x: 5, y: -200 }, timeout: 2000 }),
        'TIMEOUT',
        'lies outside',
      ],
      [() => app.locator('button:Submit').click({ delay: 60_000 }), 'INVALID_ARGUMENT', 'longer than the timeout'],
    ] as const;
    if (form.limits.includes('range limits'))
      expect((await failureOf(app.locator('slider:Volume').fill('101'))).message).toContain('is back at 20');
    for (const [call, code, text] of refusals) {
      expect
        .soft(await failureOf(call()))
        .toMatchObject({ code, retry: 'safe', message: expect.stringContaining(text) });
    }
    expect(await finalAccount(app)).toEqual([]);
  });

  test("a missing option lists the combo box's choices", async ({ app }) => {
    const error = await failureOf(app.locator('combobox:Colour').selectOption('Pink', { timeout: 2000 * PACE }));

    expect(error.message).toContain('no option matches "Pink"');
    expect(error.message).toContain('The options: "Red", "Green", "Blue".');
  });
});
