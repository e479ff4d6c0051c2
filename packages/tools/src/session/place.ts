/** Where a session is found: a folder that only its user can enter, named after it. */
import { closeSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { invalid, quoted, unlessFails } from '@paneproof/model';
import { USER } from '../own-folder.js';

const NAME = /^[\w.-]{1,40}$/;
const PREFIX = `paneproof-session-${USER}-`;
/** The only file that a session puts into its folder. On Windows it holds the name of a pipe, which nobody else can know. */
export const ADDRESS_FILE = process.platform === 'win32' ? 'pipe' : 'socket';

/** Not TMPDIR on Linux: it differs inside a private desktop, and an MCP client does not pass it on. */
function baseFolder(): string {
  return path.resolve(process.env.PANEPROOF_SESSION_DIR || (process.platform === 'win32' ? tmpdir() : '/tmp'));
}

export function folderOf(name: string): string {
  if (NAME.test(name)) return path.join(baseFolder(), PREFIX + name);
  throw invalid(`a session's name has up to 40 letters, digits, ".", "_" and "-", unlike ${quoted(name)}`);
}

/** Those that have a folder; one may have died with its machine. */
export function sessionNames(): string[] {
  const entries = unlessFails('listing the sessions', () => readdirSync(baseFolder())) ?? [];
  return entries.flatMap((entry) => (entry.startsWith(PREFIX) ? [entry.slice(PREFIX.length)] : [])).sort();
}

/** What to listen on or connect to, valid until `release`. */
export function addressIn(folder: string): { address: string; release(): void } {
  if (process.platform === 'win32')
    return { address: readFileSync(path.join(folder, ADDRESS_FILE), 'utf8'), release: () => {} };
  // A socket's path may have only 107 bytes, whatever the folder's has.
  const descriptor = openSync(folder, 'r');
  return { address: `/proc/self/fd/${descriptor}/${ADDRESS_FILE}`, release: () => closeSync(descriptor) };
}
