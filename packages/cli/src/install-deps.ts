import { loadPlatform } from '@paneproof/api';
import type { Result } from './report.js';

export async function installDeps(extra: string[], { dryRun = false, json = false }): Promise<Result> {
  const log: string[] = [];
  // What is about to be installed is said before it happens.
  const report = (line: string): void => {
    log.push(line);
    (json ? process.stderr : process.stdout).write(`${line}\n`);
  };
  await (await loadPlatform()).installDependencies({ extra, dryRun, report });
  return { text: '', data: { log } };
}
