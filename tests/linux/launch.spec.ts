import { expect, expectLatest, failureOf, test } from '../conformance/suite.ts';
import { gtk3 } from '../fixtures.ts';
import { gtk3App } from '../inline-apps.ts';
import { node } from '../programs.ts';
import { isRunning } from './processes.ts';

const form = gtk3.launch();
const shell = (script: string) => ({ command: 'sh', args: ['-c', script, form.command, ...form.args] });

test('a missing command is named', async ({ desktop }) => {
  expect(await failureOf(desktop.launch({ command: 'mousepda' }))).toMatchObject({
    code: 'LAUNCH_FAILED',
    retry: 'safe',
    message: 'desktop.launch: the command "mousepda" was not found on the PATH\nInstall it, or give its full path.',
  });
});

test('other mistakes in the options are named too', async ({ desktop }) => {
  const mistakes = [
    [{ command: 'mousepad a.txt' }, 'LAUNCH_FAILED', 'It is not run through a shell: put its arguments in args.'],
    [{ command: '/etc/passwd' }, 'LAUNCH_FAILED', '"/etc/passwd" is not an executable file'],
    [{ command: '/etc/passwd/app' }, 'LAUNCH_FAILED', '"/etc/passwd/app"'],
    [{ command: 'true', cwd: '/no/such/folder' }, 'LAUNCH_FAILED', 'the cwd "/no/such/folder" is not a folder'],
    [{ comand: 'true' }, 'INVALID_ARGUMENT', 'unknown option "comand". Did you mean "command"?'],
    [
      { command: 'true', args: '-v' },
      'INVALID_ARGUMENT',
      'args must be an array, each item a string without NUL, got string',
    ],
    [{ command: 'true', args: ['--password=hunter22', 80] }, 'INVALID_ARGUMENT', 'args[1] must be a string'],
    [{ command: 'true', env: { PASSWORD: 'hunter22', PORT: 80 } }, 'INVALID_ARGUMENT', 'env[PORT] must be a string'],
    [{ command: 'true', homeFiles: { key: 'hunter22', log: null } }, 'INVALID_ARGUMENT', 'homeFiles[log] must be'],
    [{}, 'INVALID_ARGUMENT', 'give either a command or an appId'],
    [{ appId: 'Some.App!App' }, 'NOT_SUPPORTED', 'packaged Windows app'],
  ] as const;
  for (const [options, code, text] of mistakes) {
    const error = await failureOf(desktop.launch(options));
    expect.soft(error).toMatchObject({ code, message: expect.stringContaining(text) });
    expect.soft(error.message).not.toContain('hunter22');
  }
});

test('a command that exits at once fails with its status and output', async ({ desktop }) => {
  const error = await failureOf(
    desktop.launch({ ...shell('echo "no config: $WHO" >&2; exit 4'), env: { WHO: 'é' }, timeout: 0 }),
  );

  expect(error.code).toBe('LAUNCH_FAILED');
  expect(error.message).toBe(
    'desktop.launch: sh exited with status 4 before it showed a window\nIts last output (stderr):\n  no config: é',
  );
});

test('a command that never shows a window fails, and is ended', async ({ desktop }) => {
  const error = await failureOf(desktop.launch({ ...shell('echo $$; exec tail -f /dev/null'), timeout: 1000 }));

  expect(error.message).toMatch(
    /^desktop\.launch: sh showed no window within 1 s\nIts last output \(stdout\):\n {2}\d+$/,
  );
  expect(isRunning(Number(/\d+$/.exec(error.message)))).toBe(false);
});

for (const [how, script] of [
  ['in the background', '"$0" "$@" &'],
  ['in a session of its own', 'setsid -f "$0" "$@"'],
]) {
  test(`an app that a launcher starts ${how} is driven, and ended`, async ({ desktop }) => {
    const app = await desktop.launch(shell(`tail -f /dev/null & echo $! >&2; ${script}`));
    const [{ pid }] = await desktop.apps();
    const helper = Number.parseInt(app.output().stderr, 10);

    await app.locator('button:Submit').click();
    await expectLatest(app, 'Submit').toBe('click Submit');
    expect([pid, helper].map(isRunning)).toEqual([true, true]);
    await app.close();

    expect([pid, helper].map(isRunning)).toEqual([false, false]);
  });
}

test('an app without a tree launches and takes keys, and a role lookup says what is wrong', async ({ desktop }) => {
  const app = await desktop.launch({ ...form, env: { NO_AT_BRIDGE: '1' } });

  await expect(app.window()).toHaveTitle('Order form');
  await app.window().pressSequentially('blind');
  await expectLatest(app, 'Name').toBe('change Name "blind"');

  const error = await failureOf(app.locator('button:Submit').click({ timeout: 500 }));
  expect(error).toMatchObject({ code: 'ACCESSIBILITY_OFF', message: expect.stringContaining('NO_AT_BRIDGE') });
  await expect(expect(app.locator('button:Submit')).toBeHidden({ timeout: 500 })).rejects.toThrow(
    'no accessibility tree',
  );
});

test("neither an app nor the desktop's bus inherits paneproof's key and token", async () => {
  const printing = gtk3App(`from gi.repository import Gio
name = 'org.freedesktop.DBus'
bus = Gio.bus_get_sync(Gio.BusType.SESSION)
pid, = bus.call_sync(name, '/', name, 'GetConnectionUnixProcessID', GLib.Variant('(s)', (name,)), None, 0, -1).unpack()
for process in ['self', pid]:
  print(*sorted(each for each in open(f'/proc/{process}/environ').read().split('\\0') if each.endswith('=marked')))`);
  const script = `import { openDesktop } from 'paneproof';
    const desktop = await openDesktop();
    const app = await desktop.launch(${JSON.stringify(printing)});
    process.stdout.write(app.output().stdout);
    await desktop.close();`;

  const { stdout } = await node(['--input-type=module', '-e', script], {
    env: { TYPESAFE_API_KEY: 'marked', PANEPROOF_TOKEN: 'marked', OTHER: 'marked' },
  });

  expect(stdout).toBe('OTHER=marked\nOTHER=marked\n');
});
