import { expect, test } from 'paneproof/playwright';
import { forms } from '../fixtures.ts';
import { paneproof, writeFiles } from '../programs.ts';

test('snapshot reads back the JSON that it printed', async () => {
  const { command = '', args = [] } = forms[0].launch();
  const { stdout } = await paneproof(['snapshot', '--json', '--', command, ...args]);
  const cwd = await writeFiles(test.info().outputPath(), { 'my tree': stdout });

  expect((await paneproof(['snapshot', '--json', 'my tree'], { cwd })).stdout).toBe(stdout);
  expect((await paneproof(['snapshot', 'my tree'], { cwd })).stdout).toMatch(/^window:Order form\n/);
});

test('a damaged or missing file is named, and never launched', async () => {
  const cwd = await writeFiles(test.info().outputPath(), { 'cut.snapshot': '{ "Properties": {' });

  for (const file of ['cut.snapshot', 'none.a11ytest']) {
    const { status, stdout } = await paneproof(['snapshot', '--json', file], { cwd });
    expect(status).toBe(1);
    expect(JSON.parse(stdout).error).toMatchObject({ code: 'INVALID_FILE', message: expect.stringContaining(file) });
  }
});
