import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, open, rm } from 'node:fs/promises';
import { constants, tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Prefix } from './prefix.js';

const SCREEN = '1280x800x24';
const SERVER_CRASH = 'wineserver crashed';
const COPY_INTERVAL = 200;
/** A shell reports a signal as this plus its number. */
const SIGNALLED = 128;

export interface ScreenOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  stdin?: 'inherit' | 'ignore';
}

/** Runs a program in the prefix, on a screen of its own, and then deletes the prefix. Resolves to its exit status. */
export async function runOnScreen(
  prefix: Prefix,
  [exe, ...args]: readonly [string, ...string[]],
  { env: variables, cwd, stdin = 'ignore' }: ScreenOptions = {},
): Promise<number> {
  const folder = await mkdtemp(path.join(tmpdir(), 'paneproof-wine-'));
  const outputs = [await openRelay(folder, 'stdout'), await openRelay(folder, 'stderr')];
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', SCREEN, '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let interruption: NodeJS.Signals | undefined;
  // Ending the prefix ends the run, and this process stays to clear up after it.
  const stop = (signal: NodeJS.Signals): void => {
    interruption = signal;
    void prefix.stop();
  };
  // Node has an error in place of SIGPIPE, when a reader such as `head` has had enough.
  const onClosedOutput = (): void => stop('SIGPIPE');
  process.on('SIGINT', stop).on('SIGTERM', stop).stdout.on('error', onClosedOutput);
  try {
    const ended = once(xvfb, 'exit').then(() => Promise.reject(new Error('Xvfb did not start.')));
    const display = `:${String(await Promise.race([once(xvfb.stdout, 'data'), ended])).trim()}`;
    const { command, args: all, env } = prefix.program(exe, args, { display, env: variables });
    const child = spawn(command, all, { env, cwd, stdio: [stdin, ...outputs.map(({ fd }) => fd)] });
    const exit = once(child, 'exit');
    for (;;) {
      const status = await Promise.race([exit, delay(COPY_INTERVAL)]);
      // A program that waits for a server which has crashed waits for ever.
      for (const output of outputs)
        if ((await output.copy()).includes(SERVER_CRASH)) void prefix.ended().then(() => child.kill('SIGKILL'));
      const signal: NodeJS.Signals | undefined = interruption ?? status?.[1];
      if (status) return signal ? SIGNALLED + constants.signals[signal] : status[0];
    }
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
    await prefix.remove();
    xvfb.kill();
    for (const output of outputs) await output.close();
    await rm(folder, { recursive: true });
    process.stdout.off('error', onClosedOutput);
  }
}

/** node.exe cannot write to a Unix pipe or terminal, so a program's output goes to a file and is copied on. */
async function openRelay(folder: string, stream: 'stdout' | 'stderr') {
  const file = path.join(folder, stream);
  const writer = await open(file, 'a');
  const reader = await open(file, 'r');
  return {
    fd: writer.fd,
    // Each read goes on where the last one ended.
    async copy(): Promise<Buffer> {
      const bytes = await reader.readFile();
      process[stream].write(bytes);
      return bytes;
    },
    close: () => Promise.all([writer.close(), reader.close()]),
  };
}
