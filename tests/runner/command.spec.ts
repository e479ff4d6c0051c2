import { config, expect, project, runFile, test } from './project.ts';

const listed = ({ stdout }: { stdout: string }) => stdout.match(/(?<=› )\w+(?=( @\w+)?$)/gm) ?? [];

test('paths, lines, titles, tags and projects choose tests', { tag: '@long' }, async () => {
  const { run } = await project({
    ...config("{ projects: [{ name: 'main', testIgnore: 'extra/**' }, { name: 'extra', testMatch: /extra.c/ }] }"),
    'a.spec.ts':
      "test('one', () => {});\ntest.describe('Group', () => {\ntest('two', { tag: '@slow' }, () => {});\n});",
    'b (copy).spec.ts': "test('three', () => {});",
    'extra/c.spec.ts': "test('four', () => {});",
    'node_modules_not/helper.ts': "throw new Error('not a test');",
  });
  const list = async (...args: string[]) => listed(await run('--list', ...args)).join(' ');

  expect((await run('--list')).stdout).toContain('  [main] › a.spec.ts:3:1 › Group › two @slow\n');
  expect(await list()).toBe('one two three four');
  expect(await list('./b (copy).spec.ts', 'c\\.spec')).toBe('three four');
  expect(await list('a.spec.ts:2')).toBe('two');
  expect(await list('-g', 'group TWO|four')).toBe('two four');
  expect(await list('--grep-invert', '@slow', '--project', 'ma*')).toBe('one three');
});

test('only narrows the whole run, and --forbid-only refuses it', async () => {
  const { run } = await project({
    'a.spec.ts':
      "test('no', () => {});\ntest.describe.only('g', () => { test('no', () => {}); test.only('one', () => {}); });",
    'b.spec.ts': "test.describe.only('g', () => test('two', () => {}));",
    'c.spec.ts': "test('no', () => {});",
  });

  expect((await run()).statuses).toEqual({ one: 'passed', two: 'passed' });
  const refused = await run('--forbid-only');
  expect(refused).toMatchObject({ status: 1, tests: [] });
  expect(refused.report.errors.map(({ location }) => location.line)).toEqual([2, 2, 1]);
});

test('a test that passes on a retry is flaky, and one that never does has failed', { tag: '@long' }, async () => {
  const { run } = await project({
    'a.spec.ts': "test('flaky', ({}, { retry }) => expect(retry).toBe(1));\ntest('broken', () => expect(1).toBe(2));",
  });

  const all = await run('--retries=1');
  expect(all).toMatchObject({ status: 1, statuses: { flaky: 'failed passed', broken: 'failed failed' } });
  expect(all.stdout).toMatch(/1 failed\n.*broken\n {2}1 flaky\n.*flaky/);
  expect(await run('--retries=1', '-g', 'flaky')).toMatchObject({
    status: 0,
    report: { stats: { flaky: 1, expected: 0 } },
  });
  expect(await run('--retries=1', '-g', 'flaky', '--fail-on-flaky-tests')).toMatchObject({ status: 1 });
});

test('--repeat-each runs each test again', async () => {
  const { logs } = await runFile("test('t', ({}, info) => log(info.repeatEachIndex));", '--repeat-each=3');

  expect(logs).toEqual(['0', '1', '2']);
});

test('workers run side by side', async () => {
  const { status, logs } = await runFile(
    `import { existsSync, writeFileSync } from 'node:fs';
    for (const [mine, other] of [['a', 'b'], ['b', 'a']]) test(mine, async ({}, info) => {
      writeFileSync(mine, '');
      await expect.poll(() => existsSync(other), { timeout: 0 }).toBe(true);
      log(info.parallelIndex + process.env.TEST_PARALLEL_INDEX);
    });`,
    '--fully-parallel',
    '--workers=2',
  );

  expect({ status, logs: logs.sort() }).toEqual({ status: 0, logs: ['00', '11'] });
});

test('shards share out every test once, and keep a serial group together', async () => {
  const { run } = await project({
    ...config('{ fullyParallel: true }'),
    'a.spec.ts': `for (const n of '1234') test('a' + n, () => {});
      test.describe.serial('g', () => { test('s1', () => {}); test('s2', () => {}); });`,
  });

  const shards = await Promise.all([1, 2, 3].map(async (n) => listed(await run('--list', `--shard=${n}/3`)).join(' ')));
  expect(shards).toEqual(['a1 a2', 'a3 a4', 's1 s2']);
  expect(await run('--shard=9/9')).toMatchObject({ status: 0, tests: [] });
});

test('--max-failures stops the run, and what is owed is still cleaned up', async () => {
  const { statuses, stdout, status, logs } = await runFile(
    "test.afterAll(() => log('afterAll'));\nfor (const n of 'abc') test(n, () => expect(1).toBe(2));",
    '--max-failures=2',
  );

  expect({ status, statuses }).toEqual({ status: 1, statuses: { a: 'failed', b: 'failed', c: '' } });
  expect(stdout).toContain('The run stopped early, after 2 failures.');
  expect(logs).toEqual(['afterAll', 'afterAll']);
});

test('--last-failed runs the tests that failed, and the files that did not load', async () => {
  const { run, write } = await project({
    'a.spec.ts': "test('good', () => {}); test('bad', () => expect(1).toBe(2));",
    'b.spec.ts': 'const = ;',
  });
  await run();
  await write({
    'a.spec.ts': "test('good', () => {});\ntest('bad', () => {});",
    'b.spec.ts': "test('fixed', () => {});",
  });

  expect((await run('--last-failed')).statuses).toEqual({ bad: 'passed', fixed: 'passed' });
  expect((await run('--last-failed')).stdout).toContain('None of them failed in the last run.');
});

test('--headed and --trace set their options, over the project', async () => {
  const { run } = await project({
    ...config("{ projects: [{ use: { desktopTrace: 'off' } }] }"),
    'a.spec.ts': "test('t', ({ headless, desktopTrace }) => log([headless, desktopTrace]));",
  });

  expect((await run()).logs).toEqual(['true,off']);
  expect((await run('--headed', '--trace=on')).logs).toEqual(['false,on']);
});

test('a wrong option is refused at once', async () => {
  const { run } = await project({ 'a.spec.ts': "test('t', () => log('ran'));" });
  const MISTAKES = {
    '--shard=4/3': 'Write it as 2/3',
    '--workers=0': 'a whole number from 1',
    '--grep=(': 'Invalid regular expression',
    '--reporter=junti': 'Did you mean "junit"?',
    '--project=x': 'there is no project "x"',
    '--config=missing.ts': 'does not exist',
    '--output=.': 'which holds your own files',
  };

  for (const [flag, advice] of Object.entries(MISTAKES))
    expect(await run(flag), flag).toMatchObject({ status: 2, logs: [], stderr: expect.stringContaining(advice) });
});
