import { setTimeout as delay } from 'node:timers/promises';
import { type ExitStatus, type LaunchRequest, type Output, PaneproofError, within } from '@paneproof/model';
import { commandLineOf } from './command-line.js';
import { createProcess } from './create-process.js';
import type { Environment } from './environment.js';
import { findProgram } from './find-program.js';
import { Job } from './job.js';
import { type OutputPipe, openOutputPipe } from './output-pipe.js';
import { Process } from './process.js';
import { EXIT_POLL, KILL_TIMEOUT, type Program } from './program.js';

/** A helper that outlives the app may hold its output open for ever. */
const OUTPUT_TIMEOUT = 200;

type Pipes = Record<keyof Output, OutputPipe>;

export async function launchProgram(
  { command, args, cwd = process.cwd() }: LaunchRequest & { command: string },
  environment: Environment,
  withWindows: (pids: ReadonlySet<number>) => number[],
  signal: AbortSignal,
): Promise<Program> {
  const file = findProgram(command, cwd, environment);
  if (!file) throw notFound(command);
  const line = commandLineOf(file, args, environment.get('ComSpec') ?? process.env.ComSpec ?? 'cmd.exe');
  const pipes = { stdout: await openOutputPipe(), stderr: await openOutputPipe() };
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
  /** Held open for their exit status: the first process, and each that has been seen with a window. */
  readonly #notable: Process[];
  readonly #withWindows: (pids: ReadonlySet<number>) => number[];

  constructor(first: Process, job: Job, pipes: Pipes, withWindows: (pids: ReadonlySet<number>) => number[]) {
    this.pid = first.pid;
    this.#job = job;
    this.#pipes = pipes;
    this.#notable = [first];
    this.#withWindows = withWindows;
    this.exited = this.#untilExit(first);
  }

  pids(): Set<number> {
    return new Set(this.#job.pids());
  }

  output(): Output {
    return { stdout: String(this.#pipes.stdout.text), stderr: String(this.#pipes.stderr.text) };
  }

  async kill(): Promise<void> {
    // The job stops listing a process a moment before that has let go of its files.
    const members = this.#job.pids().flatMap((pid) => Process.open(pid) ?? []);
    this.#job.terminate();
    const giveUp = performance.now() + KILL_TIMEOUT;
    while (members.some(({ exitCode }) => exitCode === undefined) && performance.now() < giveUp) await delay(EXIT_POLL);
    for (const member of members) member[Symbol.dispose]();
  }

  dispose(): void {
    this.#job[Symbol.dispose]();
    for (const pipe of Object.values(this.#pipes)) pipe.close();
  }

  async #untilExit(first: Process): Promise<ExitStatus> {
    while (first.exitCode === undefined) await delay(EXIT_POLL);
    for (let pids = this.pids(); pids.size > 0; pids = this.pids()) {
      const showing = this.#withWindows(pids);
      const unknown = showing.filter((pid) => !this.#notable.some((known) => known.pid === pid));
      for (const pid of new Set(unknown)) this.#notable.push(...[Process.open(pid) ?? []].flat());
      // After a failure, what is left are helpers, unless one of them shows a window.
      if (showing.length === 0 && this.#notable.at(-1)?.exitCode) break;
      await delay(EXIT_POLL);
    }
    await within(OUTPUT_TIMEOUT, Promise.all([this.#pipes.stdout.ended, this.#pipes.stderr.ended]));
    // A launcher's status says only that it started its successor.
    const code = this.#notable.at(-1)?.exitCode ?? null;
    for (const each of this.#notable) each[Symbol.dispose]();
    return { code, signal: null };
  }
}
