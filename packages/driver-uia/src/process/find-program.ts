import { lstatSync } from 'node:fs';
import path from 'node:path';
import { unlessFails } from '@paneproof/model';
import type { Environment } from './environment.js';

/** What CreateProcess or cmd.exe can run, in the order in which a shell tries them. */
const EXTENSIONS = ['.com', '.exe', '.bat', '.cmd'];

/** The file that a command names: a path from `cwd`, or a bare name in `cwd` or on PATH. Its extension may be left out. */
export function findProgram(command: string, cwd: string, environment: Environment): string | undefined {
  const onPath = (environment.get('PATH') ?? '').split(path.delimiter).map((folder) => folder.replaceAll('"', ''));
  const folders = /[\\/:]/.test(command) ? [cwd] : [...onPath.filter(Boolean), cwd];
  // npm puts a shell script without an extension beside each .cmd file, so the name as it stands comes last.
  const names = [...EXTENSIONS.map((extension) => command + extension), command];
  return folders.flatMap((folder) => names.map((name) => path.resolve(cwd, folder, name))).find(isFile);
}

function isFile(file: string): boolean {
  // Store apps' aliases, such as wt.exe, are links that `stat` cannot follow.
  return (
    unlessFails('looking for a program', () => lstatSync(file, { throwIfNoEntry: false }))?.isDirectory() === false
  );
}
