import type { Desktop, Point } from 'paneproof';
import { PNG } from 'pngjs';
import { BRIEFLY, confirmationOf, eachForm, expect, expectAccount, failureOf, finalAccount, test } from './suite.ts';

async function isOutlined(desktop: Desktop, ...points: Point[]): Promise<boolean[]> {
  const { width, data } = PNG.sync.read(await desktop.screenshot());
  return points.map(({ x, y }) => data.readUIntBE(4 * (y * width + x), 3) === 0xff1493);
}

// These tests are many small reads, and a picture after each would take most of their time.
test.use({ desktopTrace: 'off' });

eachForm((form) => {
  test('diagnose says why an element can or cannot be used, and a timeout quotes it', async ({ app }) => {
    const problemsOf = async (selector: string) => (await app.locator(selector).diagnose()).problems;
    const submit = await app.locator('button:Submit').diagnose();
    expect(submit).toMatchObject({ usable: true, problems: [], element: { role: 'button', name: 'Submit' } });
    expect(submit.element?.actions).toContain('invoke');
    expect(JSON.parse(JSON.stringify(submit))).toEqual(submit);

    expect(String(await app.locator('button:Archive').diagnose())).toMatch(
      form.limits.includes('disabled states')
        ? /^button "Archive" can be used now, unless it is disabled/
        : /^button "Archive" cannot be used now\n {2}button "Archive" is disabled\n {2}actions: /,
    );
    expect(await problemsOf('button:Covered')).toMatchObject([
      { kind: 'covered', by: 'button "Cover"', blocking: true },
    ]);
    expect(await app.locator('button:Item 30').diagnose()).toMatchObject({
      usable: true,
      problems: [{ kind: 'clipped', visible: 0, scrollingHelps: true, blocking: false }],
    });
    const farRow = form.limits.includes('scrolled rows') ? 15 : 150;
    expect(await problemsOf(`table:People >> cell=${farRow},0`)).toMatchObject(
      form.limits.includes('far rows')
        ? []
        : [{ kind: 'clipped', by: expect.stringContaining('table "People'), scrollingHelps: true }],
    );
    expect(await problemsOf('button:Sbmit')).toMatchObject([
      { kind: 'missing', advice: expect.stringContaining('button:Submit') },
    ]);
    expect((await failureOf(app.locator('button:Remove').diagnose())).code).toBe('AMBIGUOUS_TARGET');
    // Windows and web pages leave what is hidden out of their trees.
    const hidden =
      process.platform === 'win32' || form.limits.includes('closed menus') ? /^(hidden|missing)$/ : /^hidden$/;
    expect(await problemsOf('checkbox:Verbose')).toMatchObject([{ kind: expect.stringMatching(hidden) }]);
    expect(await finalAccount(app)).toEqual([]);

    await app.locator('menuitem:File').click();
    await app.locator('menuitem:New').waitFor();
    const ofItem = String(await app.locator('menuitem:New').diagnose());
    expect(ofItem.includes('shortcut: Control+N'), ofItem).toBe(!form.limits.includes('shortcuts'));
    expect(await problemsOf('button:Submit')).toMatchObject(
      form.limits.includes('menu windows') ? [] : [{ kind: 'menu', blocking: true }],
    );
    await app.locator('menuitem:New').click();

    await app.locator('button:Confirm').click();
    await app.locator('dialog').waitFor();
    if (form.limits.includes('behind modal dialogs')) {
      const advice = expect.stringContaining('The modal dialog "Confirm order"');
      expect(await problemsOf('button:Submit')).toMatchObject([{ kind: 'missing', advice }]);
      return;
    }
    expect(await problemsOf('button:Submit')).toMatchObject([{ kind: 'modal', by: 'dialog "Confirm order"' }]);
    expect((await failureOf(app.locator('button:Archive').click(BRIEFLY))).message).toContain(
      [
        'Diagnosis of button "Archive":',
        ...(form.limits.includes('disabled states') ? [] : ['  button "Archive" is disabled']),
        `  button "Archive" is behind ${confirmationOf(form)}`,
        '    Answer or close dialog "Confirm order" first.',
      ].join('\n'),
    );
  });

  test('highlight outlines every match, and takes no focus, click or place among the windows', async ({
    app,
    desktop,
  }) => {
    const [submit, remove] = [app.locator('button:Submit'), app.locator('button:Remove')];
    const boxes = await Promise.all([submit, remove.first(), remove.last()].map((each) => each.boundingBox()));
    const edges = boxes.map(({ x, y, width }) => ({ x: x + (width >> 1), y: y + 1 }));
    const { x, y, width } = boxes[0];
    const [left, inside, right] = [x, x + 6, x + width].map((each) => ({ x: each, y: y + 6 }));
    await app.locator('textbox:Name').focus();
    const windows = await desktop.windows();

    const outline = await submit.highlight();
    await remove.highlight();
    await remove.highlight();
    await app.locator('button:Nothing').highlight();
    await expect
      .poll(() => isOutlined(desktop, ...edges, left, right, inside))
      .toEqual([...Array(5).fill(true), false]);
    expect(await desktop.windows()).toEqual(windows);
    expect((await app.tree()).children).toHaveLength(1);
    await expect(app.locator('textbox:Name')).toBeFocused();
    await submit.click({ input: 'physical', position: { x: width >> 1, y: 1 } });
    await expectAccount(app).toEqual(['click Submit']);

    await remove.hideHighlight();
    await expect.poll(() => isOutlined(desktop, ...edges)).toEqual([true, false, false]);
    await outline.dispose();
    await remove.highlight();
    await expect.poll(() => isOutlined(desktop, ...edges)).toEqual([false, true, true]);
    await app.close();
    await expect.poll(() => isOutlined(desktop, ...edges)).toEqual([false, false, false]);
  });
});
