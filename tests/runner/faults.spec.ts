import { config, expect, project, runFile, test } from './project.ts';

test('a test that hangs, spins, exits or dies fails as that, and the others still run', async () => {
  const { status, statuses, messages, stdout } = await runFile(
    `test('hangs', () => test.step('waiting', () => new Promise(() => test.setTimeout(500))));
    test.describe(() => { test.setTimeout(500); test('spins', () => { for (;;); }); });
    test('blocks', () => { test.setTimeout(50); for (const end = Date.now() + 100; Date.now() < end; ); });
    test('exits', () => { try { process.exit(0); } catch {} });
    test('dies', () => { test.fail(); process.kill(process.pid, 'SIGKILL'); });
    test('throws text', () => { throw 'just text'; });
    test('is fine', () => {});`,
  );

  expect(status).toBe(1);
  expect(statuses).toEqual({
    hangs: 'timedOut',
    spins: 'timedOut',
    blocks: 'timedOut',
    exits: 'failed',
    dies: 'failed',
    'throws text': 'failed',
    'is fine': 'passed',
  });
  expect(messages).toMatchObject({
    hangs: 'Test timeout of 500ms exceeded.\nUnfinished step: waiting',
    spins: expect.stringMatching(/^Test timeout of 500ms exceeded\.\nIts worker was blocked/),
    exits: 'Error: process.exit(0) was called',
    dies: expect.stringContaining('The worker process ended unexpectedly'),
    'throws text': "Thrown: 'just text'",
  });
  expect(stdout).toContain("> 4 |     test('exits'");
  expect(stdout).toContain('6 failed');
});

test('an error that comes late fails the test that caused it, not the one that is running', async () => {
  const { status, statuses, messages } = await runFile(
    `let second; const secondStarts = new Promise((resolve) => { second = resolve; });
    test('rejects', () => { secondStarts.then(() => { throw new Error('late rejection'); }); });
    test('throws', () => { secondStarts.then(() => setImmediate(() => { throw new Error('late throw'); })); });
    test('is innocent', async () => { second(); await secondStarts; await new Promise(setImmediate); });
    test('is last', () => { setTimeout(() => { throw new Error('after all tests'); }, 50); });`,
  );

  expect(status).toBe(1);
  expect(statuses).toEqual({ rejects: 'failed', throws: 'failed', 'is innocent': 'passed', 'is last': 'failed' });
  expect(messages.rejects).toMatch(/^Error: late rejection\n\nThis came after the test had ended/);
  expect(messages.throws).toContain('late throw');
  expect(messages['is last']).toContain('after all tests');
});

test('an uncaught error ends its test at once, and clean-up still runs', async () => {
  const { statuses, messages, logs } = await runFile(
    `test.afterEach(({}, info) => log(info.status));
    test('waits', () => new Promise(() => setImmediate(() => { throw new Error('boom'); })));
    test('forgets await', () => { Promise.reject(new Error('unawaited')); });`,
    '--timeout=0',
  );

  expect(statuses).toEqual({ waits: 'failed', 'forgets await': 'failed' });
  expect(messages).toEqual({ waits: 'Error: boom', 'forgets await': 'Error: unawaited' });
  expect(logs).toEqual(['failed', 'failed']);
});

test('a timer that is left running does not keep the run from ending', async () => {
  const { status, statuses } = await runFile("test('leaks', () => { setInterval(() => {}, 10); });");

  expect({ status, statuses }).toEqual({ status: 0, statuses: { leaks: 'passed' } });
});

test('a file that cannot load is reported with its place, and the other files still run', async () => {
  const { run } = await project({
    'a.spec.ts': "test('one', () => {});\nconst x = (;",
    'b.spec.ts': "test('two', () => {});\nprocess.exit(0);",
    'c.spec.ts': "process.kill(process.pid, 'SIGKILL');",
    'd.spec.ts': "import { test } from 'paneproof/playwright';\ntest('three', () => {});",
    'e.spec.ts': "test('twice', () => {});\ntest('twice', () => {});",
    'f.spec.js': "import { test } from 'paneproof/test';\nconst y = (;",
    'g.spec.ts': "test('fine', () => {});",
  });
  const { status, statuses, stdout, report } = await run();

  expect({ status, statuses }).toEqual({ status: 1, statuses: { fine: 'passed' } });
  expect(report.errors.map(({ message, location }) => [message, location?.line])).toEqual([
    ['SyntaxError: Unexpected ";"', 2],
    ['Error: process.exit(0) was called', 2],
    [expect.stringContaining('ended unexpectedly'), undefined],
    [expect.stringContaining('import from "paneproof/test"'), 2],
    [expect.stringContaining('the title "twice" is already taken, on line 1'), 2],
    [expect.stringMatching(/^SyntaxError: Unexpected/), 2],
  ]);
  expect(stdout).toMatch(
    /Could not load a\.spec\.ts\n\n {2}SyntaxError.*\n\n.*\n {2}> 2 \| const x = \(;\n +\| {12}\^/,
  );
});

test('finding no tests is an error that says why', { tag: '@long' }, async () => {
  const { run, write } = await project({});
  const failure = (text: string) => ({ status: 1, stdout: expect.stringContaining(`No tests found. ${text}`) });

  expect(await run()).toMatchObject(failure('Looked for'));
  expect(await run('--pass-with-no-tests')).toMatchObject({ status: 0 });
  await write({ 'a.spec.ts': "test('one', () => {});", 'empty.spec.ts': '' });
  expect(await run('nothing')).toMatchObject(failure("No test file's path matches nothing."));
  expect(await run('empty')).toMatchObject(failure('No test is declared in'));
  expect(await run('--grep=two')).toMatchObject(failure('The filters'));
});

test('a title that changes from load to load is named as the cause', async () => {
  const { run } = await project({ 'a.spec.ts': "test('in ' + process.pid, () => {});", 'b.spec.ts': '' });

  expect(await run()).toMatchObject({ status: 1, stdout: expect.stringContaining('A title must be the same') });
});

test('--global-timeout interrupts the run, which still reports', async () => {
  const { run } = await project({
    ...config('{ timeout: 0 }'),
    'a.spec.ts': "test('hangs', () => new Promise(() => {}));",
  });

  expect(await run('--global-timeout=1000')).toMatchObject({
    status: 1,
    report: { errors: [{ message: 'Global timeout of 1000ms exceeded.' }] },
  });
});
