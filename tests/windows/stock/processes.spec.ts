import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { openDesktop } from 'paneproof';
import { expect, test } from 'paneproof/playwright';
import { expectAccount, form, isRunning } from '../form.ts';
import { callWindows } from '../win32.ts';

const node = (script: string, ...args: string[]) => ({ command: process.execPath, args: ['-e', script, ...args] });

test("a launcher's successor is driven, and its exit status is the app's", async ({ desktop }, testInfo) => {
  const launcher = testInfo.outputPath('start it.cmd');
  writeFileSync(launcher, `@start "" "${form().command}"\r\n`);
  const app = await desktop.launch({ command: launcher });
  await app.locator('button:Crash').click();
  expect(await app.waitForExit()).toEqual({ code: 3, signal: null });
});

test('close ends every process of the launch, and no other', async ({ desktop }) => {
  const other = await desktop.launch(form());
  const script = `
    const start = (...args) => require('child_process').spawn(...args, { detached: true, stdio: 'ignore' }).pid;
    console.log([start(process.execPath, ['-e', 'setInterval(() => {}, 1000)']), start(process.argv[1], [])].join());
    process.exit();`;
  const app = await desktop.launch(node(script, form().command));
  await expect.poll(() => app.output().stdout).toContain('\n');
  const pids = app.output().stdout.match(/\d+/g)?.map(Number) ?? [];
  expect(pids.map(isRunning)).toEqual([true, true]);
  await app.close();
  expect(pids.map(isRunning)).toEqual([false, false]);
  await expect(other.locator('button:Submit')).toBeVisible();
});

test('arguments, variables and the home folder reach the program as they were given', async ({ desktop }) => {
  const args = ['a b', '', 'say "é"', 'C:\\dir\\', '%PATH%'];
  const script =
    'console.log(JSON.stringify([process.argv.slice(1), process.env.ONE, process.env.OS, process.env.USERPROFILE]))';
  const printed = JSON.stringify([args, '一', undefined, desktop.home]);
  const launch = desktop.launch({ ...node(script, ...args), env: { one: '一', os: undefined } });
  await expect(launch).rejects.toMatchObject({ code: 'LAUNCH_FAILED', message: expect.stringContaining(printed) });
});

test('a launch that fails names the cause', async ({ desktop }, testInfo) => {
  await expect(desktop.launch({ command: 'no-such-program' })).rejects.toThrow('was not found on the PATH');
  await expect(desktop.launch({ appId: 'No.Such_App!App' })).rejects.toThrow('did not activate No.Such_App!App');
  writeFileSync(testInfo.outputPath('text.exe'), 'not a program');
  await expect(desktop.launch({ command: testInfo.outputPath('text.exe') })).rejects.toMatchObject({
    code: 'LAUNCH_FAILED',
  });
});

test('an app that is attached is driven, and outlives the desktop that let go of it', async ({ desktop }) => {
  const app = await desktop.launch(form());
  const own = await openDesktop();
  const attached = await own.attach({ name: 'form' });
  await attached.locator('button:Submit').click();
  await expect(attached.locator('textbox:Name').press('a')).rejects.toMatchObject({ code: 'FOCUS_NOT_ALLOWED' });
  await own.close();
  await expectAccount(app, 'click Submit');
  expect(isRunning(app.pid)).toBe(true);
});

test('when the test process is killed, its app and its folder go within 5 s', async () => {
  const script = `
    const desktop = await (await import('paneproof')).openDesktop();
    const app = await desktop.launch({ command: process.argv[1] });
    await app.window().title();
    console.log(JSON.stringify({ pid: app.pid, home: desktop.home }));`;
  const owner = spawn(process.execPath, ['--input-type=module', '-e', script, form().command], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const { pid, home } = JSON.parse(String(await once(owner.stdout, 'data')));
  expect([isRunning(pid), existsSync(home)]).toEqual([true, true]);
  owner.kill('SIGKILL');
  await expect.poll(() => [isRunning(pid), existsSync(home)], { timeout: 5000 }).toEqual([false, false]);
});

test('an app inherits no handle of ours but its standard streams', async ({ desktop }, testInfo) => {
  const [GENERIC_WRITE, OPEN_ALWAYS, INHERIT] = [0x40000000, 4, 1];
  const file = callWindows(
    'kernel32',
    'CreateFileW',
    testInfo.outputPath('ours.txt'),
    GENERIC_WRITE,
    0,
    0,
    OPEN_ALWAYS,
    0,
    0,
  );
  callWindows('kernel32', 'SetHandleInformation', file, INHERIT, INHERIT);
  const script = `
    const path = Buffer.alloc(2000);
    require('koffi').load('kernel32.dll')
      .func('GetFinalPathNameByHandleW', 'int', ['intptr_t', 'void *', 'int', 'int', 'int', 'int'])(${file}, path, 1000, 0, 0, 0);
    console.log('holds it: ' + path.toString('utf16le').includes('ours.txt'));`;
  try {
    expect(String(spawnSync(process.execPath, ['-e', script]).stdout)).toContain('holds it: true');
    await expect(desktop.launch(node(script))).rejects.toThrow('holds it: false');
  } finally {
    callWindows('kernel32', 'CloseHandle', file);
  }
});
