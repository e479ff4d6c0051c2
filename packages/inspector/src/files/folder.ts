/** Files on the disk. A trace has thousands of small ones, which blocking calls read several times faster. */
import { closeSync, type Dirent, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { invalidFile, messageOf, unlessFails } from '@paneproof/model';
import type { FileSet } from './file-set.js';

/** Large, and never where a run puts its files. */
const PASSED_OVER = ['node_modules', '.git'];

/** The plain files inside a folder. No link is followed, since an artifact from elsewhere may point anywhere. */
export function folderFiles(folder: string): FileSet {
  const root = realpathSync.native(folder);
  return {
    place: folder,
    list: () => listFiles(root, ''),
    read(name, limit) {
      const file = path.join(root, name);
      return unlessFails('reading a file', () => {
        const isInPlace = !name.split('/').includes('..') && path.relative(file, realpathSync.native(file)) === '';
        return isInPlace && statSync(file).isFile() ? readStart(file, limit) : undefined;
      });
    },
  };
}

function listFiles(root: string, prefix: string): string[] {
  return entriesOf(path.join(root, prefix)).flatMap((entry) => {
    if (entry.isFile()) return [prefix + entry.name];
    return entry.isDirectory() && !PASSED_OVER.includes(entry.name) ? listFiles(root, `${prefix}${entry.name}/`) : [];
  });
}

function entriesOf(folder: string): Dirent[] {
  return unlessFails('listing a folder', () => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** Undefined if there is nothing at that path. */
export function kindAt(place: string): 'file' | 'folder' | undefined {
  return unlessFails('looking at a path', () => (statSync(place).isDirectory() ? 'folder' : 'file'));
}

/** A file's first bytes, or without a limit all of it. */
export function readStart(file: string, limit?: number): Buffer {
  let descriptor: number | undefined;
  try {
    if (limit === undefined) return readFileSync(file);
    const buffer = Buffer.alloc(limit);
    descriptor = openSync(file, 'r');
    return buffer.subarray(0, readSync(descriptor, buffer));
  } catch (error) {
    throw invalidFile(`cannot read ${file}: ${messageOf(error)}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
