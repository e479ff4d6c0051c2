import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const ROAMING = path.join('AppData', 'Roaming');
const LOCAL = path.join('AppData', 'Local');
const TEMP = path.join(LOCAL, 'Temp');
/** The file dialogs complain of a profile that lacks its known folders. */
const FOLDERS = [ROAMING, TEMP, 'Desktop', 'Documents', 'Downloads', 'Music', 'Pictures', 'Videos'];

/** A process that has just ended, or a virus scanner, may hold a file for a moment longer. */
export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 10, retryDelay: 50 });
}

/** A temporary folder in the shape of a user's profile. */
export class Home {
  /** In its long form: the temporary folder is often named in the short one, which apps would not echo. */
  readonly path = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'paneproof-')));
  readonly env = {
    HOME: this.path,
    USERPROFILE: this.path,
    APPDATA: path.join(this.path, ROAMING),
    LOCALAPPDATA: path.join(this.path, LOCAL),
    TEMP: path.join(this.path, TEMP),
    TMP: path.join(this.path, TEMP),
  };

  constructor() {
    this.reset();
  }

  reset(): void {
    for (const entry of readdirSync(this.path)) removeFolder(path.join(this.path, entry));
    for (const folder of FOLDERS) mkdirSync(path.join(this.path, folder), { recursive: true });
  }
}
