/** Programs that come with Wine, and know nothing of paneproof. */
import { expect, test } from 'paneproof/playwright';

test("types into Wine's notepad, and reads it back", async ({ desktop }) => {
  const app = await desktop.launch({ command: 'notepad' });
  const editor = app.locator('textbox');
  await editor.pressSequentially('Dear Zoë,\n{100%} 日本語');
  await expect(editor).toHaveValue('Dear Zoë,\n{100%} 日本語');

  await editor.press('Control+A');
  await editor.press('Control+C');
  expect(await editor.selectedText()).toBe('Dear Zoë,\n{100%} 日本語');
  expect(await desktop.clipboard.read()).toBe('Dear Zoë,\n{100%} 日本語');
  await desktop.clipboard.write('pasted\ntext');
  await editor.press('Control+V');
  await expect(editor).toHaveValue('pasted\ntext');
});

for (const input of ['semantic', 'physical'] as const) {
  test(`changes tab and ticks a box in winecfg, with ${input} input`, async ({ desktop }) => {
    const app = await desktop.launch({ command: 'winecfg' });
    await expect(app.locator('button:Apply')).toBeDisabled();
    await app.locator('tab:Graphics').click({ input });
    const box = app.getByRole('checkbox', { name: 'Automatically capture the mouse' });
    await expect(box).not.toBeChecked();
    await box.check({ input });
    await expect(box).toBeChecked();
    // The program has seen the change.
    await expect(app.locator('button:Apply')).toBeEnabled();
    await app.locator('button:Cancel').click({ input });
    expect(await app.waitForExit()).toEqual({ code: 0, signal: null });
  });
}
