import { copyFile, mkdir, readdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { downloadPackages } from './debian-download.js';
import { run } from './run.js';
import type { Report, Wine } from './wine.js';

const PACKAGES = [
  'libwine',
  'wine64',
  'fonts-wine',
  'libc6',
  'libunwind8',
  'libz-mingw-w64',
  'patchelf',
  'mingw-w64-common',
];
const LIBRARIES = 'usr/lib/x86_64-linux-gnu';
/** Wine loads a DLL from its own folder only if this stands just after the DOS header. */
const BUILTIN_MARK = { text: 'Wine builtin DLL', start: 64, end: 96 };

/** Where things stand in a folder that `unpackWine` has filled. */
export function winePaths(root: string): Pick<Wine, 'loader' | 'server' | 'headers' | 'uiaHeaders'> {
  return {
    loader: join(root, 'usr/lib/wine/wine64'),
    server: join(root, 'usr/lib/wine/wineserver'),
    headers: join(root, 'usr/share/mingw-w64/include'),
    uiaHeaders: join(root, 'uia-headers'),
  };
}

/** Unpacks Debian 13's Wine into `root`, and makes it run there on its own C library. */
export async function unpackWine(root: string, report: Report): Promise<void> {
  report(`Unpacking Wine 10 from Debian 13 into ${root} (0.8 GB)`);
  const downloads = join(root, 'downloads');
  for (const archive of await downloadPackages(PACKAGES, downloads)) await run('dpkg', ['-x', archive, root]);
  await rm(downloads, { recursive: true });

  const { loader, server, headers, uiaHeaders } = winePaths(root);
  // Debian's `wineserver` is a script that looks under /usr.
  await rename(`${server}64`, server);
  // Outside /usr, the server looks for its code pages one folder deeper than the package puts them.
  await symlink('.', join(root, 'usr/share/wine/wine'));
  for (const program of [loader, server]) await useOwnLibraries(root, program);
  await addZlib(root);
  await copyUiaHeaders(headers, uiaHeaders);
}

async function useOwnLibraries(root: string, program: string): Promise<void> {
  const libraries = join(root, LIBRARIES);
  const interpreter = join(libraries, 'ld-linux-x86-64.so.2');
  const patchelf = ['--library-path', libraries, join(root, 'usr/bin/patchelf')];
  await run(interpreter, [...patchelf, '--set-interpreter', interpreter, program]);
  await run(interpreter, [...patchelf, '--force-rpath', '--set-rpath', libraries, program]);
}

/** The package's install script would do this. */
async function addZlib(root: string): Promise<void> {
  const dll = await readFile(join(root, 'usr/x86_64-w64-mingw32/lib/zlib1.dll'));
  dll.fill(0, BUILTIN_MARK.start, BUILTIN_MARK.end).write(BUILTIN_MARK.text, BUILTIN_MARK.start);
  await writeFile(join(root, LIBRARIES, 'wine/x86_64-windows/zlib1.dll'), dll);
}

/** The other headers must stay those of the host's compiler, which match its libraries. */
async function copyUiaHeaders(source: string, target: string): Promise<void> {
  await mkdir(target);
  for (const name of await readdir(source)) {
    if (/^uiautomation.*\.h$/.test(name)) await copyFile(join(source, name), join(target, name));
  }
}
