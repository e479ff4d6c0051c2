/** Desktops side by side, and desktops that cannot be used. */
import { openDesktop } from 'paneproof';
import { account, eachForm, expect, expectAccount, expectLatest, failureOf, test } from '../conformance/suite.ts';
import { gtk3 } from '../fixtures.ts';
import { python } from '../forms/form.ts';

eachForm((form) => {
  test('copies of one app on two desktops share no windows, keys or clipboard', async () => {
    test.slow();
    await using left = await openDesktop();
    await using right = await openDesktop();
    const sides = await Promise.all(
      Object.entries({ left, right }).map(async ([word, desktop]) => ({
        word,
        desktop,
        app: await desktop.launch(form.launch()),
      })),
    );

    await Promise.all(
      sides.map(async ({ word, desktop, app }) => {
        await app.locator('textbox:Name').focus();
        await desktop.clipboard.write(`${word} clipboard`);
      }),
    );
    await Promise.all(sides.map(({ word, desktop }) => desktop.keyboard.type(word.repeat(5), { delay: 5 })));
    await Promise.all(sides.map(({ app }) => app.locator('textbox:Notes').press('Control+V')));
    await sides[0].app.locator('button:Details').click();
    await expect(sides[0].app.window('Order details')).toBeVisible({ timeout: 30_000 });

    for (const { word, desktop, app } of sides) {
      await expectLatest(app, 'Name').toBe(`change Name "${word.repeat(5)}"`);
      await expectLatest(app, 'Notes').toBe(`change Notes "${word} clipboard"`);
      expect(await desktop.apps()).toHaveLength(1);
    }
    expect((await right.windows()).map(({ title }) => title)).toEqual(['Order form']);
    expect(account(sides[1].app, 'Details')).toEqual([]);
  });
});

test('on a locked desktop real input names that cause and sends nothing, and actions still work', async ({
  desktop,
}) => {
  const app = await desktop.launch(gtk3.launch());
  const locker = await desktop.launch(python('gtk3/locker.py')());
  await expectAccount(locker).toEqual(['locked Screen']);

  for (const call of [
    () => app.locator('button:Submit').click({ input: 'physical' }),
    () => app.locator('textbox:Name').pressSequentially('secret'),
  ])
    expect(await failureOf(call())).toMatchObject({
      code: 'DESKTOP_UNAVAILABLE',
      retry: 'safe',
      message: expect.stringContaining('the desktop is locked'),
    });
  await app.locator('button:Submit').click();

  await expectAccount(app).toEqual(['click Submit']);
  expect(account(locker)).toEqual(['locked Screen']);
});

test('a desktop does not take the display that the last one has just given up', async () => {
  const first = await openDesktop();
  const { DISPLAY } = first.env;
  await first.close();

  await using second = await openDesktop();

  expect(second.env.DISPLAY).not.toBe(DISPLAY);
});
