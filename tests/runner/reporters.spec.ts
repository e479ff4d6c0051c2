import { SaxesParser } from 'saxes';
import { CLI, paneproof, run as runProgram } from '../programs.ts';
import { config, expect, project, test } from './project.ts';

const NASTY = 'a <b> & "c" ]]> \0\x07\x1b[2J \ud800 \uffff 🙂 100%0A,:\r\n::error::forged ##[error]forged';
const FILES = {
  'a.spec.ts': `const nasty = ${JSON.stringify(NASTY)};
    test(nasty, { annotation: { type: nasty, description: nasty } }, () => { console.log(nasty); throw new Error(nasty); });
    test('flaky', ({}, { retry }) => expect(retry).toBe(1));
    test.skip('skipped', () => {});
    test('passes', () => {});`,
  'b.spec.ts': 'const = ;',
};

/** A strict parser, which throws on anything that is not well-formed. */
function elementsOf(xml: string) {
  const elements: { name: string; attributes: Record<string, string> }[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ name, attributes: { ...attributes } }));
  parser.write(xml).close();
  return elements;
}

test('JUnit stays well-formed whatever a title, a message or the output holds', async () => {
  const { cwd, read } = await project({
    ...FILES,
    ...config("{ retries: 1, reporter: [['junit', { outputFile: 'out/j.xml' }]] }"),
  });
  await paneproof(['test', '--workers=1'], { cwd, env: { FORCE_COLOR: '1' } });

  const elements = elementsOf(await read('out/j.xml'));
  expect(elements.map(({ name }) => name).join(' ')).toBe(
    'testsuites testsuite testcase properties property failure system-out testcase flakyFailure stackTrace ' +
      'testcase properties property skipped testcase testsuite testcase error',
  );
  expect(elements[0].attributes).toMatchObject({ tests: '5', failures: '1', skipped: '1', errors: '1' });
  expect(elements[2].attributes).toMatchObject({
    classname: 'a.spec.ts',
    name: 'a <b> & "c" ]]> \\x00\\x07\\x1b[2J \\ud800 \\uffff 🙂 100%0A,:\r\n::error::forged ##[error]forged',
  });
  expect(await read('out/j.xml')).not.toContain('\\x1b[3');
});

test('GitHub gets one annotation for each failure, and no command from the tests', async () => {
  const { cwd } = await project(FILES);
  const { stdout } = await paneproof(['test', '--workers=1', '--retries=1', '--reporter=github'], {
    cwd,
    env: { GITHUB_WORKSPACE: cwd },
  });

  const [first, ...lines] = stdout.trimEnd().split(/\r\n?|\n/);
  const [, token] = first.split('::stop-commands::');
  const commands = lines.slice(lines.indexOf(`::${token}::`) + 1);
  expect(commands).toEqual([
    expect.stringMatching(
      /^::error file=a\.spec\.ts,line=2,col=\d+,title=[^:,]+::Error: a <b> .*100%250A,:%0A::error::forged/,
    ),
    expect.stringMatching(/^::warning file=a\.spec\.ts,line=3,/),
    expect.stringMatching(/^::error file=b\.spec\.ts,line=1,.*SyntaxError/),
    expect.stringMatching(/^::notice title=paneproof::1 failed%0A/),
  ]);
});

test('a document on standard output has it to itself', { tag: '@long' }, async () => {
  const { cwd } = await project(FILES);
  const print = async (name: string) =>
    (await paneproof(['test', '--workers=1', `--reporter=${name}`], { cwd })).stdout;

  expect(elementsOf(await print('junit'))[0].attributes.failures).toBe('2');
  const { suites, stats } = JSON.parse(await print('json'));
  expect(stats).toMatchObject({ expected: 1, unexpected: 2, skipped: 1, flaky: 0 });
  expect(suites[0].specs[0]).toMatchObject({ title: NASTY, ok: false, file: 'a.spec.ts', line: 2 });
});

test('the list spells out what a terminal would act on', async () => {
  const { run } = await project(FILES);

  expect((await run('--quiet', 'a.spec.ts:2')).stdout).toContain('› a <b> & "c" ]]> \\x00\\x07\\x1b[2J');
});

test("a terminal shows the running step, without a secret in the step's title", async () => {
  const { cwd } = await project({
    'a.spec.ts': `import { secret, test } from 'paneproof/test';
      test('one', () => test.step('use ' + secret(process.env.TOKEN), () => {}));`,
  });
  const env = { NODE: process.execPath, CLI, TOKEN: 'tok-7f3a', TERM: 'xterm' };

  const inTerminal = ['--quiet', '--command', 'stty rows 24; "$NODE" "$CLI" test', '/dev/null'];
  const { stdout } = await runProgram('script', inTerminal, { cwd, env });

  expect(stdout).toContain('one › use •••');
  expect(stdout).not.toContain(env.TOKEN);
});
