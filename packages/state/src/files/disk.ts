/** Looks at the disk without following a link at the end of a path. */
import { isUtf8 } from 'node:buffer';
import type { PathLike, Stats } from 'node:fs';
import { lstat, readdir, readlink } from 'node:fs/promises';
import path from 'node:path';
import { type FileEntry, PaneproofError } from '@paneproof/model';

/** Without set-user-id and set-group-id, which a state from elsewhere must not be able to give to a program. */
export const FILE_MODE_BITS = 0o777;
export const FOLDER_MODE_BITS = 0o7777;

export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error ? (error as NodeJS.ErrnoException).code : undefined;
}

export function isDenied(error: unknown): boolean {
  return ['EACCES', 'EPERM', 'EBUSY'].includes(errnoOf(error) ?? '');
}

/** Nothing if the path is not there. A running app makes and removes files at any time. */
export async function unlessMissing<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(errnoOf(error) ?? '')) return undefined;
    throw error;
  }
}

/** Gives the system's errors a code of ours. Their messages name the path. */
export async function reading<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!errnoOf(error)) throw error;
    const code = isDenied(error) ? 'ACCESS_DENIED' : 'INVALID_ARGUMENT';
    throw new PaneproofError(code, `cannot read the named files: ${(error as Error).message}`, { cause: error });
  }
}

export function look(file: PathLike): Promise<Stats | undefined> {
  return unlessMissing(lstat(file));
}

export function typeOf(stats: Stats): FileEntry['type'] {
  if (stats.isSymbolicLink()) return 'link';
  if (stats.isDirectory()) return 'folder';
  return stats.isFile() ? 'file' : 'special';
}

export function modeOf(stats: Stats): number {
  return stats.mode & (stats.isDirectory() ? FOLDER_MODE_BITS : FILE_MODE_BITS);
}

/** As bytes, because on Linux a name need not be text. */
export async function namesIn(folder: PathLike): Promise<Buffer[]> {
  const names = (await unlessMissing(readdir(folder, 'buffer'))) ?? [];
  return names.sort(Buffer.compare);
}

/** The names in the folder that none of the entries has. */
export async function newNamesIn(folder: string, entries: readonly { name: string }[]): Promise<Buffer[]> {
  const known = new Set(entries.map(({ name }) => name));
  return (await namesIn(folder)).filter((name) => !isUtf8(name) || !known.has(name.toString()));
}

export function joinBytes(folder: string | Buffer, name: Buffer): Buffer {
  return Buffer.concat([Buffer.from(folder), Buffer.from(path.sep), name]);
}

export async function targetOf(link: string): Promise<string> {
  const target = await readlink(link);
  // A junction reads back with or without a last backslash, depending on who made it.
  return process.platform === 'win32' ? target.replace(/(?<!:)\\$/, '') : target;
}
