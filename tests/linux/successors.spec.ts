import { expect, expectAccount, failureOf, test } from '../conformance/suite.ts';
import { gtk3, till } from '../fixtures.ts';
import { isRunning } from './processes.ts';

const form = gtk3.launch();
const shell = (script: string, env = {}) => ({ command: 'sh', args: ['-c', script, form.command, ...form.args], env });
const HELPER = 'sleep 600 & echo $! >&2';

for (const [launcher, script] of [
  ['leaves', `${HELPER}; "$0" "$@" &`],
  ['waits and hides the status', `${HELPER}; "$0" "$@"; true`],
]) {
  test(`an app that crashes has exited although a helper lingers, under a launcher that ${launcher}`, async ({
    desktop,
  }) => {
    const app = await desktop.launch(shell(script));
    const helper = Number.parseInt(app.output().stderr, 10);
    const submit = app.locator('button:Submit');
    await app.locator('button:Crash').click();

    const error = await failureOf(submit.waitFor({ state: 'hidden' }));
    expect(error).toMatchObject({ code: 'APP_EXITED', message: expect.stringContaining('boom') });
    await expect(expect(submit).toBeHidden()).rejects.toMatchObject({ code: 'APP_EXITED' });

    expect(isRunning(helper)).toBe(true);
    await app.close();
    expect(isRunning(helper)).toBe(false);
  });
}

test('a successor that ends may hand over to a further one', async ({ desktop }) => {
  const first = till();
  const env = { TILL: first.args?.[0] };
  const app = await desktop.launch(shell(`${HELPER}; ("$0" "$TILL"; sleep 1; exec "$0" "$@") &`, env));
  await app.window('Till').close();

  await app.locator('button:Submit').click();
  await expectAccount(app, 'Submit').toEqual(['click Submit']);
});

test('no assertion passes on an app from the moment that it is killed', async ({ desktop }) => {
  // Without a tree, only its window speaks for it, and that outlasts the kill.
  const app = await desktop.launch(till());
  process.kill(app.pid, 'SIGKILL');

  await expect(expect(app.window()).toHaveTitle('Till')).rejects.toMatchObject({ code: 'APP_EXITED' });
});
