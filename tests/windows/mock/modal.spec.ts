/** Windows disables the window behind a modal dialog, which must not pass for anything else. */
import { expect, test } from 'paneproof/playwright';
import { failureOf } from '../../conformance/suite.ts';
import { account, form } from '../form.ts';
import { callWindows } from '../win32.ts';

test.use({ appOptions: form('--toolbar', '--rows', '20') });

test('items behind a modal dialog are not disabled, and what is disabled stays so', async ({ app }) => {
  await app.locator('button:Confirm').click();
  await expect(app.locator('dialog:Confirm order')).toBeVisible();

  for (const item of ['listitem:Cherry', 'treeitem:Music', 'tab:Advanced', 'cell:Person 3', 'columnheader:Age'])
    await expect(app.locator(item)).toBeEnabled();
  for (const item of ['button:Review', 'menuitem:File']) await expect(app.locator(item)).toBeEnabled();
  for (const button of ['button:Archive', 'button:Post']) await expect(app.locator(button)).toBeDisabled();
  for (const target of ['listitem:Cherry', 'button:Review']) {
    const { message } = await failureOf(app.locator(target).click({ timeout: 3000 }));
    expect(message).toContain('is behind the modal dialog "Confirm order"');
  }
});

test('a disabled window that lies over a button takes no click that was meant for the button', async ({
  app,
  desktop,
}) => {
  const [TOPMOST, NO_SIZE_NO_MOVE] = [-1, 3];
  const cover = await desktop.launch({ command: 'notepad' });
  const { x = 0, y = 0 } = (await app.locator('button:Submit').boundingBox()) ?? {};
  await cover.window().move({ x: x - 100, y: y - 100 });
  const hwnd = callWindows('user32', 'FindWindowW', 'Notepad', 0);
  callWindows('user32', 'SetWindowPos', hwnd, TOPMOST, 0, 0, 0, 0, NO_SIZE_NO_MOVE);
  callWindows('user32', 'EnableWindow', hwnd, 0);

  const { message } = await failureOf(app.locator('button:Submit').click({ input: 'physical', timeout: 8000 }));

  expect(message).toMatch(/is covered by .*Notepad/);
  expect(account(app)).toEqual([]);
  callWindows('user32', 'EnableWindow', hwnd, 1);
});
