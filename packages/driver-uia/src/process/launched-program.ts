import {
  AppLifetime,
  type ExitStatus,
  type ExitWatch,
  type LaunchRequest,
  type Output,
  type OutputSink,
  PaneproofError,
  waitForProcesses,
  within,
} from '@paneproof/model';
import { commandLineOf } from './command-line.js';
import { createProcess } from './create-process.js';
import type { Environment } from './environment.js';
import { findProgram } from './find-program.js';
import { Job } from './job.js';
import { type OutputPipe, openOutputPipe } from './output-pipe.js';
import { Process } from './process.js';
import { KILL_TIMEOUT, type Program } from './program.js';

/** A helper that outlives the app may hold its output open for ever. */
const OUTPUT_TIMEOUT = 200;

type Pipes = Record<keyof Output, OutputPipe>;

export async function launchProgram(
  { command, args, cwd = process.cwd() }: LaunchRequest & { command: string },
  environment: Environment,
  withWindows: (pids: ReadonlySet<number>) => number[],
  print: OutputSink,
  signal: AbortSignal,
): Promise<Program> {
  const file = findProgram(command, cwd, environment);
  if (!file) throw notFound(command);
  const line = commandLineOf(file, args, environment.get('ComSpec') ?? process.env.ComSpec ?? 'cmd.exe');
  const pipes = {
    stdout: await openOutputPipe((text) => print('stdout', text)),
    stderr: await openOutputPipe((text) => print('stderr', text)),
  };
  using stdout = pipes.stdout.writeEnd;
  using stderr = pipes.stderr.writeEnd;
  const job = new Job();
  try {
    signal.throwIfAborted();
    return new LaunchedProgram(
      createProcess({ ...line, cwd, environment, stdout, stderr }, job),
      job,
      pipes,
      withWindows,
    );
  } catch (error) {
    job[Symbol.dispose]();
    throw error;
  }
}

function notFound(command: string): PaneproofError {
  const problem = /[\\/:]/.test(command) ? 'does not exist' : 'was not found on the PATH';
  const advice = /\s[-/]|^[^\\/]*\s/.test(command)
    ? 'It is not run through a shell: put its arguments in args.'
    : 'Install it, or give its full path.';
  return new PaneproofError('LAUNCH_FAILED', `the command ${JSON.stringify(command)} ${problem}\n${advice}`);
}

/** Everything in the job that the launch went into. */
class LaunchedProgram implements Program {
  readonly pid: number;
  readonly exited: Promise<ExitStatus>;
  readonly #job: Job;
  readonly #pipes: Pipes;
  readonly #lifetime: AppLifetime;
  /** The processes that are held open for their exit status. */
  readonly #watched = new Map<number, Process>();
  /** Closes the first process's handle. While that is open, Windows gives its id to no other process. */
  readonly #releaseFirst: () => void;
  #disposed = false;

  constructor(first: Process, job: Job, pipes: Pipes, withWindows: (pids: ReadonlySet<number>) => number[]) {
    this.pid = first.pid;
    this.#job = job;
    this.#pipes = pipes;
    const firstExit = untilExit(first);
    this.#releaseFirst = () => void firstExit.then(() => first[Symbol.dispose]());
    this.#lifetime = new AppLifetime(first.pid, firstExit, {
      members: () => [...this.pids()],
      withWindows: async () => withWindows(this.pids()),
      isEnding: (pid) => !this.pids().has(pid),
      // The job stops listing a process a moment before that has an exit status.
      exists: (pid) => this.pids().has(pid) || (this.#watched.has(pid) && !statusOf(this.#watched.get(pid))),
      activity: (pid) => {
        using member = Process.open(pid);
        return member?.activity;
      },
      watch: (pid) => this.#watch(pid),
    });
    this.exited = this.#lifetime.ended.then(async ({ status }) => {
      await within(OUTPUT_TIMEOUT, Promise.all([pipes.stdout.ended, pipes.stderr.ended]));
      return status;
    });
  }

  pids(): Set<number> {
    return new Set(this.#disposed ? [] : this.#job.pids());
  }

  showsWindow(pid: number): void {
    this.#lifetime.showsWindow(pid);
  }

  mayHaveEnded(): boolean {
    return this.#lifetime.mayHaveEnded();
  }

  async kill(): Promise<void> {
    // Closing the job has ended its processes.
    if (this.#disposed) return;
    // The job stops listing a process a moment before that has let go of its files.
    const members = this.#job.pids().flatMap((pid) => Process.open(pid) ?? []);
    this.#job.terminate();
    await waitForProcesses(() => members.some(({ exitCode }) => exitCode === undefined), { timeout: KILL_TIMEOUT });
    for (const member of members) member[Symbol.dispose]();
  }

  dispose(): void {
    this.#disposed = true;
    this.#lifetime.dispose();
    this.#releaseFirst();
    this.#job[Symbol.dispose]();
    for (const pipe of Object.values(this.#pipes)) pipe.close();
  }

  #watch(pid: number): ExitWatch {
    const member = Process.open(pid);
    if (member) this.#watched.set(pid, member);
    return {
      status: () => statusOf(this.#watched.get(pid)),
      close: () => {
        this.#watched.delete(pid);
        member?.[Symbol.dispose]();
      },
    };
  }
}

function statusOf(member: Process | undefined): ExitStatus | undefined {
  const code = member?.exitCode;
  return code === undefined ? undefined : { code, signal: null };
}

/** It polls, since waiting on the handle would hold a thread for as long as the app runs. */
async function untilExit(first: Process): Promise<ExitStatus> {
  await waitForProcesses(() => first.exitCode === undefined);
  return { code: first.exitCode ?? null, signal: null };
}
