import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { form } from './form.ts';

const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export async function paneproof(...args: string[]): Promise<string> {
  // With --json, what went wrong is on standard output.
  const result = await promisify(execFile)(process.execPath, [CLI, ...args], { cwd: test.info().outputPath() }).catch(
    (error) => {
      throw new Error(`${error.message}${error.stdout}`);
    },
  );
  return result.stdout;
}

/** The same on Wine's own UI Automation and on the mock. */
export function testCommandLine(): void {
  test('doctor --self-test passes within a minute, and says what it left out', async () => {
    test.setTimeout(60_000);
    const { checks } = JSON.parse(await paneproof('doctor', '--self-test', '--json')).data;
    expect(checks).toContainEqual(expect.objectContaining({ title: 'UI Automation' }));
    expect(checks).toContainEqual(expect.objectContaining({ title: 'Win32: Close the app', status: 'ok' }));
    expect(checks.at(-1)).toMatchObject({ title: 'WPF', status: 'warning' });
  });

  test("a live app's snapshot reads back from the file that PowerShell would write", async () => {
    const file = test.info().outputPath('form.json');
    const json = await paneproof('snapshot', '--json', '--', form().command, '--rows', '3');
    await writeFile(file, `\ufeff${json.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(await paneproof('snapshot', file)).toMatch(/^window:Order form\n(.*\n)* {2}button:Submit\n/);
  });
}
