import { createHash } from 'node:crypto';
import { copyFileSync, linkSync, mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { COMPLETE_MARKER, ensureBuilt } from './cache.js';
import { run } from './run.js';
import type { Report, Wine } from './wine.js';

/** What to hand to `spawn`. */
export interface Invocation {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

export interface RunOptions {
  /** The X display, such as `:99`. A prefix serves one display from its first program until `stop`. */
  display?: string;
  /** Merged over this process's. */
  env?: NodeJS.ProcessEnv;
}

/** One Windows installation, with its own registry, desktop and processes. */
export interface Prefix {
  /** Its `WINEPREFIX`. */
  path: string;
  /** Runs a Windows program, given by its Linux path or, like `notepad`, by name. */
  program(exe: string, args: readonly string[], options?: RunOptions): Invocation;
  /** Runs node.exe, where koffi finds its Windows binary. Its `process.stdout` needs a file, not a Unix pipe. */
  node(args: readonly string[], options?: RunOptions): Invocation;
  /** Resolves once it has no server. */
  ended(): Promise<unknown>;
  /** Ends the processes of this prefix and of no other, and resolves when they are gone. */
  stop(): Promise<void>;
  /** Stops it and deletes it. */
  remove(): Promise<void>;
}

const CHECKOUT_KEY_LENGTH = 8;
const CHECKOUT_KEY = createHash('sha256')
  .update(import.meta.url)
  .digest('hex')
  .slice(0, CHECKOUT_KEY_LENGTH);
/** Programs and libraries are nearly all of a prefix's bytes, and nothing writes to them. */
const SHAREABLE = /\.(dll|exe|sys|drv|ocx|cpl|acm|ax|ds|tlb|nls|msstyles|com)$/i;
/** No offer to download Gecko, no entries in the user's menus, and no crash dialog that waits for a click. */
const DLL_OVERRIDES = 'mshtml=;winemenubuilder.exe,winedbg.exe=d';
/** No offer to download Mono either. Afterwards mscoree must be there, or .NET cannot load its own assemblies. */
const BOOT_OVERRIDES = `mscoree=;${DLL_OVERRIDES}`;

/** A Linux path as programs in a prefix see it. */
export function toWindowsPath(path: string): string {
  return `Z:${resolve(path).replaceAll('/', '\\')}`;
}

/** The variable that puts these Linux folders at the front of a Windows program's `PATH`. */
export function windowsPathWith(...folders: string[]): { WINEPATH: string } {
  return { WINEPATH: folders.map(toWindowsPath).join(';') };
}

/**
 * This checkout's prefix of that name, cloned from the template on first use for a few megabytes. Runs that overlap in
 * one checkout need different names: put the process id in it, and `remove` it afterwards.
 */
export async function openPrefix(wine: Wine, name: string, template = wine.template): Promise<Prefix> {
  if (!/^[\w.-]+$/.test(name)) throw new Error(`A prefix's name holds only letters, digits and "_.-": ${name}`);
  const path = join(wine.home, 'prefixes', `${CHECKOUT_KEY}-${name}`);
  await ensureBuilt(path, async () => cloneFolder(template, path));
  return prefixAt(wine, path);
}

/** A template for `openPrefix` in this folder: Wine's own, as `prepare` has left it. It is made once. */
export function deriveTemplate(
  wine: Wine,
  folder: string,
  prepare: (prefix: Prefix) => Promise<void>,
): Promise<string> {
  return ensureBuilt(folder, async () => {
    cloneFolder(wine.template, folder);
    const prefix = prefixAt(wine, folder);
    // Stopping saves the registry.
    await prepare(prefix).finally(() => prefix.stop());
  });
}

/** Has Wine fill the template prefix. */
export async function bootTemplate(wine: Wine, report: Report): Promise<void> {
  report(`Making a Wine prefix in ${wine.template} (0.8 GB)`);
  const template = prefixAt(wine, wine.template);
  const { command, args, env } = template.program('wineboot', ['--init'], {
    env: { WINEDLLOVERRIDES: BOOT_OVERRIDES },
  });
  try {
    await run(command, args, { env });
    // The registry is on disk only once the server has ended.
    await template.ended();
  } finally {
    await template.stop();
  }
}

function prefixAt(wine: Wine, path: string): Prefix {
  const environment = (options: RunOptions = {}): NodeJS.ProcessEnv => ({
    ...process.env,
    WINELOADER: wine.loader,
    WINESERVER: wine.server,
    WINEPREFIX: path,
    WINEDEBUG: process.env.WINEDEBUG ?? '-all',
    WINEDLLOVERRIDES: DLL_OVERRIDES,
    // Wine gives a transparent window, such as a WPF menu, a visual with alpha. A thread that still draws for the old one
    // gets BadMatch, which ends the app.
    XLIB_SKIP_ARGB_VISUALS: '1',
    LANG: 'C.UTF-8',
    LC_ALL: 'C.UTF-8',
    NODE_PATH: toWindowsPath(wine.nodeModules),
    // Never the user's own screen by accident.
    DISPLAY: options.display,
    WAYLAND_DISPLAY: undefined,
    ...options.env,
  });
  const program: Prefix['program'] = (exe, args, options) => ({
    command: wine.loader,
    args: [exe, ...args],
    env: environment(options),
  });
  const ended = () => run(wine.server, ['--wait'], { env: environment() });
  const stop = async () => {
    // This fails when no server runs, which is the state we want.
    await run(wine.server, ['-k'], { env: environment() }).catch(() => undefined);
    await ended();
  };
  return {
    path,
    program,
    node: (args, options) => program(wine.nodeExe, args, options),
    ended,
    stop,
    async remove() {
      await stop();
      await rm(path, { recursive: true, force: true });
      await rm(`${path}.lock`, { force: true });
    },
  };
}

function cloneFolder(source: string, target: string): void {
  mkdirSync(target, { recursive: true });
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const from = join(source, entry.name);
    const to = join(target, entry.name);
    if (entry.name === COMPLETE_MARKER) continue;
    if (entry.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
    else if (entry.isDirectory()) cloneFolder(from, to);
    else if (SHAREABLE.test(entry.name)) linkSync(from, to);
    else copyFileSync(from, to);
  }
}
