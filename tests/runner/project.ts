/** Small projects for `paneproof test`, and what came of running them. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'paneproof/playwright';
import { CLI, cleanEnv, paneproof, ROOT, writeFiles } from '../programs.ts';

export { expect, test };

/** On the first line, so that a test's own lines keep their numbers. `log` writes to the `logs` of a result. */
const PRELUDE =
  "import { expect, test } from 'paneproof/test'; const log = (text: unknown) => console.log('%%' + text); ";

export const config = (body: string) => ({
  'paneproof.config.ts': `import { defineConfig } from 'paneproof/test'; export default defineConfig(${body});`,
});

function testsIn(suite) {
  return [
    ...(suite.specs ?? []).flatMap((spec) => spec.tests.map((each) => ({ title: spec.title, ...each }))),
    ...(suite.suites ?? []).flatMap(testsIn),
  ];
}

/** A `.spec.ts` file that imports nothing of ours gets the prelude. */
export async function project(files: Record<string, string>) {
  const cwd = test.info().outputPath('my projéct (1)');
  const write = (more: Record<string, string>) =>
    writeFiles(
      cwd,
      Object.fromEntries(
        Object.entries(more).map(([name, text]) => [
          name,
          name.endsWith('.spec.ts') && !text.includes("'paneproof/") ? PRELUDE + text : text,
        ]),
      ),
    );
  await write({ 'package.json': '{ "type": "module" }', ...files });
  await mkdir(path.join(cwd, 'node_modules'));
  await symlink(ROOT, path.join(cwd, 'node_modules', 'paneproof'), 'junction');
  const reportFile = test.info().outputPath('report.json');
  const defaults = ['test', '--workers=1', '--reporter=list,json'];
  const env = { PANEPROOF_JSON_OUTPUT_FILE: reportFile };

  async function digest<Ended extends { stdout: string }>(ended: Ended) {
    const report = JSON.parse(await readFile(reportFile, 'utf8').catch(() => '{}'));
    await rm(reportFile, { force: true });
    const tests = testsIn(report);
    return {
      ...ended,
      report,
      tests,
      logs: ended.stdout.match(/(?<=^%%).*/gm) ?? [],
      /** The status of each try of each test, by title. */
      statuses: Object.fromEntries(
        tests.map(({ title, results }) => [title, results.map(({ status }) => status).join(' ')]),
      ),
      messages: Object.fromEntries(
        tests.map(({ title, results }) => [
          title,
          results.flatMap(({ errors }) => errors.map(({ message }) => message)).join('\n'),
        ]),
      ),
    };
  }

  return {
    cwd,
    write,
    read: (file: string) => readFile(path.join(cwd, file), 'utf8'),
    run: async (...args: string[]) => digest(await paneproof([...defaults, ...args], { cwd, env })),
    /** Starts a run in a process group of its own, as a shell does. */
    start(args: string[] = [], more: NodeJS.ProcessEnv = {}) {
      const child = spawn(process.execPath, [CLI, ...defaults, ...args], {
        cwd,
        env: cleanEnv({ ...env, ...more }),
        detached: true,
      });
      let stdout = '';
      child.stdout.setEncoding('utf8').on('data', (text) => {
        stdout += text;
      });
      return {
        pid: child.pid as number,
        logged: (text: string) => expect.poll(() => stdout, { timeout: 20_000 }).toContain(`%%${text}`),
        ended: once(child, 'close').then(([status]) => digest({ status, stdout: stripVTControlCharacters(stdout) })),
      };
    },
  };
}

/** Runs one test file. */
export async function runFile(source: string, ...args: string[]) {
  return (await project({ 'a.spec.ts': source })).run(...args);
}
