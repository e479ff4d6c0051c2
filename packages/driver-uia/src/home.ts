import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const ROAMING = path.join('AppData', 'Roaming');
const LOCAL = path.join('AppData', 'Local');
const TEMP = path.join(LOCAL, 'Temp');
const ONE_DRIVE = 'OneDrive';
/** OneDrive sets these for the accounts that it syncs. */
const ONE_DRIVE_VARIABLES = ['OneDrive', 'OneDriveConsumer', 'OneDriveCommercial'];
/** Windows fails to look up a known folder that is not there, and the file dialogs complain of it. */
const FOLDERS = [
  ROAMING,
  TEMP,
  path.join('AppData', 'LocalLow'),
  'Desktop',
  'Documents',
  'Downloads',
  'Favorites',
  'Music',
  'Pictures',
  'Saved Games',
  'Videos',
];

/** A process that has just ended, or a virus scanner, may hold a file for a moment longer. */
export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 10, retryDelay: 50 });
}

/** `C:` or `\\server\share`. */
function driveOf(folder: string): string {
  return path.parse(folder).root.replace(/\\$/, '');
}

/** A temporary folder in the shape of a user's profile. Only variables lead to it; `doctor` names what ignores them. */
export class Home {
  /** In its long form: the temporary folder is often named in the short one, which apps would not echo. */
  readonly path = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'paneproof-')));
  /** An app is to find OneDrive only where the user has it. */
  readonly #oneDriveVariables = ONE_DRIVE_VARIABLES.filter((name) => process.env[name]);
  readonly env: Record<string, string> = {
    HOME: this.path,
    USERPROFILE: this.path,
    HOMEDRIVE: driveOf(this.path),
    HOMEPATH: this.path.slice(driveOf(this.path).length),
    APPDATA: path.join(this.path, ROAMING),
    LOCALAPPDATA: path.join(this.path, LOCAL),
    TEMP: path.join(this.path, TEMP),
    TMP: path.join(this.path, TEMP),
    ...Object.fromEntries(this.#oneDriveVariables.map((name) => [name, path.join(this.path, ONE_DRIVE)])),
  };

  constructor() {
    this.reset();
  }

  reset(): void {
    for (const entry of readdirSync(this.path)) removeFolder(path.join(this.path, entry));
    const folders = this.#oneDriveVariables.length > 0 ? [...FOLDERS, ONE_DRIVE] : FOLDERS;
    for (const folder of folders) mkdirSync(path.join(this.path, folder), { recursive: true });
  }
}
