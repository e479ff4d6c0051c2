/** Apps that come by a detour, and commands that bring no app. */
import type { LaunchOptions } from 'paneproof';
import { eachForm, expect, expectAccount, failureOf, finalAccount, test, withAllText } from './suite.ts';

const node = (script: string, ...args: string[]) => ({
  command: process.execPath,
  args: ['-e', script, '--', ...args],
});

/** Starts a helper and the app, each on its own, prints their pids and exits. */
const LAUNCHER = `
  const start = (stdio, command, ...args) => require('child_process').spawn(command, args, { detached: true, stdio }).pid;
  const pids = [start('ignore', process.execPath, '-e', 'setInterval(() => {}, 1000)'), start('inherit', ...process.argv.slice(1))];
  require('fs').writeSync(2, 'started ' + pids.join(' ') + '\\n');
  process.exit();`;

const throughLauncher = ({ command = '', args = [], ...rest }: LaunchOptions) => ({
  ...rest,
  ...node(LAUNCHER, command, ...args),
});

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

eachForm((form) => {
  test('an app that a launcher leaves behind is found, driven and wholly ended', async ({ desktop }) => {
    const app = await desktop.launch(throughLauncher(form.launch()));

    await app.locator('button:Submit').click();
    await expectAccount(app).toEqual(['click Submit']);
    const started = /started (\d+) (\d+)/.exec(app.output().stderr)?.slice(1).map(Number) ?? [];
    expect(started.map(exists)).toEqual([true, true]);
    await app.close();

    // An orphan that has ended stays listed until the system collects it.
    await expect.poll(() => started.map(exists)).toEqual([false, false]);
    expect(await desktop.windows()).not.toContainEqual(expect.objectContaining({ title: 'Order form' }));
  });

  test('locators carry on from a splash window to the main one', async ({ desktop }) => {
    const app = await desktop.launch(form.launch('--splash'));
    const window = app.window();

    await Promise.all([
      window.locator('button:Submit').click(),
      expect(window).toHaveTitle('Order form', { timeout: 10_000 }),
    ]);

    const isGone = (options = {}) => expect(app.locator('text:Loading')).toBeHidden(options);
    // Qt Quick, which may omit text too, lists this label as hidden.
    await (form.limits.includes('all text') ? withAllText(form, isGone) : isGone());
    await expect(app.locator('window')).toHaveCount(1);
    expect(await finalAccount(app)).toEqual(['click Submit']);
  });
});

test('a launch that fails says which way, with the output', async ({ desktop }) => {
  const failure = async (options: LaunchOptions) => {
    const { code, message } = await failureOf(desktop.launch(options));
    return `${code} ${message}`;
  };

  expect(await failure({ command: 'no-such-program' })).toMatch(/^LAUNCH_FAILED .* was not found on the PATH/);
  expect(await failure(node('require("fs").writeSync(2, "no licence"); process.exit(4)'))).toMatch(
    /^LAUNCH_FAILED .* exited with status 4 before it showed a window\n.*\n {2}no licence$/,
  );
  const idle = node('require("fs").writeSync(1, String(process.pid)); setInterval(() => {}, 1000)');
  const message = await failure({ ...idle, timeout: 5000 });
  expect(message).toMatch(/^LAUNCH_FAILED .* showed no window within 5 s\n.*\n {2}\d+$/);
  expect(exists(Number(/\d+$/.exec(message)))).toBe(false);
});
