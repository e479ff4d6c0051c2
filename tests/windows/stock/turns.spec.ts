import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { playwrightProject } from '../../programs.ts';

test('parallel workers take turns on the one desktop', async () => {
  test.setTimeout(120_000);
  const folder = test.info().outputPath();
  const run = await playwrightProject(folder, {
    'turns.spec.ts': `
      import { appendFileSync } from 'node:fs';
      import { expect, test } from 'paneproof/playwright';
      for (const name of ['a', 'b', 'c', 'd']) {
        test(name, async ({ desktop }, { parallelIndex }) => {
          appendFileSync('turns.txt', '(' + parallelIndex);
          const editor = (await desktop.launch({ command: 'notepad' })).locator('textbox');
          await editor.pressSequentially(name.repeat(20));
          await expect(editor).toHaveValue(name.repeat(20));
          appendFileSync('turns.txt', ')');
        });
      }`,
  });

  expect(await run(['test', '--workers=2'])).toMatchObject({ status: 0 });
  const turns = await readFile(path.join(folder, 'turns.txt'), 'utf8');
  expect(turns).toMatch(/^(\(\d\)){4}$/);
  expect(new Set(turns.match(/\d/g)).size).toBe(2);
});
