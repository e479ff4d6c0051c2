/** A window that draws its own controls. All that is known of them comes through Wine's UI Automation, with a walker. */
import { expect, test } from 'paneproof/playwright';
import { account } from '../form.ts';

test.use({ appOptions: { command: process.env.PANEPROOF_UIA_PROVIDER } });

test("an app's own provider is read, and driven by real input where there is no pattern", async ({ app }) => {
  await expect(app.locator('button[disabled]')).toHaveAccessibleName('Archive');
  await app.locator('button:Add').click();
  await app.locator('button:Add').click();
  await expect(app.getByText('Total')).toHaveText('Total: 2');

  await app.locator('checkbox:Gift wrap').click();
  await expect.poll(() => account(app)).toEqual(['click Add', 'click Add', 'change Gift wrap true']);
});

test('without real input, a missing pattern is named and nothing is sent', async ({ app }) => {
  await expect(app.locator('button:Add').click({ input: 'semantic' })).rejects.toMatchObject({
    code: 'NOT_SUPPORTED',
    retry: 'safe',
  });
  await expect(app.getByText('Total')).toHaveText('Total: 0');
});

test('a provider whose children and siblings run in circles is read, with each element once', async ({ desktop }) => {
  const app = await desktop.launch({ command: process.env.PANEPROOF_UIA_PROVIDER, args: ['--cycle'] });

  await expect(app.locator('button')).toHaveCount(3, { timeout: 60_000 });
});
