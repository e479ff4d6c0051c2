import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

/** Outside the repository, so that all checkouts share it. */
export const CACHE_ROOT = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'paneproof');

/** The file that says that its folder was built to the end. */
export const COMPLETE_MARKER = '.complete';

/** Runs `work` while no other process holds this lock. The kernel frees it if this process dies. */
export async function withLock<T>(lockFile: string, work: () => Promise<T>): Promise<T> {
  await mkdir(dirname(lockFile), { recursive: true });
  const holder = spawn('flock', [lockFile, 'sh', '-c', 'echo held; exec cat'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const ended = once(holder, 'exit');
  const held = await Promise.race([once(holder.stdout, 'data').then(() => true), ended.then(() => false)]);
  if (!held) throw new Error(`${lockFile} cannot be locked.`);
  try {
    return await work();
  } finally {
    holder.stdin.end();
    await ended;
  }
}

/**
 * Has `build` fill the empty `folder`, unless some run has already finished that. Wine is tied to its absolute path, so
 * the work is done in place and a marker is written last; a folder without the marker is started afresh.
 */
export async function ensureBuilt(folder: string, build: (folder: string) => Promise<void>): Promise<string> {
  const marker = join(folder, COMPLETE_MARKER);
  if (existsSync(marker)) return folder;
  await withLock(`${folder}.lock`, async () => {
    if (existsSync(marker)) return;
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    await build(folder);
    await writeFile(marker, '');
  });
  return folder;
}
