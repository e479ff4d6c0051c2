import { readFile } from 'node:fs/promises';
import { PNG } from 'pngjs';
import { eachForm, expect, expectAccount, expectLatest, test } from './suite.ts';

const colours = (png: PNG) => new Set(new Uint32Array(Uint8Array.from(png.data).buffer)).size;

eachForm(() => {
  test('app.window() stays the main window beside others', async ({ app, desktop }) => {
    await app.locator('button:Details').click();
    await expect(app.window('order details')).toBeFocused();

    expect(await app.window().title()).toBe('Order form');
    await expect(app).toHaveTitle('Order form');
    expect(await Promise.all((await app.windows()).map((window) => window.title()))).toEqual([
      'Order form',
      'Order details',
    ]);
    expect(await desktop.foreground()).toMatchObject({ title: 'Order details' });

    await app.window().activate();
    expect(await desktop.foreground()).toMatchObject({ title: 'Order form' });
    await app.window(/details/).close();
    expect(await app.windows()).toHaveLength(1);
  });

  test('a click and keys reach a window that another one covers', async ({ app }) => {
    await app.locator('button:Details').click();
    const details = app.window('Order details');
    await details.maximize();

    await app.locator('button:Submit').click();
    await app.locator('textbox:Name').pressSequentially('here');
    await details.locator('button:Done').click();

    await expectAccount(app).toEqual(expect.arrayContaining(['click Submit', 'change Name "here"', 'click Done']));
  });

  test('move and resize set the outer frame, and clicks follow', async ({ app }) => {
    const window = app.window();
    await window.move({ x: 30, y: 40 });
    await window.resize({ width: 1150, height: 720 });

    expect(await window.boundingBox()).toEqual({ x: 30, y: 40, width: 1150, height: 720 });
    await app.locator('button:Submit').click();
    await expectLatest(app, 'Submit').toBe('click Submit');
  });

  test('minimize hides all in the window, and restore undoes it and maximize', async ({ app }) => {
    const window = app.window();
    const before = await window.boundingBox();

    await window.minimize();
    await expect(app.locator('button:Submit')).toBeHidden();
    await expect(window).toBeHidden();
    await window.restore();
    await expect(app.locator('button:Submit')).toBeVisible();

    await window.maximize();
    expect((await window.boundingBox())?.width).toBeGreaterThan(before?.width ?? Number.NaN);
    await window.restore();
    await expect.poll(() => window.boundingBox()).toEqual(before);
  });

  test('closing the main window ends the app', async ({ app }) => {
    await app.window().close();

    expect(await app.waitForExit()).toEqual({ code: 0, signal: null });
    await expectAccount(app).toEqual(['close Order form']);
  });

  test('screenshots have the size of what they show', async ({ app, desktop }, testInfo) => {
    const path = testInfo.outputPath('new folder', 'button.png');
    const [display] = await desktop.displays();
    const shots = [
      [await app.locator('button:Item 30').screenshot({ path }), await app.locator('button:Item 30').boundingBox()],
      [await app.window().screenshot(), await app.window().boundingBox()],
      [await app.screenshot(), await app.window().boundingBox()],
      [await desktop.screenshot(), display?.bounds],
    ] as const;

    for (const [bytes, box] of shots) {
      const png = PNG.sync.read(bytes);
      expect([png.width, png.height]).toEqual([box?.width, box?.height]);
      expect(colours(png)).toBeGreaterThan(1);
    }
    expect(await readFile(path)).toEqual(shots[0][0]);
  });
});
