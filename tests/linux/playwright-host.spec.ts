import { readFile } from 'node:fs/promises';
import { expect, test } from 'paneproof/playwright';
import { PNG } from 'pngjs';
import { gtk3 } from '../fixtures.ts';
import { playwrightProject } from '../programs.ts';

test.describe.configure({ timeout: 120_000 });

const HEAD = `import { expect, test } from 'paneproof/playwright'; test.use({ appOptions: ${JSON.stringify(gtk3.launch())} });`;

/** Prints each test's verdict, steps and attachments as a line of JSON. */
const REPORTER = `
  const tree = ({ title, location, error, steps }) => ({ title, line: location?.line, failed: Boolean(error), steps: steps.map(tree) });
  export default class {
    onTestEnd({ title }, { status, steps, attachments, errors }) {
      console.log(JSON.stringify({ title, status, steps: steps.filter(({ category }) => category !== 'hook').map(tree), attachments, errors }));
    }
  }`;

function resultsOf({ stdout }: { stdout: string }) {
  const lines = stdout.split('\n').filter((line) => line.startsWith('{'));
  return Object.fromEntries(lines.map((line) => JSON.parse(line)).map((result) => [result.title, result]));
}

test("steps stand at the user's lines, and survive shards and merged blob reports with the attachments", {
  tag: '@long',
}, async ({ page }) => {
  const playwright = await playwrightProject(test.info().outputPath(), {
    'reporter.ts': REPORTER,
    'steps.spec.ts': `${HEAD}
      test('passes', async ({ app }) => {
        await test.step('Log in', () => app.locator('textbox:Password').fill('hunter2'));
        await app.getByRole('button', { name: 'Submit' }).click();
        await expect(app.locator('text:Submitted 1')).toBeVisible();
      });
      test('fails', async ({ app }) => {
        await app.locator('button:Submit').click();
        await app.locator('button:Remove').click();
      });`,
  });
  for (const shard of [1, 2]) {
    await playwright(['test', `--shard=${shard}/2`, '--reporter=blob'], {
      PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${shard}.zip`,
    });
  }
  const { passes, fails } = resultsOf(await playwright(['merge-reports', '--reporter=./reporter.ts', 'blobs']));

  expect(passes).toMatchObject({ status: 'passed', attachments: [] });
  expect(passes.steps).toMatchObject([
    { title: 'Log in', steps: [{ title: 'Fill textbox:Password', line: 3 }] },
    { title: 'Click button[name*="Submit"]', line: 4, failed: false },
    { title: expect.stringContaining('toBeVisible'), line: 5, steps: [] },
  ]);
  expect(fails.steps).toMatchObject([{ failed: false }, { title: 'Click button:Remove', line: 9, failed: true }]);
  expect(fails.errors).toMatchObject([{ location: { line: 9 } }]);

  const attached = (name: string) => readFile(fails.attachments.find((each) => each.name === name).path);
  expect(PNG.sync.read(await attached('app-screenshot')).width).toBeGreaterThan(1000);
  await page.setContent(String(await attached('desktop-trace')));
  await expect(page.getByRole('option', { selected: true, name: 'Failed Click button:Remove' })).toBeVisible();
  expect(String(await attached('app-tree'))).toContain('text:Submitted 1');
  expect(String(await attached('app-output'))).toContain('"target":"Submit"');
});

test('each test starts clean, and its time is its own', { tag: '@long' }, async () => {
  const { command, args } = gtk3.launch();
  const playwright = await playwrightProject(test.info().outputPath(), {
    'reporter.ts': REPORTER,
    'life.spec.ts': `${HEAD}
      import { existsSync, writeFileSync } from 'node:fs';
      let earlier;
      test('litters', async ({ app, desktop }) => {
        earlier = { app, display: desktop.env.DISPLAY };
        writeFileSync(desktop.home + '/litter', '');
        await desktop.clipboard.write('litter');
        await desktop.keyboard.down('Shift');
      });
      test('finds none of it', async ({ app, desktop }) => {
        expect(desktop.env.DISPLAY).toBe(earlier.display);
        expect(existsSync(desktop.home + '/litter')).toBe(false);
        expect(await desktop.clipboard.read()).toBe('');
        expect(await desktop.apps()).toHaveLength(1);
        await app.locator('textbox:Name').press('a');
        await expect(app.locator('textbox:Name')).toHaveValue('a');
        await expect(earlier.app.locator('button:Submit').click()).rejects.toThrow('closed');
      });
      test.describe(() => {
        test.describe.configure({ timeout: 1500 });
        test.use({ appOptions: { command: 'sh', args: ['-c', 'sleep 2; exec "$@"', 'sh', ...${JSON.stringify([command, ...args])}] } });
        test('outlasts a slow launch', ({ app }) => expect(app.pid).toBeGreaterThan(0));
      });
      test('times out', async ({ app }) => {
        test.setTimeout(1000);
        await app.locator('button:Never').click({ timeout: 0 });
      });
      test('is soft', async ({ app }) => {
        await expect.soft(app.locator('button:Archive')).toBeEnabled({ timeout: 100 });
        await expect.soft(app.locator('button:Remove')).toBeVisible();
      });
      test.describe(() => {
        test.use({ appOptions: {} });
        test('names no app', ({ app }) => expect(app).toBeDefined());
      });`,
  });

  const results = resultsOf(await playwright(['test', '--workers=1', '--reporter=./reporter.ts']));

  for (const title of ['litters', 'finds none of it', 'outlasts a slow launch'])
    expect.soft(results[title]).toMatchObject({ errors: [], status: 'passed' });
  expect(results['times out']).toMatchObject({
    status: 'timedOut',
    attachments: expect.arrayContaining([expect.objectContaining({ name: 'app-screenshot' })]),
  });
  expect(results['is soft'].errors).toHaveLength(2);
  expect(results['names no app'].errors[0].message).toContain("test.use({ appOptions: { command: 'your-app' } })");
});
