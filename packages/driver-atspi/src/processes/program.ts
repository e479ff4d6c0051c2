import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { type ExitStatus, messageOf, type Output, OutputBuffer, PaneproofError, within } from '@paneproof/model';
import { processInfo } from './proc.js';
import type { Started, Workspace } from './workspace.js';

/** The processes of one app. */
export interface Program {
  readonly pid: number;
  readonly exited: Promise<ExitStatus>;
  includes(pid: number): boolean;
  output(): Output;
  kill(): Promise<void>;
  dispose(): void;
}

/** Only a parent is told when a process ends; the others are polled. */
const EXIT_POLL = 20;
/** A helper that outlives the app may hold its output open for ever. */
const OUTPUT_PATIENCE = 200;

export async function launchProgram(
  workspace: Workspace,
  { command, args, env, cwd }: { command: string; args: readonly string[]; env: NodeJS.ProcessEnv; cwd?: string },
  pidsWithWindows: () => Promise<number[]>,
): Promise<Program> {
  let started: Started;
  try {
    started = workspace.start(command, args, { env, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  } catch (error) {
    // Node throws the rarer failures to start, and emits the common ones.
    throw error instanceof PaneproofError ? error : launchFailure(command, error as Error);
  }
  const { child, family, forget } = started;
  const { pid } = child;
  if (pid === undefined) throw launchFailure(command, (await once(child, 'error'))[0]);

  const buffers = { stdout: new OutputBuffer(), stderr: new OutputBuffer() };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (chunk: string) => buffers[stream].append(chunk));
  }
  const drained = new Promise((resolve) => child.once('close', resolve));
  const firstExit = new Promise<ExitStatus>((resolve) =>
    child.once('exit', (code, signal) => resolve({ code, signal })),
  );
  let gone = false;

  const exited = firstExit.then(async (status) => {
    // After a failure, what is left are helpers, unless one of them shows a window.
    const crashed =
      status.code !== 0 && !(await pidsWithWindows().catch(() => [])).some((owner) => family.includes(owner));
    const hadSuccessor = !crashed && (await outlive(() => family.members()));
    if (!crashed) markGone();
    await within(OUTPUT_PATIENCE, drained);
    // How a successor ended is told only to whoever adopted it.
    return hadSuccessor ? { code: null, signal: null } : status;
  });
  function markGone(): void {
    if (!gone) forget();
    gone = true;
  }

  return {
    pid,
    exited,
    includes: (other) => !gone && family.includes(other),
    output: () => ({ stdout: String(buffers.stdout), stderr: String(buffers.stderr) }),
    kill: async () => {
      if (!gone) await family.end();
      markGone();
    },
    dispose: () => {
      child.stdout?.destroy();
      child.stderr?.destroy();
    },
  };
}

/** A helper that follows its app out within this time was no successor. */
const HELPER_PATIENCE = 300;

/** Waits until there are no members, and says whether one carried on by itself. */
async function outlive(members: () => number[]): Promise<boolean> {
  const start = performance.now();
  for (let alive = members(); alive.length > 0; alive = members()) {
    while (alive.some(processInfo)) await delay(EXIT_POLL);
  }
  return performance.now() - start > HELPER_PATIENCE;
}

function launchFailure(command: string, error: NodeJS.ErrnoException): PaneproofError {
  const name = JSON.stringify(command);
  const isPath = command.includes('/');
  let message = `${name} could not be started: ${messageOf(error)}`;
  if (error.code === 'EACCES') message = `${name} is not an executable file`;
  if (error.code === 'ENOENT') {
    message = isPath ? `the command ${name} does not exist` : `the command ${name} was not found on the PATH`;
    message += /\s/.test(command)
      ? '\nIt is not run through a shell: put its arguments in args.'
      : '\nInstall it, or give its full path.';
  }
  return new PaneproofError('LAUNCH_FAILED', message, { cause: error });
}

/** A process that something else started, with its descendants. It is never ended from here. */
export function attachProgram(pid: number): Program {
  let disposed = false;
  const exited = (async (): Promise<ExitStatus> => {
    while (!disposed && processInfo(pid)) await delay(EXIT_POLL, undefined, { ref: false });
    return processInfo(pid) ? new Promise(() => {}) : { code: null, signal: null };
  })();
  return {
    pid,
    exited,
    includes: (other) => {
      let info = processInfo(other);
      while (info && info.pid !== pid) info = processInfo(info.parent);
      return info !== undefined;
    },
    output: () => ({ stdout: '', stderr: '' }),
    kill: async () => {},
    dispose: () => {
      disposed = true;
    },
  };
}
