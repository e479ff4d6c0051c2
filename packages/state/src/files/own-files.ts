/**
 * Removes and replaces files in a folder that the user may write to as well. A file goes only on proof that paneproof
 * wrote it, and never for where it lies, so it does not matter how the folder's path is spelled.
 */
import { createHash, randomUUID } from 'node:crypto';
import {
  type BigIntStats,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';

const HASH_DIGITS = 32;
const DRAFT = /^\.paneproof-[0-9a-f-]{36}\.tmp$/;
const ABSENT = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'];
/** POSIX allows either code for a folder that is not empty. EBUSY is a mount point. */
const STILL_IN_USE = ['ENOTEMPTY', 'EEXIST', 'EBUSY'];

export interface FoundFile {
  file: string;
  /** The path from the root, with slashes. */
  name: string;
  /** Of the link itself, if it is one. */
  stats: BigIntStats;
}

/** The names in a folder, or none if it does not exist. */
export function listFolder(folder: string): string[] {
  return ignoring(['ENOENT'], () => readdirSync(folder)) ?? [];
}

/**
 * Yields `name` and all that it holds, each folder after its content. Below `root` it follows no link and enters no
 * other filesystem, also not on the way to `name`.
 */
export function* filesAt(root: string, name: string): Generator<FoundFile> {
  const steps = name.split('/');
  if (steps.some((step) => ['', '.', '..'].includes(step) || step.includes(path.sep))) return;
  const device = ignoring(ABSENT, () => statSync(root, { bigint: true }))?.dev;
  const canEnter = (stats: BigIntStats | undefined): boolean => stats?.isDirectory() === true && stats.dev === device;
  for (let depth = 1; depth < steps.length; depth++)
    if (!canEnter(statsOf(path.join(root, ...steps.slice(0, depth))))) return;

  function* walk(each: string): Generator<FoundFile> {
    const file = path.join(root, each);
    const stats = statsOf(file);
    if (!stats || (stats.isDirectory() && !canEnter(stats))) return;
    if (stats.isDirectory()) for (const child of listFolder(file)) yield* walk(`${each}/${child}`);
    yield { file, name: each, stats };
  }
  yield* walk(name);
}

/** Removes those of `filesAt` that `isOwn` accepts, and drafts that a killed process left. A folder goes only if empty. */
export function removeOwn(root: string, name: string, isOwn: (found: FoundFile) => boolean): void {
  for (const found of filesAt(root, name)) {
    const { file, stats } = found;
    // Another run may be removing the same files.
    ignoring([...ABSENT, ...(stats.isDirectory() ? STILL_IN_USE : [])], () => {
      if (!(stats.isFile() && isDraft(path.basename(file))) && !isOwn(found)) return;
      if (stats.isDirectory()) rmdirSync(file);
      else unlinkSync(file);
    });
  }
}

/** A name for this content, which later proves that the file is ours and unchanged. */
export function nameByContent(content: Uint8Array, extension: string): string {
  return `${createHash('sha256').update(content).digest('hex').slice(0, HASH_DIGITS)}.${extension}`;
}

export function isNamedByContent(file: string): boolean {
  const [hash, ...extensions] = path.basename(file).split('.');
  if (hash?.length !== HASH_DIGITS || !statsOf(file)?.isFile()) return false;
  return nameByContent(readFileSync(file), extensions.join('.')) === path.basename(file);
}

/** A path beside `file` that nobody else uses, to write its content to first. */
export function draftFor(file: string): string {
  return path.join(path.dirname(file), `.paneproof-${randomUUID()}.tmp`);
}

export function isDraft(name: string): boolean {
  return DRAFT.test(name);
}

/** Never leaves half a file, which nothing could prove to be ours. It does not write through a link. */
export function writeWhole(file: string, content: string | Uint8Array): void {
  const draft = draftFor(file);
  try {
    writeFileSync(draft, content);
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Nothing if there is no such file. It does not follow a link. */
export function statsOf(file: string): BigIntStats | undefined {
  return ignoring(ABSENT, () => lstatSync(file, { bigint: true }));
}

function ignoring<T>(codes: string[], body: () => T): T | undefined {
  try {
    return body();
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}
