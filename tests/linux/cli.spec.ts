import { chmod, mkdir, symlink } from 'node:fs/promises';
import { expect, test } from 'paneproof/playwright';
import { forms } from '../fixtures.ts';
import { node, paneproof, run, writeFiles } from '../programs.ts';

/** A PATH that has all that a private desktop needs, except Xvfb. */
async function pathWithoutXvfb(folder: string) {
  await mkdir(folder);
  for (const name of ['openbox', 'dbus-daemon'])
    await symlink((await run('which', [name])).stdout.trim(), `${folder}/${name}`);
  return { PATH: folder };
}

test('a missing system package is named, with the command that installs it', async () => {
  const env = await pathWithoutXvfb(test.info().outputPath('bin'));
  const script =
    "import { openDesktop } from 'paneproof'; await openDesktop().catch((error) => console.log(error.code + '\\n' + error.message));";

  expect((await node(['--input-type=module', '-e', script], { env })).stdout.split('\n')).toEqual([
    'MISSING_DEPENDENCY',
    'openDesktop: a private desktop needs Xvfb, which is not installed',
    'Run: npx paneproof install-deps',
    'Or, on Debian and Ubuntu: sudo apt-get install xvfb',
    '',
  ]);
  expect(await paneproof(['doctor'], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('FAIL  Xvfb: not installed (package xvfb). Run: npx paneproof install-deps'),
  });
});

test('a program of the desktop that fails to start is quoted', async () => {
  const bin = await writeFiles(test.info().outputPath('bin'), { Xvfb: '#!/bin/sh\necho "no screens" >&2; exit 1\n' });
  await chmod(`${bin}/Xvfb`, 0o755);

  const result = await paneproof(['desktop', '--', 'true'], { env: { PATH: `${bin}:${process.env.PATH}` } });

  expect(result).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('the private desktop did not start: Xvfb ended (status 1)\nno screens'),
  });
});

test('doctor starts a desktop, and says so in its envelope', async () => {
  const result = await paneproof(['doctor', '--json']);

  expect(result.status).toBe(0);
  expect(JSON.parse(result.stdout)).toMatchObject({
    ok: true,
    data: { checks: expect.arrayContaining([expect.objectContaining({ title: 'private desktop', status: 'ok' })]) },
  });
});

test('install-deps lists only what is missing, and takes only package names', async () => {
  expect(await paneproof(['install-deps'])).toMatchObject({
    status: 0,
    stdout: 'All system packages are installed.\n',
  });
  expect((await paneproof(['install-deps', '--dry-run', 'no-such-package', 'xvfb'])).stdout).toMatch(
    /^Would install system packages.*: no-such-package\n$/,
  );
  expect(await paneproof(['install-deps', '--dry-run', 'a; b'])).toMatchObject({
    status: 2,
    stderr: 'paneproof: "a; b" is not the name of a package\n',
  });
});

test('desktop runs a command on a display of its own, and passes on its status', async () => {
  const result = await paneproof([
    'desktop',
    '--size',
    '800x600',
    '--',
    'sh',
    '-c',
    'setxkbmap -query && echo "$1"; exit 7',
    'sh',
    '--json a',
  ]);

  expect(result).toMatchObject({ status: 7, stdout: expect.stringMatching(/layout: +us\n--json a\n$/) });
  expect(await paneproof(['desktop', '--', 'no-such-command'])).toMatchObject({
    status: 1,
    stderr: 'paneproof: the command "no-such-command" was not found\n',
  });
});

for (const form of forms) {
  test(`each line of a snapshot holds a selector that finds one element (${form.name})`, { tag: '@long' }, async ({
    desktop,
  }) => {
    test.setTimeout(240_000);
    // A count also has the rows that a long table leaves out of a snapshot.
    const options = form.launch('--rows', '20');
    const { stdout } = await paneproof(['snapshot', '--', options.command, ...options.args]);
    const app = await desktop.launch(options);

    expect(stdout).toMatch(/^ +textbox:Serial +# value "SN-1", readonly$/m);
    const selectors = stdout
      .trimEnd()
      .split('\n')
      .map((line) => line.trim().split('  # ')[0].trim());
    expect(selectors.length).toBeGreaterThan(100);
    for (const selector of selectors) expect.soft(await app.locator(selector).count(), selector).toBe(1);
  });
}

test('wrong usage exits with 2, also in the envelope', async () => {
  expect(await paneproof(['snapshoot'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean snapshot?'),
  });
  expect(await paneproof([])).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage: paneproof') });
  expect(await paneproof(['desktop', '--size', 'big', '--', 'true'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Write it as 1280x720.'),
  });
  expect(await paneproof(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('install-deps') });

  const result = await paneproof(['snapshot', '--json']);
  expect(result.status).toBe(2);
  expect(JSON.parse(result.stdout)).toMatchObject({ ok: false, error: { code: 'INVALID_ARGUMENT', retry: 'safe' } });
});
