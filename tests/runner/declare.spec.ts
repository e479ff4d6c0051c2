import { expect, project, runFile, test } from './project.ts';

test('hooks and fixtures run in the order that Playwright Test gives them', async () => {
  const { logs, status } = await runFile(
    `const around = (name) => async ({}, use) => { log('+' + name); await use(name); log('-' + name); };
    const it = test.extend({
      lazy: around('lazy'),
      unused: around('unused'),
      always: [around('always'), { auto: true }],
      shared: [around('shared'), { scope: 'worker' }],
    });
    it.beforeAll(({ shared }) => log('beforeAll'));
    it.afterAll(() => log('afterAll'));
    it.beforeEach(() => log('beforeEach'));
    it.afterEach(() => log('afterEach'));
    it.describe('group', () => {
      it.beforeAll('titled', () => log('inner beforeAll'));
      it.afterAll(() => log('inner afterAll'));
      it.beforeEach(() => log('inner beforeEach'));
      it.afterEach(() => log('inner afterEach'));
      it('one', ({ lazy, shared }) => log('one'));
    });
    it('two', ({ shared }) => log('two'));`,
  );

  expect(status).toBe(0);
  expect(logs.join(', ')).toBe(
    '+shared, beforeAll, inner beforeAll, +always, beforeEach, inner beforeEach, +lazy, one, inner afterEach, afterEach, ' +
      '-lazy, -always, inner afterAll, +always, beforeEach, two, afterEach, -always, afterAll, -shared',
  );
});

test('options come from the default, the config, the project and test.use, in that order', async () => {
  const { run } = await project({
    'paneproof.config.ts': `export default { use: { a: 'config', b: 'config' }, projects: [{ name: 'p', use: { b: 'project' } }] };`,
    'a.spec.ts': `const it = test
      .extend({ a: ['default', { option: true }], b: ['default', { option: true }], c: ['default', { option: true }] })
      .extend({ all: ({ a, b, c }, use) => use([a, b, c].join()) })
      .extend({ all: ({ all }, use) => use('<' + all + '>') });
    it('plain', ({ all }) => log(all));
    it.describe(() => {
      it.use({ a: 'use', b: 'use' });
      it('used', ({ all }) => log(all));
      it.describe('inner', () => { it.use({ b: undefined }); it('reset', ({ all }) => log(all)); });
    });`,
  });

  expect((await run()).logs).toEqual(['<config,project,default>', '<use,use,default>', '<use,project,default>']);
});

test('files share a worker unless their worker fixtures differ, or a test has failed', async () => {
  const file = (more: string) =>
    `import { it } from './base.ts'; ${more}; it('t', ({ size }, info) => log(size + info.workerIndex));`;
  const { run } = await project({
    'base.ts': `import { test } from 'paneproof/test'; export const it = test.extend({ size: ['S', { scope: 'worker', option: true }] });`,
    'a.spec.ts': file(''),
    'b.spec.ts': file("it('fails', () => expect(1).toBe(2))"),
    'c.spec.ts': file("it.use({ size: 'L' })"),
    'd.spec.ts': file(''),
  });

  expect((await run()).logs).toEqual(['S0', 'S1', 'S1', 'L2']);
});

test('a fixture that cannot work is refused as its file loads', async () => {
  const { run } = await project({
    'a.spec.ts': "test('t', ({ ap }) => {});",
    'b.spec.ts': "test('t', (fixtures) => {});",
    'c.spec.ts': "test.extend({ a: ({ b }, use) => use(), b: ({ a }, use) => use() })('t', () => {});",
    'd.spec.ts': "test.extend({ w: [({ app }, use) => use(), { scope: 'worker' }] })('t', () => {});",
  });

  expect((await run()).report.errors.map(({ message }) => message)).toEqual([
    expect.stringContaining('there is no fixture "ap". Did you mean "app"?'),
    expect.stringContaining('must name each fixture that it needs'),
    expect.stringContaining('fixtures need each other: a → b → a'),
    expect.stringContaining('the worker fixture "w" cannot use the test fixture "app"'),
  ]);
});

test('a fixture that fails or hangs is named, and the others are still torn down', async () => {
  const { messages, logs, report } = await runFile(
    `const it = test.extend({
      sound: async ({}, use) => { await use(1); log('torn down'); },
      hangs: ({ sound }) => new Promise(() => {}),
      forgets: async ({}) => {},
      breaks: async ({ sound }, use) => { await use(1); throw new Error('in teardown'); },
      slow: [async ({}, use) => use(await new Promise((done) => setTimeout(done, 1200))), { timeout: 0 }],
      last: [async ({}, use) => { await use(1); throw new Error('in the worker'); }, { scope: 'worker' }],
    });
    it('a', ({ hangs }) => {});
    it('b', ({ forgets }) => {});
    it('c', ({ breaks }) => {});
    it('d', ({ slow, last }) => {});`,
    '--timeout=1000',
  );

  expect(messages).toEqual({
    a: 'Test timeout of 1000ms exceeded while setting up "hangs".',
    b: expect.stringContaining('the fixture "forgets" ended without calling use()'),
    c: 'Error: in teardown',
    d: '',
  });
  expect(logs).toEqual(['torn down', 'torn down']);
  expect(report.errors).toMatchObject([{ message: 'Error: in the worker' }]);
});

test('skip, fixme, fail and slow work when declared, on a group and while running', async () => {
  const { statuses, stdout, logs, status } = await runFile(
    `test.skip('declared', () => log('no'));
    test.fixme('broken', () => log('no'));
    test('running', () => { test.skip(false); test.skip(true, 'why'); log('no'); });
    test.describe.skip('group', () => test('in group', () => log('no')));
    test.describe('by option', () => { test.skip(({ desktopTrace }) => desktopTrace !== 'on'); test('conditional', () => log('no')); });
    test.describe('by hook', () => { test.beforeAll(() => test.skip()); test('h1', () => log('no')); test('h2', () => log('no')); });
    test('slow', ({}, info) => { test.slow(); log(info.timeout); test.setTimeout(5000); log(info.timeout); });
    test.fail('fails', () => expect(1).toBe(2));
    test('passes', () => test.fail());`,
  );

  const skipped = Object.keys(statuses).filter((title) => statuses[title] === 'skipped');
  expect(skipped).toEqual(['declared', 'broken', 'running', 'in group', 'conditional', 'h1', 'h2']);
  expect(logs).toEqual(['90000', '5000']);
  expect(stdout).toMatch(/Expected to fail, but passed\.\n\n {2}1 failed\n.*passes\n {2}7 skipped\n {2}2 passed/);
  expect(status).toBe(1);
});

test('a failed beforeAll keeps its group from running, and afterAll still runs', async () => {
  const { statuses, logs, stdout } = await runFile(
    `test.describe('group', () => {
      test.beforeAll(() => { throw new Error('no server'); });
      test.afterAll(() => log('afterAll'));
      test('one', () => log('no'));
      test('two', () => log('no'));
    });
    test('three', () => {});`,
  );

  expect(statuses).toEqual({ one: 'failed', two: 'skipped', three: 'passed' });
  expect(logs).toEqual(['afterAll']);
  expect(stdout).toContain('1 did not run');
});

test('a serial group stops at a failure, and is retried from its start', async () => {
  const { statuses, status } = await runFile(
    `test.describe.configure({ mode: 'serial', retries: 1 });
    test('one', () => {});
    test('two', ({}, { retry }) => expect(retry).toBe(1));
    test('three', () => {});`,
  );

  expect(statuses).toEqual({ one: 'passed passed', two: 'failed passed', three: 'skipped passed' });
  expect(status).toBe(0);
});

test('steps nest, return a value, time out, and name themselves in a failure', async () => {
  const { tests, stdout, messages } = await runFile(
    `test('nests', async () => {
      expect(await test.step('outer', () => test.step('inner', () => 42))).toBe(42);
      await test.step('order', () => test.step('pay', () => expect(1).toBe(2)));
    });
    const helper = () => test.step('boxed', () => new Promise(() => {}), { box: true, timeout: 50 });
    test('boxes', async () => {
      await helper();
    });`,
  );

  expect(tests[0].results[0].steps).toMatchObject([
    { title: 'outer', steps: [{ title: 'inner' }] },
    { title: 'order' },
  ]);
  expect(stdout).toContain('In step: order › pay');
  expect(messages.boxes).toContain('Step timeout of 50ms exceeded.');
  expect(tests[1].results[0].errorLocation.line).toBe(7);
});

test('an attachment that fails does not make a later one overwrite another', async () => {
  const { run, read } = await project({
    'x/log.txt': 'first',
    'y/log.txt': 'second',
    'a.spec.ts': `test('one', async ({}, info) => {
      await Promise.allSettled([info.attach('none', { path: 'missing' }), info.attach('x', { path: 'x/log.txt' })]);
      await info.attach('y', { path: 'y/log.txt' });
    });`,
  });
  const { attachments } = (await run()).tests[0].results[0];

  const contents = attachments.map(({ path }) => read(path.slice(path.lastIndexOf('test-results'))));
  expect(await Promise.all(contents)).toEqual(['first', 'second']);
});

test('testInfo gives each test a folder of its own, and keeps attachments', async () => {
  const { run, read } = await project({
    'a.spec.ts': `import { rmSync, writeFileSync } from 'node:fs';
    test('a/b', { tag: '@fast', annotation: { type: 'issue', description: '7' } }, async ({}, info) => {
      writeFileSync(info.outputPath('note.txt'), 'kept');
      await info.attach('file', { path: info.outputPath('note.txt') });
      rmSync(info.outputPath('note.txt'));
      await info.attach('text', { body: 'héllo' });
      expect(() => info.outputPath('..', 'x')).toThrow('outside');
      expect(test.info()).toMatchObject({ titlePath: ['a.spec.ts', 'a/b'], line: 2, tags: ['@fast'] });
      log(info.outputDir);
    });
    test('a:b', ({}, info) => log(info.outputDir));`,
  });
  const { tests, logs, status, stdout } = await run();

  expect(status, stdout).toBe(0);
  expect(new Set(logs).size).toBe(2);
  const [file, text] = tests[0].results[0].attachments;
  expect(await read(file.path.slice(file.path.lastIndexOf('test-results')))).toBe('kept');
  expect(text).toEqual({ name: 'text', contentType: 'text/plain', body: Buffer.from('héllo').toString('base64') });
  expect(tests[0].annotations).toEqual([{ type: 'issue', description: '7' }]);
});
