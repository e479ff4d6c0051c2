/** Makes room for a trace, and removes one, without touching anything else in its folder. */
import { existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { PaneproofError, RESOURCE_FOLDER, RESOURCE_NAME, TRACE_FILE } from '@paneproof/model';
import { readTrace } from './read.js';

/** Removes the trace that the folder holds. Another kind of file by that name is refused. */
export async function makeRoom(dir: string): Promise<void> {
  const file = path.join(dir, TRACE_FILE);
  if (!existsSync(file)) return;
  if (statSync(file).size > 0) {
    const events = readTrace(file);
    await events.next().catch((error: Error) => {
      throw new PaneproofError('INVALID_FILE', `${error.message}\nIt is left as it is. Choose another folder.`);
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
  const resources = path.join(dir, RESOURCE_FOLDER);
  for (const name of [TRACE_FILE, `${TRACE_FILE}.new`]) rmSync(path.join(dir, name), { force: true });
  for (const name of existsSync(resources) ? readdirSync(resources) : [])
    if (RESOURCE_NAME.test(name)) rmSync(path.join(resources, name), { force: true });
}
