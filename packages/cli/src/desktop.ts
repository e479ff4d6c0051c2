import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { type DesktopOptions, openDesktop } from '@paneproof/api';
import { messageOf, PaneproofError } from '@paneproof/model';

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** What shells add to a signal's number. */
const SIGNALLED = 128;

/** Runs a command inside a private desktop, and resolves to its exit status. */
export async function runInDesktop(
  [command = '', ...args]: string[],
  { size, scale }: DesktopOptions,
): Promise<number> {
  const desktop = await openDesktop({ headless: true, size, scale });
  try {
    const child = spawn(command, args, { stdio: 'inherit', env: { ...process.env, ...desktop.env } });
    for (const signal of FORWARDED) process.on(signal, () => child.kill(signal));
    const [code, signal] = (await once(child, 'exit').catch((error: NodeJS.ErrnoException) => {
      const problem = error.code === 'ENOENT' ? 'was not found' : `could not be started: ${messageOf(error)}`;
      throw new PaneproofError('LAUNCH_FAILED', `the command ${JSON.stringify(command)} ${problem}`);
    })) as [number | null, NodeJS.Signals];
    return code ?? SIGNALLED + constants.signals[signal];
  } finally {
    await desktop.close();
  }
}
