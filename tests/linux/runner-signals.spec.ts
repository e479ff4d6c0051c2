import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { gtk3 } from '../fixtures.ts';
import { config, expect, project, test } from '../runner/project.ts';
import { isRunning, processesMentioning } from './processes.ts';

let temporary: string;
test.beforeEach(async () => {
  temporary = await mkdtemp(path.join(tmpdir(), 'runner-'));
});
test.afterEach(() => rm(temporary, { recursive: true }));

/** Starts a run whose second test has an app, and waits until that test is in `body`. */
async function startWith(body: string) {
  const { start } = await project({
    'a.spec.ts': `test.use({ appOptions: ${JSON.stringify(gtk3.launch())} });
      test.afterAll(() => log('cleaned up'));
      test('first', () => {});
      test('second', async ({ app }) => { await new Promise((done) => process.stdout.write('%%ready\\n', done)); ${body} });
      test('third', () => {});`,
  });
  const running = start(['--timeout=0'], { TMPDIR: temporary });
  await running.logged('ready');
  expect(processesMentioning(temporary).length).toBeGreaterThan(6);
  return running;
}

const desktopFolders = async () => (await readdir(temporary)).filter((name) => name.startsWith('paneproof'));
const STATUSES = { first: 'passed', second: 'interrupted', third: '' };

test('Ctrl+C runs the clean-up, and leaves a report and no process', async () => {
  const { pid, ended } = await startWith("await app.locator('button:Never').waitFor({ timeout: 0 });");

  process.kill(-pid, 'SIGINT');

  const result = await ended;
  expect(result).toMatchObject({ status: 130, statuses: STATUSES, logs: ['ready', 'cleaned up'] });
  expect(result.stdout).toMatch(/1 interrupted\n.*second\n {2}1 did not run\n {2}1 passed/);
  await expect.poll(() => processesMentioning(temporary)).toEqual([]);
  expect(await desktopFolders()).toEqual([]);
});

test('a second Ctrl+C skips a clean-up that hangs, and still reports', async () => {
  const { start } = await project({
    'a.spec.ts':
      "test.afterEach(() => new Promise(() => log('hanging')));\ntest('t', () => new Promise(() => log('ready')));",
  });
  const { pid, logged, ended } = start(['--timeout=0']);
  await logged('ready');
  process.kill(-pid, 'SIGINT');
  await logged('hanging');

  // Presses that follow closely count as one, so this goes on as an impatient user would.
  const pressing = setInterval(() => isRunning(pid) && process.kill(pid, 'SIGINT'), 700);

  const { statuses } = await ended.finally(() => clearInterval(pressing));
  expect(statuses).toEqual({ t: 'interrupted' });
});

test('SIGTERM ends a test that spins, with a report', async () => {
  const { pid, ended } = await startWith('for (;;);');

  process.kill(pid, 'SIGTERM');

  expect(await ended).toMatchObject({ status: 130, statuses: STATUSES });
  await expect.poll(() => processesMentioning(temporary)).toEqual([]);
});

test('a runner that is killed leaves no process, not even a worker that spins', async () => {
  const { pid } = await startWith('for (;;);');

  process.kill(pid, 'SIGKILL');

  await expect.poll(() => processesMentioning(temporary), { timeout: 15_000 }).toEqual([]);
  expect(await desktopFolders()).toEqual([]);
});

for (const way of ['the global timeout', 'SIGTERM']) {
  test(`${way} ends a run whose global teardown hangs, with a report`, { tag: '@long' }, async () => {
    const { start } = await project({
      ...config("{ globalTeardown: './teardown.ts' }"),
      'teardown.ts': "export default () => new Promise(() => console.log('%%hanging'));",
      'a.spec.ts': "test('a', () => {});",
    });
    const { pid, logged, ended } = start(way === 'SIGTERM' ? [] : ['--global-timeout=8000']);
    await logged('hanging');

    if (way === 'SIGTERM') process.kill(pid, 'SIGTERM');

    const { status, stdout, statuses } = await ended;
    expect(stdout).toContain('The teardown was killed');
    expect([status, statuses]).toEqual([way === 'SIGTERM' ? 130 : 1, { a: 'passed' }]);
  });
}
