import { account, eachForm, expect, expectAccount, failureOf, test } from '../conformance/suite.ts';
import { isRunning } from './processes.ts';

eachForm((form) => {
  test('a stopped process fails calls and negated matchers, gets no late click, and can be closed', async ({
    app,
    desktop,
  }) => {
    // The window may belong to another process than the one that was started.
    const [{ pid }] = await desktop.apps();
    const other = await desktop.launch(form.launch());
    await expect(app.locator('button:Submit')).toBeVisible();
    process.kill(pid, 'SIGSTOP');

    expect(await failureOf(app.locator('button:Submit').click({ timeout: 300 }))).toMatchObject({
      code: 'APP_NOT_RESPONDING',
      retry: 'safe',
    });
    await expect(expect(app.locator('button:Nothing')).toBeHidden({ timeout: 300 })).rejects.toThrow(
      'is not responding',
    );
    await other.locator('button:Submit').click();
    await expectAccount(other).toEqual(['click Submit']);

    process.kill(pid, 'SIGCONT');
    await app.locator('button:Reset').click();
    await expectAccount(app, 'Reset').toHaveLength(1);
    expect(account(app)).toEqual(['click Reset']);

    process.kill(pid, 'SIGSTOP');
    await app.close();
    expect(isRunning(pid)).toBe(false);
  });

  test('keys reach a modal dialog that a semantic click opened', async ({ app }) => {
    await app.locator('button:Confirm').click({ input: 'semantic' });
    // More commands than there are resting connections.
    for (let round = 0; round < 12; round++) await app.locator('textbox:Reason').fill(`round ${round}`);
    await app.locator('textbox:Reason').pressSequentially('!');
    await app.locator('button:OK').click();

    await expect(app.locator('text:Confirmed: round 11!')).toBeVisible();
  });
});
