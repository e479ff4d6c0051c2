/** Clears the output folders of what earlier runs wrote, and records what this run leaves in them. */
import { rmSync } from 'node:fs';
import path from 'node:path';
import { invalid, invalidFile, messageOf } from '@paneproof/model';
import { filesAt, listFolder, removeOwn, statsOf, writeWhole } from '@paneproof/state';
import type { FullConfig, FullProject } from '../config/types.js';
import { type JournalEntry, lineOf, newJournalName, pidOfJournal, readJournal, stampOf } from '../journal.js';
import { hiddenTestFilesOf, withSlashes } from './files.js';
import { holds, pathWithin } from './real-path.js';

export class OutputFolders {
  /** The name of this run's journal in each folder. */
  readonly journal = newJournalName();
  readonly #config: FullConfig;
  readonly #projects: FullProject[];
  readonly #folders: string[] = [];

  constructor(config: FullConfig, projects: FullProject[]) {
    this.#config = config;
    this.#projects = projects;
    for (const { outputDir } of projects)
      if (!this.#folders.some((folder) => pathWithin(folder, outputDir) === '')) this.#folders.push(outputDir);
  }

  /** Throws for a folder that cannot serve. */
  clear(): void {
    for (const folder of this.#folders) refuseSources(folder, this.#config);
    try {
      for (const folder of this.#folders) for (const name of listFolder(folder)) clearRun(folder, name);
    } catch (error) {
      throw invalidFile(`cannot clear outputDir: ${messageOf(error)}`);
    }
    for (const project of this.#projects) checkHiddenTests(project);
  }

  /** Call it once the workers have ended. `reports` are the files that reporters wrote, wherever they lie. */
  record(reports: string[]): void {
    for (const folder of this.#folders) {
      try {
        recordRun(folder, this.journal, reports);
      } catch (error) {
        console.warn(`paneproof: the next run may not clear all of ${folder}: ${messageOf(error)}`);
      }
    }
  }
}

function refuseSources(folder: string, { configDir, projects }: FullConfig): void {
  const sources = [process.cwd(), configDir, ...projects.flatMap(({ testDir, snapshotDir }) => [testDir, snapshotDir])];
  const source = sources.find((each) => holds(folder, each));
  if (source === undefined) return;
  const message = `outputDir cannot be ${folder}, which holds your own files in ${source}. Give it a folder of its own.`;
  throw invalid(message);
}

function checkHiddenTests(project: FullProject): void {
  const files = hiddenTestFilesOf(project);
  const problem = (file: string): string =>
    `${file} would not run, because tests are not looked for in outputDir, ${project.outputDir}`;
  const direct = files.find((file) => pathWithin(project.outputDir, path.dirname(file)) === '');
  if (direct) throw invalid(`${problem(direct)}. Give it a folder of its own.`);
  // One in a subfolder may be the output of another runner's test, which must not stop this run.
  if (files[0]) console.warn(`paneproof: ${problem(files[0])}.`);
}

/** Removes what the journal of this name lists, if it is a journal and its run is over. */
function clearRun(folder: string, name: string): void {
  const journal = path.join(folder, name);
  const pid = pidOfJournal(name);
  if (pid === undefined || !statsOf(journal)?.isFile()) return;
  const entries = readJournal(journal);
  const end = entries.find((entry) => entry.type === 'end');
  if (end) {
    const stamps = new Map(Object.entries(end.stamps));
    for (const each of stamps.keys())
      if (!stamps.has(path.posix.dirname(each)))
        removeOwn(folder, each, (found) => stamps.get(found.name) === stampOf(found));
  } else {
    // Another shard may be at work in the same folder.
    if (isOtherProcess(pid)) return;
    for (const each of namesOf(entries, 'path')) removeOwn(folder, each, () => true);
    for (const each of namesOf(entries, 'folder')) removeOwn(folder, each, ({ stats }) => stats.isDirectory());
  }
  rmSync(journal, { force: true });
}

function recordRun(folder: string, name: string, reports: string[]): void {
  const journal = path.join(folder, name);
  const entries = statsOf(journal) ? readJournal(journal) : [];
  const reportNames = reports.flatMap((file) => pathWithin(folder, file) ?? []).map(withSlashes);
  const left = [...namesOf(entries, 'folder'), ...reportNames].flatMap((each) => [...filesAt(folder, each)]);
  const stamps = Object.fromEntries(left.map((found) => [found.name, stampOf(found)]));
  if (left.length > 0) writeWhole(journal, lineOf({ type: 'end', stamps }));
  else rmSync(journal, { force: true });

  const moved = entries.filter((entry) => entry.type === 'folder').find((each) => each.inPlaceOf && stamps[each.name]);
  if (moved?.inPlaceOf) {
    const problem = `${path.join(folder, moved.inPlaceOf)} holds files that no finished run has recorded, so it stays`;
    console.warn(`paneproof: ${problem}. Its test wrote to ${moved.name}.`);
  }
}

function namesOf(entries: JournalEntry[], type: 'folder' | 'path'): Set<string> {
  return new Set(entries.flatMap((entry) => (entry.type !== 'end' && entry.type === type ? [entry.name] : [])));
}

/** In a container, each run may get the same id. */
function isOtherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
