import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, open, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Prefix } from '../../scripts/wine/index.js';

const SCREEN = '1280x800x24';
const COPY_INTERVAL = 200;

/** Runs node.exe in the prefix, on a screen of its own, and then deletes the prefix. True if it succeeded. */
export async function runUnderWine(
  prefix: Prefix,
  args: readonly string[],
  variables: NodeJS.ProcessEnv,
): Promise<boolean> {
  const folder = await mkdtemp(path.join(tmpdir(), 'paneproof-wine-'));
  // node.exe cannot write to a Unix pipe or terminal, so its output is copied on from a file.
  const file = path.join(folder, 'output');
  const log = await open(file, 'a');
  let copied = 0;
  const copy = async (): Promise<void> => {
    const news = (await readFile(file)).subarray(copied);
    copied += news.length;
    process.stdout.write(news);
  };
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', SCREEN, '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  // Ending the prefix ends the run, and this process stays to clear up after it.
  const stop = (): void => void prefix.stop();
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    const ended = once(xvfb, 'exit').then(() => Promise.reject(new Error('Xvfb did not start.')));
    const display = `:${String(await Promise.race([once(xvfb.stdout, 'data'), ended])).trim()}`;
    const { command, args: all, env } = prefix.node(args, { display, env: variables });
    const exit = once(spawn(command, all, { env, stdio: ['ignore', log.fd, log.fd] }), 'exit');
    for (;;) {
      const status = await Promise.race([exit, delay(COPY_INTERVAL)]);
      await copy();
      if (status) return status[0] === 0;
    }
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
    await prefix.remove();
    xvfb.kill();
    await log.close();
    await rm(folder, { recursive: true });
  }
}
