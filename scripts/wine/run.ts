import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, open, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * Runs a command to its end and resolves to its standard output; a failure carries all that it printed.
 * Output goes through files, because Wine's background processes would hold a pipe open after the command has ended.
 */
export async function run(
  command: string,
  args: readonly string[],
  options: Pick<SpawnOptions, 'cwd' | 'env'> = {},
): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'paneproof-run-'));
  const paths = [join(folder, 'stdout'), join(folder, 'stderr')];
  const files = await Promise.all(paths.map((path) => open(path, 'w')));
  try {
    const child = spawn(command, args, { ...options, stdio: ['ignore', ...files.map((file) => file.fd)] });
    const [code, signal] = await once(child, 'exit');
    const [stdout = '', stderr = ''] = await Promise.all(paths.map((path) => readFile(path, 'utf8')));
    if (code !== 0) {
      throw new Error(`\`${[command, ...args].join(' ')}\` ended with ${signal ?? code}:\n${stdout}${stderr}`);
    }
    return stdout;
  } finally {
    await Promise.all(files.map((file) => file.close()));
    await rm(folder, { recursive: true });
  }
}
