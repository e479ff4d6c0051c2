import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';

/** Where distributions keep the AT-SPI daemons, which are on nobody's PATH. */
const DAEMON_FOLDERS = [
  '/usr/libexec',
  '/usr/lib/at-spi2-core',
  '/usr/lib/at-spi2',
  '/usr/libexec/at-spi2',
  '/usr/lib',
];

/** The programs that a private desktop runs, each with its Debian package. */
export const DESKTOP_PROGRAMS = {
  Xvfb: 'xvfb',
  openbox: 'openbox',
  'dbus-daemon': 'dbus',
  'at-spi-bus-launcher': 'at-spi2-core',
  'at-spi2-registryd': 'at-spi2-core',
} as const;

export type DesktopProgram = keyof typeof DESKTOP_PROGRAMS;

export const DESKTOP_PROGRAM_NAMES = Object.keys(DESKTOP_PROGRAMS) as DesktopProgram[];

export function findProgram(name: string, moreFolders: readonly string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter).filter(Boolean), ...moreFolders];
  return folders.map((folder) => path.join(folder, name)).find(isExecutable);
}

export function findDesktopProgram(name: DesktopProgram): string | undefined {
  return findProgram(name, name.startsWith('at-spi') ? DAEMON_FOLDERS : []);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
