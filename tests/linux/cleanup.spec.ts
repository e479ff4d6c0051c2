import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test as base, expect } from 'paneproof/playwright';
import { gtk3 } from '../fixtures.ts';
import { cleanEnv, node, ROOT } from '../programs.ts';
import { leftFiles, takeCensus } from '../soak/census.ts';
import { isRunning, processesMentioning } from './processes.ts';

const test = base.extend<{ temporary: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  temporary: async ({}, use) => {
    const folder = await mkdtemp(path.join(tmpdir(), 'é t-'));
    await use(folder);
    await rm(folder, { recursive: true });
  },
});

const script = (end: string) => [
  '--input-type=module',
  '-e',
  `import { openDesktop } from 'paneproof';
   const desktop = await openDesktop();
   const app = await desktop.launch(${JSON.stringify(gtk3.launch())});
   await app.locator('button:Submit').click({ input: 'semantic' });
   console.log(desktop.home);
   ${end}`,
];

test('close leaves nothing, and lets the process end', async ({ temporary }) => {
  const result = await node(script('await desktop.close();'), { env: { TMPDIR: temporary } });

  expect(result).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining(temporary) });
  expect(processesMentioning(temporary)).toEqual([]);
  expect(await readdir(temporary)).toEqual([]);
});

for (const signal of ['SIGINT', 'SIGKILL'] as const) {
  test(`nothing is left after ${signal}, not even a frozen app`, async ({ temporary }) => {
    const owner = spawn(process.execPath, script("process.kill(app.pid, 'SIGSTOP');"), {
      cwd: ROOT,
      env: cleanEnv({ TMPDIR: temporary }),
    });
    await once(owner.stdout, 'data');
    expect(processesMentioning(temporary).length).toBeGreaterThan(6);

    owner.kill(signal);

    await expect.poll(() => processesMentioning(temporary)).toEqual([]);
    expect(await readdir(temporary)).toEqual([]);
  });
}

test('closing an app ends a helper that ignores SIGTERM and is tied to it only by its parent', async ({ desktop }) => {
  const { command = '', args = [] } = gtk3.launch();
  const helper = `setsid env -i sh -c 'trap "" TERM; echo $$ >&2; exec sleep 600'`;
  const app = await desktop.launch({ command: 'sh', args: ['-c', `${helper} & "$0" "$@"; wait`, command, ...args] });
  await expect.poll(() => app.output().stderr).toMatch(/^\d+\n/);
  const pid = Number.parseInt(app.output().stderr, 10);
  expect(isRunning(pid)).toBe(true);

  await app.close();

  expect(isRunning(pid)).toBe(false);
});

test('the socket of a display that was killed goes too when its owner is killed', async ({ temporary }) => {
  const owner = spawn(process.execPath, script(''), { cwd: ROOT, env: cleanEnv({ TMPDIR: temporary }) });
  await once(owner.stdout, 'data');
  const census = takeCensus(owner.pid);
  const displays = census.processes.filter(({ command }) => command.includes('Xvfb'));
  expect(leftFiles(census)).toEqual([expect.stringContaining('.X11-unix')]);

  for (const { pid } of displays) process.kill(pid, 'SIGKILL');
  owner.kill('SIGKILL');

  await expect.poll(() => processesMentioning(temporary)).toEqual([]);
  expect(leftFiles(census)).toEqual([]);
});
