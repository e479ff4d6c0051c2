import { writeFile } from 'node:fs/promises';
import { openDesktop } from 'paneproof';
import { CORE, expect, failureOf, test } from '../../conformance/suite.ts';

const ACCESS_VIOLATION = 0xc0000005;

/** Shows a message box, and ends with this status once that is closed. */
const endingWith = (status: number) => `
  require('koffi').load('user32.dll').func('MessageBoxW', 'int', ['intptr_t', 'str16', 'str16', 'uint'])(0, 'Hello', 'Greeting', 0);
  require('fs').writeSync(2, 'last words');
  process.exit(${status | 0});`;

/** `then` runs in the launcher, with `app` as the child that it has started. */
const through = (then: string, status: number) => ({
  command: process.execPath,
  args: [
    '-e',
    `const start = (script, stdio) => require('child_process').spawn(process.execPath, ['-e', script], { detached: true, stdio });
    const app = start(process.argv[1], 'inherit');
    ${then}`,
    endingWith(status),
  ],
});

for (const [launcher, then] of [
  ['has exited', 'process.exit()'],
  ['exits with 0 after it', "app.on('exit', () => process.exit(0))"],
  ['exits with 1 after it', "app.on('exit', () => process.exit(1))"],
  ['goes on running', 'setInterval(() => {}, 1000)'],
]) {
  test(`a crash is seen when the launcher ${launcher}`, CORE, async () => {
    await using desktop = await openDesktop();
    const app = await desktop.launch(through(then, ACCESS_VIOLATION));

    expect(await failureOf(app.close())).toMatchObject({
      code: 'APP_EXITED',
      message: expect.stringMatching(/crashed with exception 0xC0000005.*last words/s),
    });
  });
}

test('no absence passes on an app that has crashed behind a launcher', CORE, async ({ desktop }) => {
  const app = await desktop.launch(through('setInterval(() => {}, 1000)', ACCESS_VIOLATION));
  const exit = app.waitForExit();
  await app.window().close();

  await expect(expect(app.locator('text:Hello')).toBeHidden()).rejects.toMatchObject({ code: 'APP_EXITED' });
  expect(await exit).toEqual({ code: ACCESS_VIOLATION, signal: null });
});

test("a launcher's successor has exited although a helper lingers", CORE, async ({ desktop }) => {
  const app = await desktop.launch(through("start('setInterval(() => {}, 1000)', 'ignore'); process.exit()", 0));

  await app.window().close();

  expect(await app.waitForExit()).toEqual({ code: 0, signal: null });
});

test('an app has exited within the default timeout although it has just started a helper', async ({ desktop }) => {
  const late = `setInterval(() => {
    if (!require('fs').existsSync(process.env.USERPROFILE + '/go')) return;
    start('setInterval(() => {}, 1000)', 'ignore');
    console.log('started');
    process.exit();
  }, 20)`;
  const app = await desktop.launch(through(late, 0));
  await writeFile(`${desktop.home}/go`, '');
  await expect.poll(() => app.output().stdout).toContain('started');

  await app.window().close();

  expect(await app.waitForExit()).toEqual({ code: 0, signal: null });
});
