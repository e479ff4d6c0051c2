import { readFile } from 'node:fs/promises';
import { expect, test } from 'paneproof/playwright';
import { gtk3 } from '../fixtures.ts';
import { ENTRIES, runUnder } from './both-runners.ts';

const source = (entry: string) => `
  import { readdirSync, writeFileSync } from 'node:fs';
  import { expect, test } from '${entry}';
  const log = (...words) => console.log('%%' + words.join(' '));
  let earlier;
  test.describe('reused', () => {
    test.use({ appOptions: ${JSON.stringify({ ...gtk3.launch('--rows', '3'), reuse: true })} });
    test('leaves things behind', async ({ app, desktop }) => {
      log('pid', app.pid);
      earlier = app;
      await app.locator('textbox:Name').fill('Ada');
      await desktop.clipboard.write('left');
      writeFileSync(desktop.home + '/left.txt', 'left');
    });
    test.describe('with a trace', () => {
      test.use({ desktopTrace: 'on' });
      test('finds none of them', async ({ app, desktop }) => {
        log('pid', app.pid);
        log('trace', test.info().outputPath('desktop-trace', 'trace.jsonl'));
        await expect(earlier.locator('textbox:Name').fill('late')).rejects.toThrow('has been closed');
        await earlier.close();
        await expect(app.locator('textbox:Name')).toHaveValue('');
        expect(await desktop.clipboard.read()).toBe('');
        expect(readdirSync(desktop.home)).not.toContain('left.txt');
        await app.locator('button:Submit').click();
        await expect.poll(() => app.output().stdout.match(/"(click|change)".*/g)).toEqual(['"click","target":"Submit"}']);
      });
    });
    test('gets a new app, since the status stayed', async ({ app }) => {
      log('pid', app.pid);
      await expect(app.locator('text:Ready')).toBeVisible();
    });
  });
  test('has a desktop without it', async ({ desktop }) => {
    expect(await desktop.apps()).toEqual([]);
    expect(readdirSync(desktop.home)).toEqual([]);
  });
  test.describe('reused again', () => {
    test.use({ appOptions: ${JSON.stringify({ ...gtk3.launch('--rows', '3'), reuse: true })}, desktopTrace: 'off' });
    test('fails', ({ app }) => expect(app.pid).toBe(0));
  });`;

for (const entry of ENTRIES) {
  test(`${entry} keeps an app between tests, and says why when it cannot`, async () => {
    test.setTimeout(120_000);
    const { stdout, stderr, tests } = await runUnder(entry, source(entry));

    const failed = Object.keys(tests).filter((title) => tests[title].status !== 'expected');
    expect(failed, stdout).toEqual(['fails']);
    const [first, second, third] = stdout.match(/(?<=%%pid )\d+/g) ?? [];
    expect(second, stderr).toBe(first);
    expect(third).not.toBe(first);
    expect(tests['finds none of them'].annotations).toEqual([]);
    expect(tests['gets a new app, since the status stayed'].annotations).toMatchObject([
      { type: 'relaunch', description: expect.stringMatching(/after "finds none of them".*"Ready" → "Submitted 1"/s) },
    ]);
    expect(tests.fails.annotations).toMatchObject([
      { type: 'relaunch', description: expect.stringContaining('the test failed') },
    ]);

    const trace = await readFile(/%%trace (.*)/.exec(stdout)?.[1] ?? '', 'utf8');
    expect(trace).toContain('Click button:Submit');
    expect(trace).not.toMatch(/Ada|Fill textbox|restoreState/);
  });
}
