/** Baselines through whole runs of Playwright Test. */
import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from 'paneproof/playwright';
import { gtk3 } from '../fixtures.ts';
import { playwrightProject } from '../programs.ts';

test.describe.configure({ timeout: 120_000 });

const HEAD = `import { expect, test } from 'paneproof/playwright';
test.use({ appOptions: ${JSON.stringify(gtk3.launch())}, desktopTrace: 'off' });`;

test('a missing baseline fails the run that writes it, and each update mode does its part', async () => {
  const folder = test.info().outputPath('my próject');
  const playwright = await playwrightProject(folder, {
    'a.spec.ts': `${HEAD}
      test('the code: é', async ({ app }) => {
        const code = app.locator('textbox:Code');
        await code.fill(process.env.CODE ?? 'A', { input: 'semantic' });
        await expect.soft(code).toHaveScreenshot();
        await expect.soft(code).toMatchAriaSnapshot({ name: 'code.aria.yml', timeout: 1000 });
      });`,
  });
  const snapshots = path.join(folder, 'a.spec.ts-snapshots');
  const aria = path.join(snapshots, 'code.aria.yml');

  const refused = await playwright(['test', '--update-snapshots=none']);
  expect(refused).toMatchObject({ status: 1, stdout: expect.stringContaining("updateSnapshots is 'none'") });
  await expect(readdir(snapshots)).rejects.toThrow('ENOENT');

  const first = await playwright(['test', '--retries=1']);
  expect(first).toMatchObject({ status: 1, stdout: expect.stringMatching(/writing actual[\s\S]*a\.spec\.ts:6/) });
  expect(await readdir(snapshots)).toEqual(['code.aria.yml', `the-code-é-1-${process.platform}.png`]);

  await writeFile(
    aria,
    `\ufeff# Saved on Windows\r\n${(await readFile(aria, 'utf8')).replaceAll('\n', '\r\n')}`,
    'utf16le',
  );
  expect(await playwright(['test'])).toMatchObject({ status: 0 });

  expect(await playwright(['test', '--update-snapshots'], { CODE: 'B' })).toMatchObject({ status: 0 });
  expect(await readFile(aria, 'utf8')).toMatch(/^- textbox "Code:?": B\n$/);
  const stale = await playwright(['test']);
  expect(stale).toMatchObject({ status: 1, stdout: expect.stringMatching(/Diff: .*the-code-é-1-diff\.png/) });
});

test("an inline snapshot is written into the source with the app's text as text, and the config's defaults hold", async () => {
  const folder = test.info().outputPath();
  const playwright = await playwrightProject(folder, {
    'playwright.config.ts': `export default {
      build: { external: ['**/dist/**'] }, respectGitIgnore: false, outputDir: 'out',
      expect: { toMatchAriaSnapshot: { children: 'equal' } },
    };`,
    'a.spec.ts': `${HEAD}
      test('inline', async ({ app }) => {
        await app.locator('textbox:Notes').fill(${JSON.stringify('`$' + '{boom}` \\n {indent}')});
        await expect(app.locator('textbox:Notes')).toMatchAriaSnapshot('');
        await expect(app.locator('list:Fruit')).not.toMatchAriaSnapshot('- listitem "Apple"');
      });`,
  });

  expect(await playwright(['test', '--update-snapshots', '--update-source-method=overwrite'])).toMatchObject({
    status: 0,
  });

  expect(await readFile(path.join(folder, 'a.spec.ts'), 'utf8')).toContain(
    'toMatchAriaSnapshot(`\n          - textbox "Notes',
  );
  expect(await playwright(['test'])).toMatchObject({ status: 0 });
});
