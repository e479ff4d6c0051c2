import { existsSync } from 'node:fs';
import path from 'node:path';

/** The system's Chromium or Chrome, which saves Playwright the download of its own. */
export function findBrowser() {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => !folder.startsWith('/snap'));
  return ['chromium', 'google-chrome']
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find(existsSync);
}
