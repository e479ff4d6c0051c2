import { paneproof } from '../programs.ts';
import { config, expect, project, test } from './project.ts';

for (const type of ['module', 'commonjs']) {
  test(`TypeScript and JavaScript load with no build step, as people save them (${type})`, async () => {
    const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const { run } = await project({
      'package.json': JSON.stringify({ type }),
      'tsconfig.json': '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } } // with a comment',
      'paneproof.config.ts': saved(
        "import { defineConfig } from 'paneproof/test';\nexport default defineConfig({\ntestDir: 'é 1' });",
      ),
      'lib/size.ts': 'export enum Size { Small = 1 }',
      'é 1/a.spec.ts': saved(`import { PaneproofError } from 'paneproof'; import { expect, test } from 'paneproof/test';
        import { Size } from '@lib/size';
        test('ts', () => {
          expect(Size.Small as number).toBe(PaneproofError.name);
        });`),
      'é 1/b.spec.mts': "import { test } from 'paneproof/test'; await 1; test('mts', () => {});",
      'é 1/c.test.cjs': "const { test } = require('paneproof/test'); test('cjs', ({ /* a, */ headless }) => {});",
    });
    const { statuses, stdout } = await run();

    expect(statuses, stdout).toEqual({ ts: 'failed', mts: 'passed', cjs: 'passed' });
    expect(stdout).toContain('é 1/a.spec.ts:3:9 › ts');
    expect(stdout).toMatch(/> 4 \| +expect\(Size\.Small as number\)\.toBe\(PaneproofError\.name\);\n +\| {40}\^/);
  });
}

test('a wrong config is refused, with its name and the mistake', async () => {
  const { run, write } = await project({ 'a.spec.ts': "test('t', () => {});" });
  const MISTAKES = {
    'export default { retires: 1 };': 'unknown option "retires". Did you mean "retries"?',
    "export default { projects: [{ timeout: '5s' }] };": "timeout must be milliseconds, from 0, got '5s'",
    "export default { reporter: 'blob' };": "a reporter must be one of 'list'",
    'export const config = {};': 'the default export must be an object',
    'export default {': 'SyntaxError',
  };

  for (const [source, advice] of Object.entries(MISTAKES)) {
    await write({ 'paneproof.config.ts': source });
    const { status, stderr } = await run();
    expect(status, source).toBe(2);
    expect(stderr).toMatch(/^paneproof: in .*paneproof\.config\.ts: /);
    expect(stderr).toContain(advice);
  }
});

test('the global setup runs once, hands on its environment, and is torn down last', async () => {
  const { run, write } = await project({
    ...config("{ globalSetup: './setup.ts', globalTeardown: './teardown.ts' }"),
    'setup.ts':
      "export default () => { console.log('%%setup'); process.env.PORT = '81'; return () => console.log('%%undo'); };",
    'teardown.ts': "export default () => console.log('%%teardown');",
    'a.spec.ts': "test('a', () => { log(process.env.PORT); throw 1; }); test('b', () => log(process.env.PORT));",
  });

  expect((await run()).logs).toEqual(['setup', '81', '81', 'undo', 'teardown']);
  await write({ 'setup.ts': "export default () => { throw new Error('no database'); };" });
  expect(await run()).toMatchObject({
    status: 1,
    logs: ['teardown'],
    report: { errors: [{ message: 'Error: no database' }] },
  });
});

test('init writes a config and a test, and never writes over one', async () => {
  const { cwd, read, run } = await project({ '.gitignore': 'node_modules\r\ndist' });

  expect(await paneproof(['init', '--', 'C:\\My Apps\\app.exe', "--name=O'Neil"], { cwd })).toMatchObject({
    status: 0,
  });
  const written = await read('paneproof.config.ts');
  expect(written).toContain(String.raw`appOptions: { command: 'C:\\My Apps\\app.exe', args: [ "--name=O'Neil" ] }`);
  expect(await read('.gitignore')).toBe('node_modules\r\ndist\r\ntest-results/\r\npaneproof-report/\r\n');
  expect((await run('--list')).stdout).toContain('Total: 1 test in 1 file');

  expect(await paneproof(['init'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('exists already'),
  });
  expect(await read('paneproof.config.ts')).toBe(written);
});
