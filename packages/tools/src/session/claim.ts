/** Takes a session's name, and gives it up again however this process ends. */
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:net';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { invalid, messageOf, PaneproofError } from '@paneproof/model';
import { OWNER_ONLY } from '../own-folder.js';
import { withExtra } from '../reply.js';
import { connectTo } from './client.js';
import { ADDRESS_FILE, addressIn, folderOf } from './place.js';

/** A session listens at once, so a folder that stays silent this long was left by one that died with its machine. */
const SILENCE = 2000;
const POLL = 50;
/** Each waits until our end of its input closes, which also happens when we are killed, and removes the folder. */
const WATCHDOGS = {
  shell: ['/bin/sh', '-c', 'read -r _; command -p rm -f -- "$1"; command -p rmdir -- "$0"'],
  node: [
    process.execPath,
    '-e',
    "process.stdin.resume().on('close', () => { fs.rmSync(process.argv[2], { force: true }); fs.rmdirSync(process.argv[1]); })",
  ],
} as const;

/** Makes the server listen under this name. The returned function removes all that shows it. */
export async function claimName(name: string, server: Server): Promise<() => Promise<void>> {
  const folder = folderOf(name);
  while (!makeFolder(folder)) {
    const other = await connectTo(folder);
    other?.destroy();
    if (other) {
      const suggestion = `Use it with --session ${name}, or end it with "paneproof session stop ${name}".`;
      throw withExtra(invalid(`the session ${JSON.stringify(name)} is running already`), { suggestion });
    }
    const made = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - made) <= SILENCE) await delay(POLL);
    else if (!removeFolder(folder))
      throw new PaneproofError(
        'DESKTOP_UNAVAILABLE',
        `${folder} holds files that no session wrote. Move them, or choose another name.`,
      );
  }

  const isWindows = process.platform === 'win32';
  const [program, ...args] = isWindows ? WATCHDOGS.node : WATCHDOGS.shell;
  const watchdog = spawn(program, [...args, folder, path.join(folder, ADDRESS_FILE)], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: isWindows ? process.env : {},
  });
  if (isWindows) writeFileSync(path.join(folder, ADDRESS_FILE), `\\\\.\\pipe\\paneproof-${randomUUID()}`);
  await once(server.listen(addressIn(folder).address), 'listening');
  return async () => {
    server.close();
    removeFolder(folder);
    if (watchdog.kill('SIGKILL')) await once(watchdog, 'exit');
  };
}

/** False if it holds other files than a session's, which stay. */
function removeFolder(folder: string): boolean {
  rmSync(path.join(folder, ADDRESS_FILE), { force: true });
  try {
    rmdirSync(folder);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOTEMPTY') return false;
    if (code !== 'ENOENT') throw error;
  }
  return true;
}

/** False if it is there already. */
function makeFolder(folder: string): boolean {
  try {
    mkdirSync(path.dirname(folder), { recursive: true });
    mkdirSync(folder, { mode: OWNER_ONLY });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST' && (error as NodeJS.ErrnoException).path === folder)
      return false;
    throw new PaneproofError('DESKTOP_UNAVAILABLE', `cannot make the session's folder: ${messageOf(error)}`);
  }
}
