import { config, expect, project, runFile, test } from './project.ts';

test('a failure shows its message and the code around it', async () => {
  const { stdout } = await runFile(
    `test('sum', async () => {
      const total: number = 3;
      await expect(Promise.resolve(total), 'the total').resolves.toBe(4);
    });`,
  );

  expect(stdout).toMatch(/Error: the total\n\n.*resolves\.toBe.*\n\n +Expected: 4\n +Received: 3\n/);
  expect(stdout).toMatch(/> 3 \| {7}await expect\(Promise.*\n +\| +\^\n/);
  expect(stdout.match(/^ +at .*/gm)).toEqual([expect.stringContaining('a.spec.ts:3:')]);
});

test('soft assertions fail the test and let it go on', async () => {
  const { tests, logs } = await runFile(
    `test('soft', async () => {
      expect.soft(1).toBe(2);
      await expect.soft.poll(() => 1, { timeout: 50 }).toBe(3);
      expect.configure({ soft: true })(1).not.toBe(1);
      log(test.info().errors.length);
    });`,
  );

  expect(logs).toEqual(['3']);
  expect(tests[0].results).toMatchObject([
    { status: 'failed', errors: [2, 3, 4].map((line) => ({ location: { line } })) },
  ]);
});

test('poll and toPass keep trying, and say what they saw last', async () => {
  const { run } = await project({
    ...config('{ expect: { timeout: 300 } }'),
    'a.spec.ts': `test('succeed', async () => {
      let n = 0;
      await expect.poll(async () => ++n, { intervals: [1], timeout: 0 }).toBe(3);
      await expect.poll(() => ++n, { intervals: [1], timeout: 0 }).not.toBeLessThan(6);
      await expect(async () => expect(++n).toBe(9)).toPass({ intervals: [1] });
      await expect(expect.poll(() => { throw new Error('at once'); }, { timeout: 0 }).toBe(1)).rejects.toThrow('at once');
      await expect(expect.poll(() => new Promise(() => {})).toBe(1)).rejects.toThrow('did not return in time');
    });
    test('poll', () => expect.poll(() => 'old', 'the state').toBe('new'));
    test('toPass', async () => { test.setTimeout(500); await expect(() => expect('old').toBe('new')).toPass(); });`,
  });
  const { messages } = await run();

  expect(messages.succeed).toBe('');
  expect(messages.poll).toMatch(/^Error: the state\n.*Received: "old"\n\nexpect\.poll gave up after 300ms\.$/s);
  expect(messages.toPass).toMatch(/^Test timeout of 500ms exceeded\.\ntoPass was still failing:.*Received: "old"/s);
});

test('extend gives a new expect, and leaves the old one alone', async () => {
  const { status, stdout } = await runFile(
    `const mine = expect.extend({
      toBeEven(value) { return { pass: value % 2 === 0, message: () => value + ' within ' + this.timeout }; },
    });
    test('extends', async () => {
      mine(2).toBeEven();
      mine(3).not.toBeEven();
      await mine(Promise.resolve(2)).resolves.toBeEven();
      expect(() => mine.configure({ timeout: 7 })(3).toBeEven()).toThrow('3 within 7');
      expect(() => expect(2).toBeEven()).toThrow('there is no matcher toBeEven');
      expect(() => expect(2).toEqaul(2)).toThrow('Did you mean "toEqual"?');
      expect({ a: [1, 2] }).toEqual({ a: mine.not.arrayContaining([3]) });
    });`,
  );

  expect(status, stdout).toBe(0);
});
