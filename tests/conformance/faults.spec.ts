/** Apps that are busy, frozen or dead. */
import { setTimeout as delay } from 'node:timers/promises';
import type { App } from 'paneproof';
import { everyMatcher, outcomesOf } from './every-matcher.ts';
import { account, eachForm, expect, expectAccount, failureOf, test } from './suite.ts';

const TIMEOUT = 1000;
/** What a call may take beyond its timeout. */
const ALLOWANCE = 1000;

async function freeze(app: App): Promise<void> {
  await app.locator('button:Freeze').click();
  await expectAccount(app, 'Freeze').toContain('frozen Freeze');
}

eachForm((form) => {
  test('reads, assertions and setters wait for a UI thread that is busy', async ({ app }) => {
    await app.locator('button:Busy').click();

    await Promise.all([
      expect(app.locator('text:Done')).toBeVisible({ timeout: 10_000 }),
      app.locator('textbox:Serial').inputValue(),
      app.locator('checkbox:Remember me').check(),
    ]);

    await expectAccount(app).toEqual(['click Busy', 'change Remember me true']);
  });

  test('every matcher, negated too, fails on an app that has died', async ({ app }) => {
    await app.locator('button:Crash').click();
    await app.waitForExit();

    for (const [name, outcome] of await outcomesOf(everyMatcher(app, { timeout: 0 })))
      expect.soft(outcome, name).toMatch(/^APP_EXITED: .* exited with status 3\n(.*\n)* {2}boom/);
  });

  test.describe('with a UI thread that blocks for good', () => {
    test.use({ appOptions: form.launch('--freeze') });

    test('calls end in time, another app is still driven, and close ends it', async ({ app, desktop }) => {
      await freeze(app);

      const calls = [
        () => app.locator('button:Submit').click({ timeout: TIMEOUT }),
        () => app.locator('textbox:Name').fill('late', { timeout: TIMEOUT, input: 'semantic' }),
        () => app.tree({ timeout: TIMEOUT }),
      ];
      for (const call of calls) {
        const outcome = await Promise.race([failureOf(call()), delay(TIMEOUT + ALLOWANCE, 'still waiting')]);
        expect(outcome).toMatchObject({ code: 'APP_NOT_RESPONDING', retry: 'safe' });
      }

      const other = await desktop.launch(form.launch());
      await other.locator('button:Submit').click();
      await expectAccount(other).toEqual(['click Submit']);

      expect(account(app)).toEqual(['click Freeze', 'frozen Freeze']);
      await app.close();
      expect(() => process.kill(app.pid, 0)).toThrow('ESRCH');
    });

    test('every matcher, negated too, fails', async ({ app }) => {
      await freeze(app);

      for (const [name, outcome] of await outcomesOf(everyMatcher(app, { timeout: TIMEOUT })))
        expect.soft(outcome, name).toMatch(/^APP_NOT_RESPONDING/);
    });
  });
});
