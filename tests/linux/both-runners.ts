/** Runs one test file under each of the two runners. */
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { test } from 'paneproof/playwright';
import { paneproof, playwrightProject } from '../programs.ts';

export const ENTRIES = ['paneproof/playwright', 'paneproof/test'] as const;

function testsIn(suite) {
  return [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(testsIn)];
}

/** `tests` has the JSON report's entry for each title, and `errors` its messages. */
export async function runUnder(entry: string, source: string, { reporters = 'list,json', env = {} } = {}) {
  const cwd = test.info().outputPath();
  const playwright = await playwrightProject(cwd, {
    'a.spec.ts': source,
    'paneproof.config.ts': "export default { outputDir: 'out' };",
  });
  const file = path.join(cwd, 'report.json');
  const args = ['test', '--workers=1', `--reporter=${reporters}`];
  const allEnv = { PLAYWRIGHT_JSON_OUTPUT_FILE: file, PANEPROOF_JSON_OUTPUT_FILE: file, ...env };
  const ended = await (entry === 'paneproof/test' ? paneproof(args, { cwd, env: allEnv }) : playwright(args, allEnv));
  const report = JSON.parse(await readFile(file, 'utf8'));
  const tests = Object.fromEntries(testsIn(report).map(({ title, tests }) => [title, tests[0]]));
  const messagesOf = ({ results }) => results[0].errors.map(({ message }) => stripVTControlCharacters(message));
  const errors = Object.fromEntries(Object.entries(tests).map(([title, each]) => [title, messagesOf(each)]));
  return { ...ended, cwd, tests, errors };
}
