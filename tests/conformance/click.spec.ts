import {
  ALL_INPUTS,
  account,
  BRIEFLY,
  CORE,
  confirmationOf,
  coreUnder,
  despite,
  eachForm,
  expect,
  expectAccount,
  expectLatest,
  failureOf,
  finalAccount,
  REAL_AND_SEMANTIC,
  test,
  unlessUnknown,
} from './suite.ts';

const press = (more = {}) =>
  `press Pad ${JSON.stringify({ button: 'left', count: 1, shift: false, control: false, ...more })}`;
const presses = (app) => account(app, 'Pad').filter((line) => line.startsWith('press'));

eachForm((form) => {
  for (const input of ALL_INPUTS) {
    test(`click presses a button once (${input})`, async ({ app }) => {
      await app.locator('button:Submit').click({ input });

      await expect(app.locator('text:Submitted 1')).toBeVisible();
      expect(await finalAccount(app)).toEqual(['click Submit']);
    });
  }

  for (const input of REAL_AND_SEMANTIC) {
    test(`click selects an item, a tab and a check box (${input})`, async ({ app }) => {
      await despite(form, 'semantic items', input, (options) => app.locator('listitem:Cherry').click(options));
      await app.locator('tab:Advanced').click({ input });
      await despite(form, 'semantic checking', input, (options) => app.locator('checkbox:Verbose').click(options));

      await expectAccount(app).toEqual(
        expect.arrayContaining(['change Fruit "Cherry"', 'change Tabs "Advanced"', 'change Verbose true']),
      );
    });

    test(
      `a click that opens a modal dialog returns, and the dialog can be driven (${input})`,
      coreUnder(input),
      async ({ app }) => {
        await app.locator('button:Confirm').click({ input });
        const dialog = app.locator(`dialog${form.limits.includes('modality') ? '' : '[modal]'}:Confirm order`);
        await dialog.locator('textbox:Reason').fill('asked', form.limits.includes('semantic text') ? {} : { input });

        const error = await failureOf(app.locator('button:Submit').click({ input, ...BRIEFLY }));
        expect(error).toMatchObject({ code: 'TIMEOUT', retry: 'safe' });
        expect(error.message).toContain(
          form.limits.includes('behind modal dialogs')
            ? 'The modal dialog "Confirm order" may hide the rest of its page'
            : `button "Submit" is behind ${confirmationOf(form)}`,
        );

        await dialog.locator('button:OK').click({ input });
        await expect(app.locator('text:Confirmed: asked')).toBeVisible();
        expect(await finalAccount(app, 'Submit')).toEqual([]);
      },
    );

    test(`click waits for a button to be enabled (${input})`, async ({ app }) => {
      await app.locator('button:Unlock').click({ input });
      await app.locator('button:Archive').click({ input });

      await expectAccount(app).toEqual(['click Unlock', 'click Archive']);
    });

    test(`click reaches a button that is scrolled away, and one back at the top (${input})`, async ({ app }) => {
      await app.locator('button:Item 33').click({ input });
      await app.locator('button:Item 2').click({ input });

      await expectAccount(app).toEqual(['click Item 33', 'click Item 2']);
    });
  }

  test('quick clicks all land, each as a single click', CORE, async ({ app }) => {
    for (let count = 0; count < 5; count++) await app.locator('button:Submit').click();
    await expect(app.locator('text:Submitted 5')).toBeVisible();

    for (let count = 0; count < 3; count++) await app.locator('text:Pad').click();
    await expect.poll(() => presses(app)).toEqual([press(), press(), press()]);
  });

  test('click takes a button, modifiers and a count', async ({ app }) => {
    const pad = app.locator('text:Pad');
    await pad.click({ button: 'middle', modifiers: ['Shift', 'Control'] });
    await pad.dblclick();

    await expect
      .poll(() => presses(app))
      .toEqual([press({ button: 'middle', shift: true, control: true }), press(), press({ count: 2 })]);
  });

  test('click takes a position', async ({ app }) => {
    const [frame, box] = [await app.window().boundingBox(), await app.locator('button:Submit').boundingBox()];
    if (!frame || !box) throw new Error('no bounds');

    await app.window().click({ position: { x: box.x - frame.x + 5, y: box.y - frame.y + 5 } });

    await expectAccount(app).toEqual(['click Submit']);
  });

  test('click waits for a button to appear', async ({ app }) => {
    await app.locator('button:Add later').click();
    await app.locator('button:Late').click();

    await expectAccount(app).toEqual(['click Add later', 'click Late']);
  });

  test('click waits for a button to stop moving', async ({ app }) => {
    await app.locator('button:Slide').click();
    await app.locator('button:Slider target').click();

    await expectAccount(app, 'Slider target').toEqual(['click Slider target true']);
  });

  test('click waits while a button is covered, and names what covers it', async ({ app }) => {
    const error = await failureOf(app.locator('button:Covered').click({ timeout: 2000 }));
    expect(error.message).toContain('button "Covered" is covered by button "Cover"');

    await app.locator('button:Uncover').click();
    await app.locator('button:Covered').click();
    await expectAccount(app).toEqual(['click Uncover', 'click Covered']);
  });

  test('force clicks whatever is at the point', async ({ app }) => {
    await app.locator('button:Covered').click({ force: true });

    await expectAccount(app).toEqual(['click Cover']);
  });

  test('a trial, and a click that timed out, send nothing', async ({ app }) => {
    await app.locator('button:Submit').click({ trial: true });
    const error = await failureOf(app.locator('button:Archive').click(BRIEFLY));
    expect(error).toMatchObject({ code: 'TIMEOUT', retry: 'safe' });
    expect(error.message).toContain('button "Archive" is disabled');

    await app.locator('button:Unlock').click();
    await unlessUnknown(form, 'disabled states', expect(app.locator('button:Archive')).toBeEnabled());
    expect(await finalAccount(app)).toEqual(['click Unlock']);
  });

  test('a call waits for an app that is busy', async ({ app }) => {
    await app.locator('button:Busy').click();
    await app.locator('button:Submit').click();

    await expectAccount(app).toEqual(['click Busy', 'click Submit']);
  });

  test('hover moves the pointer onto an element', async ({ app }) => {
    await app.locator('text:Pad').hover();

    await expectLatest(app, 'Pad').toBe('enter Pad');
  });

  test('dragTo drops one element on another', async ({ app }) => {
    const drag = (force: boolean) => app.locator('text:Drag me').dragTo(app.locator('text:Drop here'), { force });
    const isUnanswered = form.limits.includes('drop answers');
    if (isUnanswered) expect(await failureOf(drag(false))).toMatchObject({ code: 'NOT_SUPPORTED', retry: 'safe' });
    await drag(isUnanswered);

    await expectAccount(app, 'Drop here').toEqual(['drop Drop here']);
  });

  test("what needs a real pointer is refused under 'semantic'", async ({ app }) => {
    const pad = app.locator('text:Pad');
    const input = 'semantic';
    for (const call of [
      () => pad.click({ input }),
      () => pad.click({ input, button: 'right' }),
      () => pad.hover({ input }),
      () => pad.dblclick({ input }),
    ]) {
      expect(await failureOf(call())).toMatchObject({ code: 'NOT_SUPPORTED', retry: 'safe' });
    }
    expect(await finalAccount(app)).toEqual([]);
  });

  test.describe('without allowFocus', () => {
    test.use({ desktopOptions: { allowFocus: false } });

    test('actions go through accessibility, and what cannot is refused', async ({ app, desktop }) => {
      const filling = app.locator('textbox:Name').fill('Ada');
      if (form.limits.includes('semantic text')) expect((await failureOf(filling)).code).toBe('FOCUS_NOT_ALLOWED');
      else await filling.then(() => expectLatest(app, 'Name').toBe('change Name "Ada"'));
      await app.locator('button:Submit').click();
      await expectAccount(app).toEqual(expect.arrayContaining(['click Submit']));
      const checking = app.locator('checkbox:Remember me').check();
      if (form.limits.includes('semantic checking')) expect((await failureOf(checking)).code).toBe('FOCUS_NOT_ALLOWED');
      else await checking.then(() => expectLatest(app, 'Remember me').toBe('change Remember me true'));

      const name = app.locator('textbox:Name');
      const calls = [
        () => name.press('a'),
        () => name.focus(),
        () => name.hover(),
        () => app.window().activate(),
        () => desktop.keyboard.type('a'),
        () => desktop.mouse.move(1, 1),
      ];
      for (const call of calls) expect(await failureOf(call())).toMatchObject({ code: 'FOCUS_NOT_ALLOWED' });
    });
  });
});
