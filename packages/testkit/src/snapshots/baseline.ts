import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { invalid, invalidFile, messageOf } from '@paneproof/model';
import type { MatcherRun } from './results.js';
import { abridge, fitForFile, type SnapshotKind, type SnapshotTest } from './snapshot-test.js';

const EXTENSIONS = { screenshot: '.png', aria: '.aria.yml' } as const;

const counts = new WeakMap<SnapshotTest, Map<string, number>>();

/** How often this test has used the key, this time included. */
function count(test: SnapshotTest, key: string): number {
  const used = counts.get(test) ?? new Map<string, number>();
  counts.set(test, used.set(key, (used.get(key) ?? 0) + 1));
  return used.get(key) ?? 1;
}

/** One baseline file of one test. Its methods do not wait, so that a matcher's step starts at the user's line. */
export class Baseline {
  readonly file: string;
  /** What this comparison's files in the test's output start with. */
  readonly outputName: string;
  readonly #run: MatcherRun;

  constructor(run: MatcherRun, kind: SnapshotKind, given: string | readonly string[] | undefined) {
    const { test } = run;
    const name = given === undefined ? unnamed(test, kind) : named(kind, [given].flat());
    this.#run = run;
    this.file = test.snapshotPath(kind, name);
    const stem = fitForFile(name.slice(0, -extensionOf(kind, name).length));
    const earlier = count(test, `output ${stem}`) - 1;
    this.outputName = earlier > 0 ? `${stem}-${earlier}` : stem;
  }

  /** Nothing if there is no such file. */
  read(): Buffer | undefined {
    try {
      return readFileSync(this.file);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw invalidFile(`cannot read ${this.file}: ${messageOf(error)}`, { cause: error });
    }
  }

  /** Writes a baseline that was missing. Unless the run was asked to, that fails the test. */
  create(content: Buffer | string): void {
    this.#write(content);
    const message = `A snapshot doesn't exist at ${this.file}, writing actual.`;
    if (this.#run.test.updateSnapshots === 'default') this.#run.failSoftly(invalidFile(message));
    else console.log(message);
  }

  replace(content: Buffer | string): void {
    this.#write(content);
    console.log(`${this.file} is re-generated, writing actual.`);
  }

  /** Another worker may be reading it, and a run may be stopped at any time: the file is always whole. */
  #write(content: Buffer | string): void {
    const folder = path.dirname(this.file);
    const temporary = path.join(folder, `.${randomUUID()}.tmp`);
    try {
      mkdirSync(folder, { recursive: true });
      try {
        writeFileSync(temporary, content);
        renameSync(temporary, this.file);
      } finally {
        rmSync(temporary, { force: true });
      }
    } catch (error) {
      throw invalidFile(`cannot write ${this.file}: ${messageOf(error)}`, { cause: error });
    }
  }
}

/** Why a matcher fails on a baseline that it may not write. */
export function describeMissing(file: string, isNot: boolean): string {
  const reason = isNot ? 'and a matcher with .not does not write one' : "and updateSnapshots is 'none'";
  return `A snapshot doesn't exist at ${file}, ${reason}.`;
}

function unnamed(test: SnapshotTest, kind: SnapshotKind): string {
  const title = [...test.titles, count(test, `unnamed ${kind}`)].join(' ');
  return fitForFile(abridge(title)) + EXTENSIONS[kind];
}

/** As in Playwright, one name is made fit for a file, and several are the folders and the file as they stand. */
function named(kind: SnapshotKind, segments: readonly string[]): string {
  const name = segments.length > 1 ? path.join(...segments) : (segments[0] ?? '');
  const extension = extensionOf(kind, name);
  if (!(kind === 'aria' ? /\.ya?ml$/ : /\.png$/).test(extension)) {
    const message = `the snapshot's name must end in ${EXTENSIONS[kind]}, got ${JSON.stringify(name)}`;
    throw invalid(message);
  }
  if (segments.length === 1) return fitForFile(name.slice(0, -extension.length)) + extension;
  if (!path.isAbsolute(name) && !name.split(path.sep).includes('..')) return name;
  throw invalid(`the snapshot's name must stay inside the snapshot folder, got ${name}`);
}

function extensionOf(kind: SnapshotKind, name: string): string {
  return name.endsWith(EXTENSIONS[kind]) ? EXTENSIONS[kind] : path.extname(name);
}
