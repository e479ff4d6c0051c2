import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE_ROOT, withLock } from './cache.js';
import { run } from './run.js';
import type { Report } from './wine.js';

export const COMPILER = 'x86_64-w64-mingw32-gcc-win32';
export const RESOURCE_COMPILER = 'x86_64-w64-mingw32-windres';
export const IMPORT_TOOL = 'x86_64-w64-mingw32-dlltool';

const PACKAGES = [
  'gcc-mingw-w64-x86-64-win32',
  'debian-archive-keyring',
  'xvfb',
  // The unpacked Wine loads these from the host.
  'libfontconfig1',
  'libfreetype6',
  'libx11-6',
  'libxcomposite1',
  'libxcursor1',
  'libxext6',
  'libxfixes3',
  'libxi6',
  'libxinerama1',
  'libxrandr2',
  'libxrender1',
];
const APT_LOCK_SECONDS = 300;

/** Installs those of the machine's own packages that are missing. */
export async function installHostPackages(report: Report): Promise<void> {
  if (!existsSync('/usr/bin/apt-get')) throw new Error('it is installed with apt, which this machine lacks.');
  if ((await missingPackages()).length === 0) return;
  await withLock(join(CACHE_ROOT, 'apt.lock'), async () => {
    const missing = await missingPackages();
    if (missing.length === 0) return;
    report(`Installing system packages${isRoot() ? '' : ' through sudo'}: ${missing.join(' ')}`);
    // One unreachable third-party source fails the update; the install says whether that mattered.
    await aptAsRoot(['update']).catch((error: Error) => report(error.message));
    await aptAsRoot(['install', '--yes', '--no-install-recommends', ...missing]);
  });
}

async function missingPackages(): Promise<string[]> {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is dpkg's own format
  const format = '${Package} ${db:Status-Status}\n';
  const lines = new Set((await run('dpkg-query', ['--show', '--showformat', format])).split('\n'));
  return PACKAGES.filter((name) => !lines.has(`${name} installed`));
}

function isRoot(): boolean {
  return process.getuid?.() === 0;
}

function aptAsRoot(args: readonly string[]): Promise<string> {
  const apt = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-o', `DPkg::Lock::Timeout=${APT_LOCK_SECONDS}`, ...args];
  return isRoot() ? run('env', apt) : run('sudo', ['env', ...apt]);
}
