/** Keeps what `--last-failed` needs. */
import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '@paneproof/model';
import { statsOf, writeWhole } from '@paneproof/state';
import type { FullConfig } from '../config/types.js';
import { type Run, type TestCase, withOutcome } from './outcome.js';

/** The second is for a folder in which Playwright Test or the user has taken the first. */
const NAMES = ['.last-run.json', '.paneproof-last-run.json'];

interface LastRun {
  failedTests: string[];
  failedFiles: string[];
}

const placesOf = ({ projects, configDir }: FullConfig): string[] =>
  NAMES.map((name) => path.join(projects[0]?.outputDir ?? configDir, name));

export function writeLastRun({ config, tests, errors, status }: Run): void {
  const failedTests = withOutcome(tests, 'unexpected').map(({ id }) => id);
  const failedFiles = errors.flatMap((error) => (error.file ? [path.relative(config.configDir, error.file)] : []));
  try {
    const places = placesOf(config);
    const file = places.find(readOwn) ?? places.find((each) => !statsOf(each));
    if (!file) throw new Error(`${places.join(' and ')} are not from "paneproof test"`);
    mkdirSync(path.dirname(file), { recursive: true });
    writeWhole(file, `${JSON.stringify({ status, failedTests, failedFiles }, null, 2)}\n`);
  } catch (error) {
    // The run's report and its status matter more, and a full disk must not take them away.
    console.warn(`paneproof: --last-failed will not know of this run: ${messageOf(error)}`);
  }
}

/** Tells the tests that failed in the last run, or whose file did not load then. Without a last run, all count. */
export function readLastFailed(config: FullConfig): (test: TestCase) => boolean {
  const last = placesOf(config).map(readOwn).find(Boolean);
  if (!last) return () => true;
  const failed = new Set([...last.failedTests, ...last.failedFiles]);
  return (test) => failed.has(test.id) || failed.has(path.relative(config.configDir, test.file));
}

/** Nothing unless the file is as we write it. Playwright Test's has no `failedFiles`. */
function readOwn(file: string): LastRun | undefined {
  try {
    if (!statsOf(file)?.isFile()) return undefined;
    const { status, failedTests, failedFiles, ...rest } = JSON.parse(readFileSync(file, 'utf8'));
    const isOwn = status && [failedTests, failedFiles].every(Array.isArray) && Object.keys(rest).length === 0;
    return isOwn ? { failedTests, failedFiles } : undefined;
  } catch {
    return undefined;
  }
}
