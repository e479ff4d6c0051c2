import { spawnSync } from 'node:child_process';
import { invalid, PaneproofError, type Platform, unsupported } from '@paneproof/model';
import {
  DESKTOP_PROGRAM_NAMES,
  DESKTOP_PROGRAMS,
  type DesktopProgram,
  findDesktopProgram,
  findProgram,
} from './programs.js';

/** Without a font, apps start but draw no text. */
const PACKAGES = [...new Set(Object.values(DESKTOP_PROGRAMS)), 'fonts-dejavu-core'];
const PACKAGE_NAME = /^[a-z0-9][a-z0-9+.-]*[a-z0-9+]$/;
/** A fresh machine often runs its own updates, which hold the package lock for a while. */
const APT_OPTIONS = ['-o', 'DPkg::Lock::Timeout=300', '-o', 'Dpkg::Use-Pty=0', '-qq'];

/** The path of each program that a private desktop runs; `MISSING_DEPENDENCY` if any is absent. */
export function requireDesktopPrograms(): Record<DesktopProgram, string> {
  const found = DESKTOP_PROGRAM_NAMES.map((name) => [name, findDesktopProgram(name)] as const);
  const missing = found.flatMap(([name, file]) => (file ? [] : [name]));
  if (missing.length === 0) return Object.fromEntries(found) as Record<DesktopProgram, string>;
  const packages = [...new Set(missing.map((name) => DESKTOP_PROGRAMS[name]))];
  const lines = [
    `a private desktop needs ${missing.join(', ')}, which ${missing.length === 1 ? 'is' : 'are'} not installed`,
    'Run: npx paneproof install-deps',
    `Or, on Debian and Ubuntu: sudo apt-get install ${packages.join(' ')}`,
  ];
  throw new PaneproofError('MISSING_DEPENDENCY', lines.join('\n'));
}

export const installDependencies: Platform['installDependencies'] = async ({ extra, dryRun, report }) => {
  const odd = extra.find((name) => !PACKAGE_NAME.test(name));
  if (odd !== undefined) throw invalid(`${JSON.stringify(odd)} is not the name of a package`);
  const wanted = [...new Set([...PACKAGES, ...extra])];
  if (!findProgram('apt-get') || !findProgram('dpkg-query')) {
    const message = `this system has no apt-get. Install what it has for Debian's ${wanted.join(', ')}, then run: npx paneproof doctor`;
    throw unsupported(message);
  }
  const missing = notInstalled(wanted);
  if (missing.length === 0) return report('All system packages are installed.');

  const asRoot = process.getuid?.() === 0 ? [] : ['sudo'];
  const apt = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', ...APT_OPTIONS];
  const install = [...apt, 'install', '-y', '--no-install-recommends', ...missing];
  const byHand = `apt-get update && apt-get install --no-install-recommends ${missing.join(' ')}`;
  report(
    `${dryRun ? 'Would install' : 'Installing'} system packages${asRoot.length ? ' through sudo' : ''}: ${missing.join(' ')}`,
  );
  if (dryRun) return;
  if (asRoot.length > 0 && !findProgram('sudo')) {
    throw new PaneproofError(
      'ACCESS_DENIED',
      `installing needs root, and sudo is not installed. As root, run: ${byHand}`,
    );
  }
  // One broken source fails the update, although the others may have all that is needed.
  run([...apt, 'update']);
  if (!run(install))
    throw new PaneproofError('MISSING_DEPENDENCY', `apt-get failed; its output is above. As root, try: ${byHand}`);
};

function notInstalled(packages: string[]): string[] {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is dpkg-query's format, not JavaScript's
  const format = '${Package} ${db:Status-Status}\n';
  const { stdout } = spawnSync('dpkg-query', ['--show', '--showformat', format, ...packages], { encoding: 'utf8' });
  const lines = new Set(stdout.split('\n'));
  return packages.filter((name) => !lines.has(`${name} installed`));
}

function run([command = '', ...args]: string[]): boolean {
  // Standard output is kept for the caller's own result.
  return spawnSync(command, args, { stdio: ['inherit', 2, 'inherit'] }).status === 0;
}
