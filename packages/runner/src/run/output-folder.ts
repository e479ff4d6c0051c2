/** Empties the output folders, and keeps there what `--last-failed` needs. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf, PaneproofError } from '@paneproof/model';
import type { FullConfig, FullProject } from '../config/types.js';
import { type Run, type TestCase, withOutcome } from './outcome.js';

const LAST_RUN = '.last-run.json';

const lastRunFile = ({ projects, configDir }: FullConfig): string =>
  path.join(projects[0]?.outputDir ?? configDir, LAST_RUN);

export function emptyOutputFolders(config: FullConfig, projects: FullProject[]): void {
  const precious = [
    process.cwd(),
    config.configDir,
    ...config.projects.flatMap(({ testDir, snapshotDir }) => [testDir, snapshotDir]),
  ];
  const folders = [...new Set(projects.map(({ outputDir }) => outputDir))];
  for (const folder of folders) {
    const victim = precious.find((each) => holds(folder, each));
    if (victim === undefined) continue;
    const message = `outputDir is emptied on every run, so it cannot be ${folder}, which would take ${victim} with it`;
    throw new PaneproofError('INVALID_ARGUMENT', message);
  }
  for (const folder of folders.filter(existsSync)) {
    try {
      // The folder itself may be a mount point. A run that finds no tests must not forget the last one.
      for (const name of readdirSync(folder).filter((each) => each !== LAST_RUN))
        rmSync(path.join(folder, name), { recursive: true, force: true, maxRetries: 3 });
    } catch (error) {
      throw new PaneproofError('INVALID_FILE', `cannot empty outputDir: ${messageOf(error)}`);
    }
  }
}

function holds(folder: string, file: string): boolean {
  const way = path.relative(folder, file);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

export function writeLastRun({ config, tests, errors, status }: Run): void {
  const file = lastRunFile(config);
  const failedTests = withOutcome(tests, 'unexpected').map(({ id }) => id);
  const failedFiles = errors.flatMap((error) => (error.file ? [path.relative(config.configDir, error.file)] : []));
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, `${JSON.stringify({ status, failedTests, failedFiles }, null, 2)}\n`);
  } catch (error) {
    // The run's report and its status matter more, and a full disk must not take them away.
    console.warn(`paneproof: --last-failed will not know of this run: ${messageOf(error)}`);
  }
}

/** Tells the tests that failed in the last run, or whose file did not load then. Without a last run, all count. */
export function readLastFailed(config: FullConfig): (test: TestCase) => boolean {
  const file = lastRunFile(config);
  if (!existsSync(file)) return () => true;
  try {
    const { failedTests, failedFiles } = JSON.parse(readFileSync(file, 'utf8'));
    const failed = new Set<string>([...failedTests, ...failedFiles]);
    return (test) => failed.has(test.id) || failed.has(path.relative(config.configDir, test.file));
  } catch {
    throw new PaneproofError('INVALID_FILE', `${file} is not from "paneproof test". Run once without --last-failed.`);
  }
}
