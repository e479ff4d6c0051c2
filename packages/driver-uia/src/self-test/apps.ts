import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { SampleApps } from '@paneproof/model';

const fileHere = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** Windows' own, which runs on .NET Framework, or else PowerShell 7. Wine has the program, but not the framework. */
function findPowerShell(): string | undefined {
  const { SystemRoot = '', PATH = '' } = process.env;
  if (existsSync(path.join(SystemRoot, 'Microsoft.NET/Framework/v4.0.30319/WPF')))
    return path.join(SystemRoot, 'System32/WindowsPowerShell/v1.0/powershell.exe');
  return PATH.split(path.delimiter)
    .map((folder) => path.join(folder, 'pwsh.exe'))
    .find(existsSync);
}

export function sampleApps(): SampleApps {
  const command = findPowerShell();
  const script = (name: string): SampleApps['Win32'] | undefined =>
    command
      ? { command, args: ['-NoProfile', '-STA', '-ExecutionPolicy', 'Bypass', '-File', fileHere(name)] }
      : undefined;
  return {
    Win32: { command: process.execPath, args: [fileHere('app-main.js')] },
    WinForms: script('winforms.ps1'),
    WPF: script('wpf.ps1'),
  };
}
