/** Makes room for a trace, and removes one, without touching anything else in its folder. */
import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import path from 'node:path';
import { invalidFile, RESOURCE_FOLDER, TRACE_FILE } from '@paneproof/model';
import { isDraft, isNamedByContent, listFolder, removeOwn, statsOf } from '@paneproof/state';
import { readTrace } from './read.js';

/** Removes the trace that the folder holds. Another kind of file by that name is refused. */
export async function makeRoom(dir: string): Promise<void> {
  const file = path.join(dir, TRACE_FILE);
  const stats = statsOf(file);
  if (!stats) return;
  if (!stats.isFile()) throw invalidFile(`${file} is no plain file.\nIt is left as it is. Choose another folder.`);
  if (stats.size > 0) {
    const events = readTrace(file);
    await events.next().catch((error: Error) => {
      throw invalidFile(`${error.message}\nIt is left as it is. Choose another folder.`);
    });
    await events.return();
  }
  removeFiles(dir);
}

/** Also removes the folder, if that leaves it empty. */
export function removeTrace(dir: string): void {
  removeFiles(dir);
  removeIfEmpty(path.join(dir, RESOURCE_FOLDER));
  removeIfEmpty(dir);
}

export function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

function removeFiles(dir: string): void {
  for (const name of [TRACE_FILE, ...listFolder(dir).filter(isDraft)])
    removeOwn(dir, name, ({ stats }) => stats.isFile());
  const resources = path.join(dir, RESOURCE_FOLDER);
  // Other programs also name files by a hash, so the name alone proves nothing.
  for (const name of listFolder(resources))
    if (!statsOf(path.join(resources, name))?.isDirectory())
      removeOwn(resources, name, ({ file }) => isNamedByContent(file));
}
