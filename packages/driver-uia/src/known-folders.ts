/**
 * Windows builds a known folder's path from `USERPROFILE` only while the registry names it by that variable. One that
 * OneDrive or the user has moved stays the real one, and so does the profile, which Qt's `homePath()` gives.
 */
import { execFile } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Home, removeFolder } from './home.js';

const ENTRY = fileURLToPath(new URL('./known-folders-main.js', import.meta.url));

/** The known folders that a launched app finds outside its temporary home. */
export async function foldersOutsideHome(signal: AbortSignal): Promise<[name: string, path: string][]> {
  const home = new Home();
  try {
    // Of two names that differ only in letter case, Node would pass on either.
    const inherited = Object.entries(process.env).map(([name, value]) => [name.toUpperCase(), value]);
    const own = Object.entries(home.env).map(([name, value]) => [name.toUpperCase(), value]);
    const env = { ...Object.fromEntries([...inherited, ...own]), NODE_OPTIONS: undefined };
    const { stdout } = await promisify(execFile)(process.execPath, [ENTRY], { env, signal, windowsHide: true });
    const folders: Record<string, string> = JSON.parse(stdout);
    return Object.entries(folders).filter(([, folder]) => !isInside(folder, home.path));
  } finally {
    removeFolder(home.path);
  }
}

function isInside(folder: string, parent: string): boolean {
  const relative = path.relative(parent, folder);
  return !path.isAbsolute(relative) && relative.split(path.sep)[0] !== '..';
}
