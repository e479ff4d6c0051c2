/** Where the paths that a caller names really are, and which of them are too large a thing to put back. */
import { lstat, realpath } from 'node:fs/promises';
import { homedir, userInfo } from 'node:os';
import path from 'node:path';
import { type FileRoot, invalid, unlessFails } from '@paneproof/model';
import { look, unlessMissing } from './disk.js';

export type Place = Pick<FileRoot, 'path' | 'realPath'>;

/** The names that lead from `outer` down to `inner`: none if they are the same, nothing if it is not inside. */
export function stepsInto(outer: string, inner: string): string[] | undefined {
  const relative = path.relative(outer, inner);
  if (relative === '') return [];
  const steps = relative.split(path.sep);
  return steps[0] === '..' || path.isAbsolute(relative) ? undefined : steps;
}

export function isSamePath(first: string, second: string): boolean {
  return path.relative(first, second) === '';
}

/** Resolves the links among the parent folders, which need not exist. The last name is kept, link or not. */
export async function realPathOf(file: string): Promise<string> {
  const parent = path.dirname(file);
  if (parent === file) return file;
  const realParent = (await unlessMissing(realpath(parent))) ?? (await realPathOf(parent));
  if ((await look(realParent))?.isSymbolicLink()) {
    throw invalid(`${file} is behind ${parent}, which is a link that leads nowhere`);
  }
  const located = path.join(realParent, path.basename(file));
  const stats = await look(located);
  // On Windows this gives the name as the disk spells it, in place of a short name or other letter case.
  return stats && !stats.isSymbolicLink() ? ((await unlessMissing(realpath(located))) ?? located) : located;
}

/** The paths made absolute. */
export function absolutePaths(paths: readonly string[]): string[] {
  if (!Array.isArray(paths)) throw invalid('files must be a list of paths');
  return paths.map((file: unknown) => {
    if (typeof file !== 'string' || file.trim() === '' || file.includes('\0')) {
      throw invalid(`files holds ${JSON.stringify(file)}, which is not a path`);
    }
    if (/^~([/\\]|$)/.test(file)) {
      const advice = "For the app's home folder, use path.join(desktop.home, …).";
      throw invalid(`the ~ in ${file} is not expanded. ${advice}`);
    }
    return path.resolve(file);
  });
}

/** Leaves out each place that another one holds, so that putting one back cannot change the way to another. */
export function outermost<T extends Place>(places: readonly T[]): T[] {
  const kept: T[] = [];
  for (const place of places.toSorted((first, second) => first.realPath.length - second.realPath.length)) {
    if (!kept.some((outer) => stepsInto(outer.realPath, place.realPath))) kept.push(place);
  }
  return places.filter((place) => kept.includes(place));
}

/** Refuses a filesystem root, the user's home folder and every folder above that. */
export async function refuseTooWide(place: Place): Promise<void> {
  const refuse = (what: string): never => {
    const subject = place.path === place.realPath ? place.path : `${place.path}, which leads to ${place.realPath},`;
    const reason = 'a restore would remove all that appeared in it. Name the folder in which the app keeps its files.';
    throw invalid(`${subject} ${what}, and ${reason}`);
  };
  if (path.dirname(place.realPath) === place.realPath) refuse('is a filesystem root');
  const identity = await identityOf(place.realPath);
  for (const home of await homeFolders()) {
    for (let folder = home; folder !== path.dirname(folder); folder = path.dirname(folder)) {
      if (isSamePath(folder, place.realPath) || (identity && identity === (await identityOf(folder)))) {
        refuse(folder === home ? 'is your home folder' : 'holds your home folder');
      }
    }
  }
}

/** The same for each name of a folder, as through a second mount. Some network drives give none. */
async function identityOf(file: string): Promise<string | undefined> {
  const stats = await lstat(file, { bigint: true }).catch(() => undefined);
  return stats?.ino ? `${stats.dev}:${stats.ino}` : undefined;
}

/** The environment and the account may name different ones. */
async function homeFolders(): Promise<string[]> {
  const named = [homedir, () => userInfo().homedir].flatMap((find) => {
    return (
      unlessFails("finding the user's folder, who may have no account", () => (find() ? [path.resolve(find())] : [])) ??
      []
    );
  });
  const real = await Promise.all(named.map((home) => realpath(home).catch(() => home)));
  return [...new Set([...named, ...real])];
}
