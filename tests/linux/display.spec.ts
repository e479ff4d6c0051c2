import { openDesktop } from 'paneproof';
import { PNG } from 'pngjs';
import { eachForm, expect, expectAccount, expectLatest, finalAccount, test } from '../conformance/suite.ts';
import { run } from '../programs.ts';

const TEXT = 'azy QWZ 19 {}()+^%@ éüß ж 世🙂';
/** Far enough in for a button whose corners are round. */
const CORNER = 10;

eachForm((form) => {
  test('text is typed exactly, and shortcuts work, under other layouts and Caps Lock', async () => {
    test.setTimeout(90_000);
    await using desktop = await openDesktop();
    const app = await desktop.launch(form.launch());
    const name = app.locator('textbox:Name');

    for (const layout of ['de', 'fr', 'ru', 'us']) {
      expect(await run('setxkbmap', [layout], { env: desktop.env })).toMatchObject({ status: 0 });
      if (layout === 'us') await desktop.keyboard.press('CapsLock');
      await name.fill(`${layout} ${TEXT}`, { input: 'physical' });
      await expectLatest(app, 'Name').toBe(`change Name "${layout} ${TEXT}"`);
    }
  });

  test('a covered window is captured as it would look uncovered', async ({ app, desktop }) => {
    const pad = app.locator('text:Pad');
    await app.locator('button:Details').click();
    const details = app.window('Order details');
    await details.move({ x: 0, y: 0 });
    const uncovered = await pad.screenshot();

    await details.maximize();

    expect(await desktop.foreground()).toMatchObject({ title: 'Order details', state: 'maximized' });
    expect(await pad.screenshot()).toEqual(uncovered);
  });

  test('a long text goes through the clipboard whole', async ({ app, desktop }) => {
    // It is too long for one X request, yet has few lines, since a browser takes long to describe each to accessibility.
    const text = `${'é'.repeat(60)}${'\u200b'.repeat(600)}\n`.repeat(200);
    await desktop.clipboard.write(text);
    await app.locator('textbox:Notes').press('Control+V');
    await expectAccount(app, 'Notes').not.toEqual([]);
    await desktop.clipboard.clear();

    await app.locator('textbox:Notes').press('Control+A');
    await app.locator('textbox:Notes').press('Control+C');

    await expect.poll(async () => (await desktop.clipboard.read()) === text).toBe(true);
  });

  test.describe('at scale 2', () => {
    test.use({ desktopOptions: { scale: 2, size: { width: 2400, height: 1500 } } });

    test('coordinates are physical, and clicks land', async ({ app, desktop }) => {
      expect(await desktop.displays()).toEqual([
        { bounds: { x: 0, y: 0, width: 2400, height: 1500 }, scale: 2, primary: true },
      ]);
      await app.locator('button:Submit').click();
      await app.locator('button:Item 20').click();
      await app.selectMenu(['File', 'Export', 'As text']);
      await app.locator('table:People').cell(50, 1).click();

      await expectAccount(app).toEqual(
        expect.arrayContaining(['click Submit', 'click Item 20', 'click As text', 'change People 50']),
      );
    });

    test('a screenshot shows the whole element', async ({ app }) => {
      const submit = app.locator('button:Submit');
      const { width, height } = PNG.sync.read(await submit.screenshot());
      expect(await submit.boundingBox()).toMatchObject({ width, height });
      expect(height).toBeGreaterThan(36);

      // The app itself says that the picture's corners are the button's.
      await submit.click({ position: { x: CORNER, y: CORNER } });
      await submit.click({ position: { x: width - CORNER, y: height - CORNER } });
      await submit.click({ position: { x: width + CORNER / 2, y: height + CORNER / 2 }, force: true });
      expect(await finalAccount(app, 'Submit')).toHaveLength(form.limits.includes('padding') ? 3 : 2);
    });
  });
});
