// Makes a screenshot baseline of each form, and compares 50 fresh launches with it: `npm run bench:screenshots`.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { gtk3, qt6 } from '../tests/fixtures.ts';
import { playwrightProject, ROOT } from '../tests/programs.ts';

const RUNS = 50;

/** After real input, with the pointer on a button and the caret in a field. */
const tests = [gtk3, qt6].map(
  (form) => `test(${JSON.stringify(form.name)}, async ({ desktop }) => {
    const app = await desktop.launch(${JSON.stringify(form.launch())});
    await app.locator('button:Submit').click();
    await app.locator('textbox:Name').pressSequentially('Ada');
    await expect(app).toHaveScreenshot();
  });`,
);

const folder = path.join(ROOT, 'test-results', 'unchanged-runs');
await rm(folder, { recursive: true, force: true });
const playwright = await playwrightProject(folder, {
  'form.spec.ts': ["import { expect, test } from 'paneproof/playwright';", ...tests].join('\n'),
});
for (const argument of ['--update-snapshots=missing', `--repeat-each=${RUNS}`]) {
  const { status, stdout, stderr } = await playwright(['test', '--reporter=dot', '--workers=2', argument]);
  console.log(stdout + stderr);
  if (status !== 0) process.exit(1);
}
