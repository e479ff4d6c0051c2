import { expect, test } from 'paneproof/playwright';
import { injectFault } from '../../../fixtures/uia-mock/mock.js';
import { expectAccount, form } from '../form.ts';
import { expectNotResponding } from '../hung-app.ts';
import { FOLDER } from './counters.ts';

test.use({ appOptions: form('--toolbar', '--rows', '20') });

test('a call that never returns costs its host, but not the app', async ({ app }) => {
  const submit = app.locator('button:Submit');
  await submit.click();
  await injectFault(FOLDER, 'hang');
  await expectNotResponding((options) => submit.click(options));
  await submit.click();
  await expectAccount(app, 'click Submit', 'click Submit');
});

test('a host that crashes is replaced within the call', async ({ app }) => {
  const submit = app.locator('button:Submit');
  await submit.click();
  await injectFault(FOLDER, 'crash');
  await submit.click();
  await expectAccount(app, 'click Submit', 'click Submit');
});

test('what Win32 cannot see while an Invoke blocks UI Automation does not count as absent', async ({ app }) => {
  await app.locator('button:Review').click({ input: 'semantic' });
  const dialog = app.locator('dialog:Confirm order');
  await expect(dialog).toBeVisible();

  await expect(dialog.locator('checkbox')).toBeHidden();
  await expect(expect(app.locator('button:Post')).toBeHidden({ timeout: 3000 })).rejects.toMatchObject({
    code: 'NOT_SUPPORTED',
    message: expect.stringContaining('Open the dialog with real input'),
  });
  await dialog.locator('button:OK').click();
  await expect(app.locator('button:Post')).toBeVisible();
});

for (const input of ['auto', 'semantic', 'physical'] as const) {
  for (const [button, kind] of [
    ['Confirm', 'a window of its own'],
    ['Review', 'an Invoke that blocks every later call'],
  ]) {
    test(`with ${input} input, a modal dialog is driven from a button with ${kind}`, async ({ app }) => {
      await app.locator(`button:${button}`).click({ input });
      const dialog = app.locator('dialog:Confirm order');
      await dialog.locator('textbox:Reason').fill('late', { input });
      await dialog.locator('button:OK').click({ input });
      await expect(app.locator('text:"Confirmed: late"')).toBeVisible();
      // Only UI Automation shows the menu bar.
      await expect(app.locator('menuitem:File')).toBeVisible();
    });
  }
}
