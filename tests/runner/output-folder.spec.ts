/** A run removes what earlier runs wrote, and nothing else. */
import { existsSync } from 'node:fs';
import { readdir, rename, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { paneproof } from '../programs.ts';
import { config, expect, project, test } from './project.ts';

/** Each test writes to its folder, with and without `outputPath`, and logs the folder. */
const WRITER = `import fs from 'node:fs';
  for (const name of ['one', 'two']) test(name, ({}, info) => {
    fs.mkdirSync(info.outputPath('sub'));
    fs.writeFileSync(info.outputPath('sub', 'out.txt'), name);
    fs.writeFileSync(info.outputDir + '/direct.txt', name);
    log(info.outputDir);
  });`;
const WAITER = `import fs from 'node:fs';
  test('waits', async ({}, info) => {
    fs.writeFileSync(info.outputPath('out.txt'), 'ours');
    fs.writeFileSync('folder.txt', info.outputDir);
    log('written');
    await expect.poll(() => fs.existsSync('go'), { timeout: 0 }).toBe(true);
  });`;

const visibleIn = async (folder: string) => (await readdir(folder)).filter((name) => !name.startsWith('.')).sort();

test('a folder that holds the tests or the project is refused, by any spelling', async () => {
  const { cwd, run, read } = await project({ 'tests/a.spec.ts': "test('t', () => log('ran'));" });
  const alias = test.info().outputPath('alias');
  await symlink(cwd, alias, 'junction');

  for (const output of ['tests', 'tests/', path.join(alias, 'tests')])
    expect(await run('--output', output)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('a.spec.ts would not run'),
    });
  for (const output of [alias, 'tests/..', '..'])
    expect(await run('--output', output)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('which holds your own files'),
    });
  expect(await read('tests/a.spec.ts')).toContain('ran');
});

test("a folder of the user's keeps its files, and loses those of the run before", async () => {
  const mine = { 'src/main.c': 'mine', 'src/lib/b.spec.ts': 'mine', 'src/.last-run.json': '{ "mine": true }' };
  const { cwd, run, read, write } = await project({ 'a.spec.ts': WRITER });
  await write(mine);
  const before = await Promise.all(Object.keys(mine).map(read));
  await symlink(path.join(cwd, 'src'), path.join(cwd, 'link'), 'junction');

  const first = await run('--output=src', '--grep=one');
  expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining('b.spec.ts would not run') });
  const { logs } = await run('--output=link/', '--grep=two');

  expect(await visibleIn(path.join(cwd, 'src'))).toEqual([path.basename(logs[0]), 'lib', 'main.c']);
  expect(await Promise.all(Object.keys(mine).map(read))).toEqual(before);
});

test("what the user adds to a test's folder or edits there stays, and the test gets a fresh folder", async () => {
  const { cwd, run, read, write } = await project({ 'a.spec.ts': WRITER });
  const folder = path.relative(cwd, (await run('--grep=one')).logs[0]);
  await write({ [`${folder}/sub/note.txt`]: 'mine', [`${folder}/direct.txt`]: 'own' });

  for (const _ of ['next run', 'the one after']) {
    const { status, logs, stderr } = await run('--grep=one');
    expect({ status, logs }).toEqual({ status: 0, logs: [path.join(cwd, `${folder}-2`)] });
    expect(stderr).toContain('holds files that no finished run has recorded');
  }
  expect(await read(`${folder}/direct.txt`)).toBe('own');
  expect(await readdir(path.join(cwd, folder, 'sub'))).toEqual(['note.txt']);
});

test('clearing follows no link, whether a test or the user made it', async () => {
  const { cwd, run, read } = await project({
    'a.spec.ts': `${WRITER} test('links', ({}, info) => fs.symlinkSync(process.cwd() + '/src', info.outputPath('src'), 'junction'));`,
    'src/main.c': 'mine',
  });
  const [folder] = (await run('--grep=one|links')).logs;
  await rename(folder, path.join(cwd, 'kept'));
  await symlink(path.join(cwd, 'kept'), folder, 'junction');
  await run('--grep=none');

  expect([await read('src/main.c'), await read('kept/sub/out.txt')]).toEqual(['mine', 'one']);
  expect(await visibleIn(path.join(cwd, 'test-results'))).toEqual([path.basename(folder)]);
});

test('results without a record stay, and do not fail the next run', async () => {
  const { cwd, run, read } = await project({ 'a.spec.ts': `${WRITER} test('bad', () => expect(1).toBe(2));` });
  const [folder] = (await run()).logs;
  const results = path.join(cwd, 'test-results');
  for (const name of await readdir(results)) if (name.endsWith('.jsonl')) await rm(path.join(results, name));

  expect((await run('--last-failed')).statuses).toEqual({ bad: 'failed' });
  expect((await run('--grep=one')).status).toBe(0);
  expect(await read(path.relative(cwd, path.join(folder, 'direct.txt')))).toBe('one');
});

test("Playwright Test's results stay, and --last-failed works beside its own", async () => {
  const theirs = '{ "status": "failed", "failedTests": ["x"] }';
  const { run, read } = await project({
    'a.spec.ts': "test('good', () => {}); test('bad', () => expect(1).toBe(2));",
    'test-results/.last-run.json': theirs,
    'test-results/web-logs-in/trace.zip': 'theirs',
  });
  await run();

  expect((await run('--last-failed')).statuses).toEqual({ bad: 'failed' });
  expect(await read('test-results/.last-run.json')).toBe(theirs);
  expect(await read('test-results/web-logs-in/trace.zip')).toBe('theirs');
});

test('a run leaves the files of one that is still going, and clears them once that is killed', async () => {
  const { cwd, run, start, read, write } = await project({ 'a.spec.ts': WAITER });
  const running = start();
  await running.logged('written');
  const folder = path.relative(cwd, await read('folder.txt'));
  await run('--grep=none');
  const whileRunning = await readdir(path.join(cwd, folder));
  process.kill(running.pid, 'SIGKILL');
  await running.ended;
  await write({ [`${folder}/note.txt`]: 'mine' });
  await run('--grep=none');

  expect(whileRunning).toEqual(['out.txt']);
  expect(await readdir(path.join(cwd, folder))).toEqual(['note.txt']);
});

test('projects that share or nest output folders clear their results and reports', { tag: '@long' }, async () => {
  const { cwd, run, read, write } = await project({
    ...config(`{ reporter: [['junit', { outputFile: 'out/junit.xml' }]], projects: [
      { name: 'a', outputDir: 'out' }, { name: 'b', outputDir: 'alias' }, { name: 'c', outputDir: 'out/c' }] }`),
    'a.spec.ts': WRITER,
    'out/c/note.txt': 'mine',
  });
  await symlink(path.join(cwd, 'out'), path.join(cwd, 'alias'), 'junction');
  expect((await paneproof(['test', '--workers=1'], { cwd })).status).toBe(0);
  expect(existsSync(path.join(cwd, 'out/junit.xml'))).toBe(true);
  await write({ 'a.spec.ts': "test('quiet', () => {});" });
  await run();

  const left = await readdir(path.join(cwd, 'out'), { recursive: true });
  expect(left.sort()).toEqual(['.last-run.json', 'c', path.join('c', 'note.txt')]);
  expect(await read('out/c/note.txt')).toBe('mine');
});
