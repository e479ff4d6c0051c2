import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const folders = process.env.PATH?.split(path.delimiter) ?? [];
const powershell = folders.some((folder) => existsSync(path.join(folder, 'pwsh.exe'))) ? 'pwsh' : 'powershell';

/** Starts one of this repository's own apps. PowerShell compiles it first, so there is nothing to install. */
export function sampleApp(toolkit: 'winforms' | 'wpf', ...args: string[]) {
  const script = fileURLToPath(new URL(`../../fixtures/${toolkit}/form.ps1`, import.meta.url));
  return {
    command: powershell,
    args: ['-NoProfile', '-STA', '-ExecutionPolicy', 'Bypass', '-File', script, ...args],
    timeout: 90_000,
  };
}
