import { expect, test } from 'paneproof/playwright';
import { account, expectAccount, form, isRunning } from './form.ts';

export const TIMEOUT = 2000;

/** Expects `APP_NOT_RESPONDING` within the timeout and one second. */
export async function expectNotResponding(call: (options: { timeout: number }) => Promise<unknown>): Promise<void> {
  const started = performance.now();
  await expect(call({ timeout: TIMEOUT })).rejects.toMatchObject({ code: 'APP_NOT_RESPONDING' });
  const took = Math.round(performance.now() - started);
  console.log(`APP_NOT_RESPONDING after ${took} ms, with a timeout of ${TIMEOUT} ms`);
  expect(took).toBeLessThan(TIMEOUT + 1000);
}

/** The same on Wine's own UI Automation and on the mock. */
export function testHungApp(): void {
  test.describe('a hung app', () => {
    test.describe.configure({ mode: 'serial' });
    test.use({ appOptions: form('--freeze') });

    test('gives APP_NOT_RESPONDING in time, holds up no other app, and is ended', async ({ app, desktop }) => {
      await app.locator('button:Freeze').click();
      await expect.poll(() => account(app)).toContain('frozen Freeze');
      await expectNotResponding((options) => app.locator('button:Submit').click(options));

      const other = await desktop.launch(form());
      await other.locator('button:Submit').click({ input: 'semantic' });
      await expectAccount(other, 'click Submit');
      await app.close();
      expect(isRunning(app.pid)).toBe(false);
    });

    test('leaves the next test working', async ({ app }) => {
      await app.locator('button:Submit').click();
      await expectAccount(app, 'click Submit');
    });
  });
}
