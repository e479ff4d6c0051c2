/** Compares paths by where they lead. */
import { realpathSync } from 'node:fs';
import path from 'node:path';

/** The path from `folder` down to `file`, which is empty if they are the same. Nothing if `file` lies elsewhere. */
export function pathWithin(folder: string, file: string): string | undefined {
  const way = path.relative(realPathOf(folder), realPathOf(file));
  return way.split(path.sep)[0] === '..' || path.isAbsolute(way) ? undefined : way;
}

export function holds(folder: string, file: string): boolean {
  return pathWithin(folder, file) !== undefined;
}

/** Resolves as much of the path as exists. On Windows, `native` also resolves short names and letter case. */
function realPathOf(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    const parent = path.dirname(file);
    return parent === file ? file : path.join(realPathOf(parent), path.basename(file));
  }
}
