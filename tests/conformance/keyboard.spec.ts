import { CORE, despite, eachForm, expect, expectLatest, failureOf, REAL_AND_SEMANTIC, test } from './suite.ts';

eachForm((form) => {
  test('pressSequentially types text exactly, after what is there', CORE, async ({ app }) => {
    const text = 'Ünï {a}+^%(b) 世界 ДЖ 🙂 ~`"\\';
    const name = app.locator('textbox:Name');
    await name.pressSequentially('>');
    await app.locator('textbox:Code').focus();
    await name.press('End');
    await name.pressSequentially(text);

    await expectLatest(app, 'Name').toBe(`change Name ${JSON.stringify(`>${text}`)}`);
  });

  test('more foreign characters than there are spare keys are all typed', async ({ app }) => {
    const text = Array.from({ length: 90 }, (_, index) => String.fromCodePoint(0x4e00 + ((index * 7) % 45))).join('');
    await app.locator('textbox:Notes').pressSequentially(text);

    await expectLatest(app, 'Notes').toBe(`change Notes "${text}"`);
  });

  test('press takes named keys and chords', async ({ app }) => {
    const name = app.locator('textbox:Name');
    await name.pressSequentially('abcd');
    await name.press('Backspace');
    await name.press('Shift+ArrowLeft');
    expect(await name.selectedText()).toBe('c');
    await name.press('+');
    await name.press('X');
    await expect(name).toHaveValue('ab+X');

    await app.window().press('Control+N');
    await expectLatest(app, 'New').toBe('click New');
  });

  test('a wrong key name is refused with the right one', async ({ app }) => {
    const error = await failureOf(app.locator('textbox:Name').press('Ctrl+A'));

    expect(error).toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: 'locator.press: unknown key "Ctrl". Did you mean "Control"?',
    });
  });

  for (const input of REAL_AND_SEMANTIC) {
    test(`focus gives an element the keyboard without acting on it (${input})`, async ({ app, desktop }) => {
      const focus = (selector) =>
        despite(form, 'semantic focusing', input, (options) => app.locator(selector).focus(options));
      await focus('textbox:Code');
      await expect(app.locator('textbox:Code')).toBeFocused();
      await focus('button:Submit');
      await expect(app.locator('button:Submit')).toBeFocused();
      await expect(app.locator('textbox:Code')).not.toBeFocused();

      await desktop.keyboard.press('Space');
      await expect(app.locator('text:Submitted 1')).toBeVisible();
    });
  }

  test("the desktop's keyboard holds keys down and types", async ({ app, desktop }) => {
    await app.locator('textbox:Name').focus();
    await desktop.keyboard.type('ab');
    await desktop.keyboard.down('Shift');
    await desktop.keyboard.press('KeyC');
    await desktop.keyboard.up('Shift');
    await desktop.keyboard.type('d');

    await expectLatest(app, 'Name').toBe('change Name "abCd"');
  });

  test('the clipboard goes both ways', async ({ app, desktop }) => {
    const notes = app.locator('textbox:Notes');
    await desktop.clipboard.write('pasted é 世界');
    await notes.press('Control+V');
    await expect(notes).toHaveValue('pasted é 世界');

    await notes.fill('copied ü 🙂');
    await notes.press('Control+A');
    await notes.press('Control+C');
    await expect.poll(() => desktop.clipboard.read()).toBe('copied ü 🙂');
    await desktop.clipboard.clear();
    expect(await desktop.clipboard.read()).toBe('');
  });
});
