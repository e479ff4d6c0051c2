import { open, readdir, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import type { FileSet } from './file-set.js';

/** Large, and never where a run puts its files. */
const PASSED_OVER = ['node_modules', '.git'];

/** The plain files inside a folder. No link is followed, since an artifact from elsewhere may point anywhere. */
export function folderFiles(folder: string): FileSet {
  return {
    place: folder,
    list: () => listFiles(folder, ''),
    read: (name, limit) => readInside(folder, name, limit).catch(() => undefined),
  };
}

async function listFiles(root: string, prefix: string): Promise<string[]> {
  const entries = await readdir(path.join(root, prefix), { withFileTypes: true }).catch(() => []);
  const names: string[][] = [];
  for (const entry of entries) {
    if (entry.isFile()) names.push([prefix + entry.name]);
    else if (entry.isDirectory() && !PASSED_OVER.includes(entry.name))
      names.push(await listFiles(root, `${prefix}${entry.name}/`));
  }
  return names.flat();
}

async function readInside(folder: string, name: string, limit?: number): Promise<Buffer | undefined> {
  const root = await realpath(folder);
  const file = await realpath(path.join(root, name));
  const isInPlace = !name.split('/').includes('..') && path.relative(root, file) === path.normalize(name);
  return isInPlace && (await stat(file)).isFile() ? readStart(file, limit) : undefined;
}

/** A file's first bytes, or without a limit all of it. */
export async function readStart(file: string, limit?: number): Promise<Buffer> {
  if (limit === undefined) return readFile(file);
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(limit), 0, limit, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}
