import { writeFile } from 'node:fs/promises';
import {
  account,
  BRIEFLY,
  coreUnder,
  despite,
  eachForm,
  expect,
  expectAccount,
  expectLatest,
  failureOf,
  PACE,
  REAL_AND_SEMANTIC,
  test,
} from './suite.ts';

/** Some toolkits write a Windows path with forward slashes. */
const pathIn = (line = '') => JSON.parse(line.slice(line.indexOf('"')) || '""').replaceAll('\\', '/');

eachForm((form) => {
  test('keys reach a field after Escape has closed a menu', async ({ app }) => {
    const name = app.locator('textbox:Name');
    await name.click();
    await app.locator('menuitem:File').click();
    await app.locator('menuitem:Quit').waitFor();
    await app.window().press('Escape');
    await expect(app.locator('menuitem:Quit')).toBeHidden();

    await name.pressSequentially('123');

    await expect(name).toHaveValue('123');
  });

  for (const input of REAL_AND_SEMANTIC) {
    const selectMenu = (app, path) =>
      despite(form, 'semantic menus', input, (options) => app.selectMenu(path, options));

    test(`selectMenu follows a path (${input})`, coreUnder(input), async ({ app }) => {
      await selectMenu(app, ['file', 'Export', 'As image']);
      await selectMenu(app, ['File', 'New']);
      await selectMenu(app, ['View', 'Word wrap']);

      await expectAccount(app).toEqual(['click As image', 'click New', 'click Word wrap', 'change Word wrap true']);
      await expect(app.locator('menu')).toHaveCount(0);
    });

    test(`an action that ends the app succeeds (${input})`, async ({ app }) => {
      await selectMenu(app, ['File', 'Quit']);

      expect(await app.waitForExit()).toEqual({ code: 0, signal: null });
    });

    test(`chooseFile completes the save dialog (${input})`, async ({ app }, testInfo) => {
      const file = testInfo.outputPath('my résumé.txt');
      await selectMenu(app, ['File', 'Save As']);
      if (input === 'semantic' && form.limits.includes('semantic file dialogs')) {
        expect(await failureOf(app.chooseFile(file, { input }))).toMatchObject({ code: 'NOT_SUPPORTED' });
        await app.chooseFile(file);
      } else await app.chooseFile(file, { input });

      await expectAccount(app, 'File').toHaveLength(1);
      expect(account(app, 'File').map(pathIn)).toEqual([file.replaceAll('\\', '/')]);
      await expect(app.locator('dialog')).toBeHidden();
    });

    test(`chooseFile completes the open dialog (${input})`, async ({ app }, testInfo) => {
      const file = testInfo.outputPath('my résumé.txt');
      await writeFile(file, '');
      await selectMenu(app, ['File', 'Open']);
      if (
        input === 'semantic' &&
        (form.limits.includes('semantic open dialog') || form.limits.includes('semantic file dialogs'))
      ) {
        expect(await failureOf(app.chooseFile(file, { input }))).toMatchObject({ code: 'NOT_SUPPORTED' });
        await app.chooseFile(file);
      } else await app.chooseFile(file, { input });

      await expectAccount(app, 'File').toHaveLength(1);
      expect(account(app, 'File').map(pathIn)).toEqual([file.replaceAll('\\', '/')]);
    });
  }

  test('a wrong item lists the right ones, and the menu that stays open takes no click by surprise', async ({
    app,
  }) => {
    const error = await failureOf(app.selectMenu(['File', 'Export', 'As PDF'], { timeout: 3000 * PACE }));

    expect(error.message).toMatch(
      /^app\.selectMenu: timed out after \d s waiting for the menu item File > Export > As PDF\n/,
    );
    expect(error.message).toContain('The items there: "As text", "As image".');

    if (!form.limits.includes('menu windows')) {
      const blocked = await failureOf(app.locator('button:Submit').click(BRIEFLY));
      expect(blocked.message).toContain('an open menu or list would take the input');
      expect((await failureOf(app.locator('textbox:Name').press('n', BRIEFLY))).message).toContain(
        'would take the input',
      );
    }
    await app.selectMenu(['File', 'Export', 'As text']);
    await expectAccount(app).toEqual(['click As text']);
  });

  test('a command in the middle of a path is not run', async ({ app }) => {
    const error = await failureOf(app.selectMenu(['File', 'New', 'More'], { timeout: 2000 * PACE }));
    await app.selectMenu(['File', 'Export', 'As text']);

    expect(error.message).toContain('menuitem "New" opens no menu');
    await expectAccount(app).toEqual(['click As text']);
  });

  test('a disabled item is waited for', async ({ app }) => {
    const error = await failureOf(app.selectMenu(['File', 'Print'], { timeout: 2 * BRIEFLY.timeout }));

    expect(error.message).toContain('menuitem "Print" is disabled');
  });

  test('a context menu is found from the app, once', async ({ app }) => {
    await app.locator('text:Pad').click({ button: 'right' });
    await expect(app.locator('menuitem:Paste')).toHaveCount(1);
    await app.locator('menuitem:Paste').click();
    await expectLatest(app, 'Paste').toBe('click Paste');

    await app.locator('text:Pad').click({ button: 'right' });
    await app.selectMenu(['Cut']);
    await expectLatest(app, 'Cut').toBe('click Cut');
  });
});
