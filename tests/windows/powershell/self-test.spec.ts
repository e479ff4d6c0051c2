/** `doctor --self-test` with its WinForms and WPF windows. */
import { appendFile, cp, readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { CLI, node, ROOT } from '../../programs.ts';

test.describe.configure({ timeout: 600_000 });

async function selfTest(cli: string) {
  const cwd = test.info().outputPath();
  const { status, stdout, stderr } = await node([cli, 'doctor', '--self-test'], { cwd });
  const files = (await readdir(cwd)).filter((name) => name.startsWith('paneproof-self-test-'));
  expect(files, stdout + stderr).toHaveLength(1);
  expect(stdout + stderr).toContain(files[0]);
  const result = JSON.parse(await readFile(path.join(cwd, files[0]), 'utf8'));
  return { status, result, failures: result.checks.filter((check) => check.status === 'failure') };
}

test('the self-test passes on all three windows, and saves one file', { tag: '@core' }, async () => {
  const { status, result, failures } = await selfTest(CLI);

  expect({ status, failures, evidence: result.evidence }).toEqual({ status: 0, failures: [], evidence: [] });
  for (const toolkit of ['Win32', 'WinForms', 'WPF'])
    expect(result.checks).toContainEqual(expect.objectContaining({ title: `${toolkit}: Close the app`, status: 'ok' }));
});

test("it fails where a toolkit's patterns change the control and the app gets nothing", async () => {
  const copy = test.info().outputPath('paneproof');
  await cp(path.join(ROOT, 'dist'), path.join(copy, 'dist'), { recursive: true });
  await cp(path.join(ROOT, 'package.json'), path.join(copy, 'package.json'));
  // Without what it knows of each toolkit, the driver uses the patterns as they are.
  for (const name of ['xaml', 'winForms']) {
    const file = path.join(copy, 'dist/driver-uia/host/toolkits', `${name.toLowerCase()}.js`);
    await appendFile(file, `${name}.applies = () => false;`);
  }

  const { status, result, failures } = await selfTest(path.join(copy, 'dist/cli/main.js'));

  expect(status).toBe(1);
  expect(failures.map(({ title }) => title)).toEqual(
    expect.arrayContaining([
      'WPF: Fill a bound field without real input',
      "WPF: Run a check box's handler without real input",
      'WinForms: Set a number without real input',
    ]),
  );
  const { output, tree } = result.evidence.find(({ step }) => step.startsWith('WPF: Fill'));
  expect(output.stdout).toContain('saved Name \n');
  expect(JSON.stringify(tree)).toContain('"value":"Ada"');
});
