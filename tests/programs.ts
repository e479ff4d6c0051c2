/** Runs our command line, Node scripts and whole Playwright projects, as a user would. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const CLI = path.join(ROOT, 'dist', 'cli', 'main.js');
export const PLAYWRIGHT = path.join(ROOT, 'node_modules', '@playwright', 'test', 'cli.js');

/** Our own environment, without what Playwright and npm have put there. */
export function cleanEnv(more: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const own =
    /^(PW_|PLAYWRIGHT_(?!BROWSERS)|TEST_(WORKER|PARALLEL)_INDEX|FORCE_COLOR|NO_COLOR|DEBUG_COLORS|npm_(package|lifecycle|config_local_prefix))/;
  return { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name))), ...more };
}

export async function run(
  command: string,
  args: string[],
  { env = {}, ...options }: { cwd?: string; env?: NodeJS.ProcessEnv; uid?: number; gid?: number } = {},
) {
  const child = spawn(command, args, { cwd: ROOT, ...options, env: cleanEnv(env), stdio: ['ignore', 'pipe', 'pipe'] });
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  // Iterating would close a pipe while Node still flushes it on another thread, at which Wine 10's server may crash.
  child.stdout.on('data', (chunk) => stdout.push(chunk));
  child.stderr.on('data', (chunk) => stderr.push(chunk));
  const [status] = await once(child, 'close');
  const text = (chunks: Buffer[]) => stripVTControlCharacters(Buffer.concat(chunks).toString());
  return { status: status as number | null, stdout: text(stdout), stderr: text(stderr) };
}

export const node = (args: string[], options?: Parameters<typeof run>[2]) => run(process.execPath, args, options);
export const paneproof = (args: string[], options?: Parameters<typeof run>[2]) => node([CLI, ...args], options);

export async function writeFiles(folder: string, files: Record<string, string>): Promise<string> {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), content);
  }
  return folder;
}

/** A Playwright project in a folder inside this checkout, where `paneproof` resolves to the build. */
export async function playwrightProject(folder: string, files: Record<string, string>) {
  const config =
    "export default { build: { external: ['**/dist/**'] }, fullyParallel: true, respectGitIgnore: false, outputDir: 'out' };";
  await writeFiles(folder, { 'playwright.config.ts': config, ...files });
  return (args: string[], env?: NodeJS.ProcessEnv) => node([PLAYWRIGHT, ...args], { cwd: folder, env });
}
