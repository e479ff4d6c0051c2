import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { inspect } from 'node:util';
import { REPORT_FOLDER } from '@paneproof/inspector';
import { invalidFile, messageOf } from '@paneproof/model';
import { configFileIn } from '@paneproof/runner';
import type { Result } from './report.js';

const ENTRY = 'paneproof/test';
const CONFIG_FILE = 'paneproof.config.ts';
/** Not `tests`, where another runner's files may lie already. */
const TEST_FOLDER = 'desktop-tests';
const TEST_FILE = `${TEST_FOLDER}/first.spec.ts`;
const OUTPUT_FOLDER = 'test-results';
/** Small apps that a machine is likely to have, for a first test when no command is given. */
const LIKELY_APPS = ['charmap.exe', 'mousepad', 'galculator', 'featherpad', 'gedit', 'gtk3-widget-factory'];

const configText = (appOptions: string): string => `import { defineConfig } from ${asSource(ENTRY)};

export default defineConfig({
  testDir: '${TEST_FOLDER}',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  retries: process.env.CI ? 2 : 0,
  reporter: process.env.CI ? [['github'], ['junit', { outputFile: '${OUTPUT_FOLDER}/junit.xml' }]] : 'list',
  use: {
    // The app that each test gets, freshly started.
    appOptions: ${appOptions},
  },
});
`;

const TEST_TEXT = `import { expect, test } from ${asSource(ENTRY)};

// "npx paneproof snapshot -- YOUR-APP" prints a selector for each control, such as button:Save.
test('opens its window', async ({ app }) => {
  await expect(app.window()).toBeVisible();
});
`;

/** Writes a config and a first test into the working folder. It replaces no file. */
export function init([given, ...args]: string[]): Result {
  const taken = configFileIn('.') ?? [TEST_FILE].find(existsSync);
  if (taken) throw invalidFile(`${taken} exists already, so nothing was written`);
  const command = given ?? LIKELY_APPS.find(isOnPath);
  const appOptions = { command: command ?? 'your-app', ...(args.length > 0 ? { args } : {}) };
  const files = [CONFIG_FILE, TEST_FILE];
  try {
    mkdirSync(TEST_FOLDER, { recursive: true });
    writeFileSync(TEST_FILE, TEST_TEXT);
    writeFileSync(CONFIG_FILE, configText(asSource(appOptions)));
    if (ignoreOutput()) files.push('.gitignore');
  } catch (error) {
    throw invalidFile(`cannot write here: ${messageOf(error)}`);
  }

  const choice = command ? `The test launches ${command}. Put` : 'First put';
  const lines = [
    ...files.map((file) => `Wrote ${file}`),
    '',
    ...(given ? [] : [`${choice} your own app's command in ${CONFIG_FILE}.`]),
    'Run the test with: npx paneproof test',
  ];
  return { text: `${lines.join('\n')}\n`, data: { files, command: command ?? null } };
}

function asSource(value: unknown): string {
  return inspect(value, {
    breakLength: Number.POSITIVE_INFINITY,
    compact: true,
    maxArrayLength: null,
    maxStringLength: null,
  });
}

function isOnPath(program: string): boolean {
  return (process.env.PATH ?? '').split(path.delimiter).some((folder) => existsSync(path.join(folder, program)));
}

/** Says whether `.gitignore` had to change. */
function ignoreOutput(): boolean {
  const text = existsSync('.gitignore') ? readFileSync('.gitignore', 'utf8') : '';
  const ignored = text.split('\n').map((line) => line.trim().replace(/^\/|\/$/g, ''));
  const missing = [OUTPUT_FOLDER, REPORT_FOLDER].filter((folder) => !ignored.includes(folder));
  if (missing.length === 0) return false;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const lines = missing.map((folder) => `${folder}/${newline}`).join('');
  appendFileSync('.gitignore', (text === '' || text.endsWith('\n') ? '' : newline) + lines);
  return true;
}
