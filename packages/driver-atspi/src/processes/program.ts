import { once } from 'node:events';
import {
  AppLifetime,
  type AppProcesses,
  type ExitStatus,
  messageOf,
  type OutputSink,
  PaneproofError,
  UNKNOWN_STATUS,
  waitForProcesses,
  within,
} from '@paneproof/model';
import { ExitWatch } from './exit-watch.js';
import { activityOf, isEnding, processInfo } from './proc.js';
import type { Started, Workspace } from './workspace.js';

export type Program = AppProcesses & { includes(pid: number): boolean };

/** A helper that outlives the app may hold its output open for ever. */
const OUTPUT_TIMEOUT = 200;

export async function launchProgram(
  workspace: Workspace,
  { command, args, env, cwd }: { command: string; args: readonly string[]; env: NodeJS.ProcessEnv; cwd?: string },
  pidsWithWindows: () => Promise<number[]>,
  print: OutputSink,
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

  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (chunk: string) => print(stream, chunk));
  }
  const drained = new Promise((resolve) => child.once('close', resolve));
  const firstExit = new Promise<ExitStatus>((resolve) =>
    child.once('exit', (code, signal) => resolve({ code, signal })),
  );
  let gone = false;

  const lifetime = new AppLifetime(pid, firstExit, {
    members: () => family.members(),
    withWindows: async () => (await pidsWithWindows()).filter((each) => family.includes(each)),
    isEnding,
    exists: (each) => processInfo(each) !== undefined,
    activity: activityOf,
    watch: (each) => new ExitWatch(each),
  });
  const exited = lifetime.ended.then(async ({ status, leftHelpers }) => {
    if (!leftHelpers) markGone();
    await within(OUTPUT_TIMEOUT, drained);
    return status;
  });
  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;
  function markGone(): void {
    if (!gone) forget();
    gone = true;
  }

  return {
    pid,
    exited,
    includes: (other) => !gone && ((other === pid && isRunning()) || family.includes(other)),
    showsWindow: (owner) => lifetime.showsWindow(owner),
    mayHaveEnded: () => lifetime.mayHaveEnded(),
    kill: async () => {
      if (!gone) await family.end();
      markGone();
    },
    dispose: () => {
      lifetime.dispose();
      child.stdout?.destroy();
      child.stderr?.destroy();
    },
  };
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
  const watch = new ExitWatch(pid);
  const exited = (async (): Promise<ExitStatus> => {
    await waitForProcesses(() => !disposed && processInfo(pid) !== undefined, { background: true });
    return processInfo(pid) ? new Promise(() => {}) : (watch.status() ?? UNKNOWN_STATUS);
  })();
  return {
    pid,
    exited,
    includes: (other) => {
      if (other === pid) return true;
      let info = processInfo(other);
      while (info && info.pid !== pid) info = processInfo(info.parent);
      return info !== undefined;
    },
    showsWindow: () => {},
    mayHaveEnded: () => isEnding(pid),
    kill: async () => {},
    dispose: () => {
      disposed = true;
      watch.close();
    },
  };
}
