import { readdir, readFile } from 'node:fs/promises';
import { release } from 'node:os';
import path from 'node:path';
import { openDesktop } from 'paneproof';
import { expect, failureOf, test } from '../conformance/suite.ts';
import { gtk3App } from '../inline-apps.ts';
import { ENTRIES, runUnder } from './both-runners.ts';

const CRASH = "lambda *_: (print('last words'), ctypes.string_at(0))";
const onClick = gtk3App(`add(Gtk.Button(label='Save')).connect('clicked', ${CRASH})
add(Gtk.CheckButton(label='Sync')).connect('toggled', ${CRASH})`);
const onClose = gtk3App(`add(Gtk.Button(label='Save')); window.connect('delete-event', ${CRASH})`);

const source = (entry: string) => `
  import { test } from '${entry}';
  test.describe('on a click', () => {
    test.use({ appOptions: ${JSON.stringify({ ...onClick, ignoreCrashOnClose: true })} });
    test('in the last step', ({ app }) => app.locator('button:Save').click());
    test('in a wait', async ({ app }) => {
      await app.locator('button:Save').click();
      await app.locator('text:Saved').waitFor();
    });
    test('caught', async ({ app }) => {
      await app.locator('button:Save').click();
      await app.locator('text:Saved').waitFor().catch(() => {});
    });
    test('awaited', async ({ app }) => {
      await app.locator('button:Save').click();
      await app.waitForExit();
    });
  });
  test.describe('on quitting', () => {
    test.use({ appOptions: ${JSON.stringify(onClose)} });
    test('on close', ({ app }) => app.locator('button:Save').click());
  });
  test('known', ({ desktop }) => desktop.launch(${JSON.stringify({ ...onClose, ignoreCrashOnClose: true })}));`;

for (const entry of ENTRIES) {
  test(`under ${entry}, a crash fails its test once, unless it was awaited or is known`, async () => {
    test.setTimeout(120_000);
    const { errors, status, cwd } = await runUnder(entry, source(entry));

    const crashed = [expect.stringMatching(/crashed with SIGSEGV.*last words/s)];
    expect(errors).toEqual({
      'in the last step': crashed,
      'in a wait': crashed,
      caught: crashed,
      awaited: [],
      'on close': [expect.stringMatching(/SIGSEGV as it was being closed.*last words.*ignoreCrashOnClose/s)],
      known: [],
    });
    expect(status).toBe(1);
    const folder = (await readdir(path.join(cwd, 'out'))).find((name) => name.includes('on-close')) ?? '';
    const trace = await readFile(path.join(cwd, 'out', folder, 'desktop-trace', 'trace.jsonl'), 'utf8');
    expect(trace).toMatch(/Click button:Save.*as it was being closed.*"status":"failed"/s);
  });

  test(`under ${entry}, a reused app that crashes on quitting fails the run`, async () => {
    const { status, stdout } = await runUnder(
      entry,
      `import { test } from '${entry}';
      test.use({ appOptions: ${JSON.stringify({ ...onClose, reuse: true })} });
      test('passes', ({ app }) => app.locator('button:Save').click());`,
    );

    expect(stdout).toMatch(/kept for reuse: .* crashed with SIGSEGV/);
    expect(status).toBe(1);
  });
}

test('in a script, a crash is thrown by the first call that meets it', async () => {
  const crashed = { code: 'APP_EXITED', message: expect.stringContaining('crashed with SIGSEGV') };
  const desktop = await openDesktop();
  try {
    expect(await failureOf((await desktop.launch(onClose)).close())).toMatchObject(crashed);
    expect(await failureOf((await desktop.launch(onClose)).restart())).toMatchObject(crashed);
    expect(await failureOf((await desktop.launch(onClick)).locator('checkbox:Sync').check())).toMatchObject(crashed);

    await desktop.launch({ command: 'sh', args: ['-c', '"$@"; exit $?', 'sh', onClose.command, ...onClose.args] });
  } finally {
    expect(await failureOf(desktop.close())).toMatchObject(crashed);
  }
});

test.describe('in a process that is not our child', () => {
  test.skip(release().localeCompare('6.15', 'en', { numeric: true }) < 0, 'older kernels tell only the parent');
  const through = (script: string, { command, args }) => ({
    command: 'sh',
    args: ['-c', script, 'sh', command, ...args],
  });

  for (const [launcher, script] of [
    ['has exited', '"$@" &'],
    ['exits with 0 after it', '"$@" | cat'],
    ['exits with 1 after it', '"$@" || exit 1'],
    ['goes on running', '"$@"; sleep 600'],
  ]) {
    test(`a crash is seen when the launcher ${launcher}`, async () => {
      await using desktop = await openDesktop();
      const app = await desktop.launch(through(script, onClick));
      await app.locator('button:Save').click();
      expect(await app.waitForExit()).toEqual({ code: null, signal: 'SIGSEGV' });

      const error = await failureOf((await desktop.launch(through(script, onClose))).close());
      expect(error.message).toMatch(/crashed with SIGSEGV.*last words/s);
    });
  }

  test("the app's own status is given when the launcher has exited", async ({ desktop }) => {
    const quits = gtk3App("add(Gtk.Button(label='Quit')).connect('clicked', lambda _: os._exit(3))");
    const app = await desktop.launch(through('"$@" &', quits));

    await app.locator('button:Quit').click();

    expect(await app.waitForExit()).toEqual({ code: 3, signal: null });
  });

  test('a crash in the last step fails a test that has attached', async ({ desktop }) => {
    const app = await desktop.launch(onClick);
    const exit = app.waitForExit({ timeout: 0 });

    const { errors } = await runUnder(
      'paneproof/test',
      `import { test } from 'paneproof/test';
      test.use({ headless: false });
      test('saves', async ({ desktop }) => (await desktop.attach({ pid: ${app.pid} })).locator('button:Save').click());`,
      { env: desktop.env },
    );

    await exit;
    expect(errors).toEqual({ saves: [expect.stringContaining('crashed with SIGSEGV')] });
  });
});

test('a crash is seen although a crash reporter shows a window', async () => {
  const reporter = gtk3App("add(Gtk.Label(label='Send a report?'))");
  const crasher = gtk3App(`import subprocess
reporter = subprocess.Popen(${JSON.stringify([reporter.command, ...reporter.args])})
add(Gtk.Button(label='Save')).connect('clicked', ${CRASH})`);
  await using desktop = await openDesktop();
  const app = await desktop.launch(crasher);
  await app.locator('text:Send a report?').waitFor();

  await app.locator('button:Save').click();

  expect(await app.waitForExit()).toEqual({ code: null, signal: 'SIGSEGV' });
});
