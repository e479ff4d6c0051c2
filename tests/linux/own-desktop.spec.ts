/** A private desktop stands in for the user's own: child processes join it with `headless: false`. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { expect, expectAccount, test } from '../conformance/suite.ts';
import { gtk3 } from '../fixtures.ts';
import { node, paneproof, playwrightProject } from '../programs.ts';
import { isRunning } from './processes.ts';

test.use({ appOptions: gtk3.launch() });

const script = (body: string) => ['--input-type=module', '-e', `import { openDesktop } from 'paneproof';\n${body}`];

test('a script drives a running app without the pointer, and leaves it running', async ({ app, desktop }) => {
  const result = await node(
    script(`
      const desktop = await openDesktop({ headless: false });
      const app = await desktop.attach({ title: 'Order form' });
      await app.locator('textbox:Name').fill('Ada');
      await app.locator('button:Submit').click();
      console.log((await app.locator('text:Pad').hover().catch((error) => error)).code);
      await desktop.close();`),
    { env: desktop.env },
  );

  expect(result).toEqual({ status: 0, stdout: 'FOCUS_NOT_ALLOWED\n', stderr: '' });
  await expectAccount(app).toEqual(['change Name "Ada"', 'click Submit']);
  expect(isRunning(app.pid)).toBe(true);
});

test('snapshot --app reads a running app', async ({ app, desktop }) => {
  const result = await paneproof(['snapshot', '--app', String(app.pid)], { env: desktop.env });

  expect(result.stdout).toContain('\n  button:Submit\n');
});

test('a bus at an abstract address is reached', async ({ desktop }) => {
  const address = `unix:abstract=/paneproof-test-${process.pid}`;
  const bus = spawn('dbus-daemon', ['--session', '--nofork', `--address=${address}`, '--print-address'], {
    env: { ...process.env, ...desktop.env },
  });
  try {
    await once(bus.stdout, 'data');
    const result = await node(
      script('await openDesktop({ headless: false }).catch((error) => console.log(error.message));'),
      {
        env: { ...desktop.env, AT_SPI_BUS_ADDRESS: address },
      },
    );

    // This bus has no registry, and only a client that has connected can be told so.
    expect(result.stdout).toContain('org.freedesktop.DBus.Error.ServiceUnknown');
  } finally {
    bus.kill();
  }
});

test('a missing display is named', async () => {
  const open = script(
    'await openDesktop({ headless: false }).catch((error) => console.log(error.code, error.message));',
  );

  expect((await node(open, { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } })).stdout).toMatch(
    /^DESKTOP_UNAVAILABLE openDesktop: DISPLAY is not set/,
  );
  expect((await node(open, { env: { DISPLAY: '', WAYLAND_DISPLAY: 'wayland-0' } })).stdout).toContain('Wayland-only');
});

test('workers that share one desktop take turns', { tag: '@long' }, async ({ desktop }, testInfo) => {
  test.setTimeout(120_000);
  const log = testInfo.outputPath('turns.txt');
  const playwright = await playwrightProject(testInfo.outputPath(), {
    'turns.spec.ts': `
      import { appendFileSync } from 'node:fs';
      import { expect, test } from 'paneproof/playwright';
      test.use({ appOptions: ${JSON.stringify(gtk3.launch())} });
      for (const name of ['a', 'b', 'c', 'd']) {
        test(name, async ({ app, desktop }) => {
          appendFileSync(${JSON.stringify(log)}, '(');
          await app.locator('textbox:Name').pressSequentially(name);
          await expect(app.locator('textbox:Name')).toHaveValue(name);
          expect(await desktop.apps()).toHaveLength(1);
          appendFileSync(${JSON.stringify(log)}, ')');
        });
      }`,
  });

  const result = await playwright(['test', '--workers=2', '--headed'], desktop.env);

  expect(result.stdout).toContain('4 passed');
  expect(await readFile(log, 'utf8')).toBe('()()()()');
});
