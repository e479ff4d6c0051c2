/** Each tool runs in a process of its own, and times itself. The kernel tells what it and the app have spent. */
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Desktop } from 'paneproof';
import type { Reply, Work } from './contender.ts';

export const PYTHON = '/usr/bin/python3';
export const here = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

/** The command for a script, which is compiled first: a loader's memory would count as the tool's. */
export function typescript(file: string): string[] {
  const outfile = here(`../../node_modules/.cache/bench/${file.replace(/ts$/, 'mjs')}`);
  const paneproof = here('../../dist/api/public.js');
  buildSync({
    entryPoints: [here(file)],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    alias: { paneproof },
    external: [paneproof, '@crowecawcaw/xa11y'],
  });
  return [process.execPath, outfile];
}

const COMMANDS = {
  paneproof: typescript('paneproof.ts'),
  xa11y: typescript('xa11y.ts'),
  dogtail: [PYTHON, here('contender.py'), 'dogtail'],
  pyatspi: [PYTHON, here('contender.py'), 'pyatspi'],
  Collection: [PYTHON, here('contender.py'), 'collection'],
};
export type ToolName = keyof typeof COMMANDS;
export const TOOLS = Object.keys(COMMANDS) as ToolName[];

export class Hung extends Error {}
export class Failed extends Error {}

/** The CPU time of all of a process's threads so far, in milliseconds. */
export function cpuTime(pid: number): number {
  const nanoseconds = (thread: string): number => {
    try {
      return Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10);
    } catch {
      // The thread has just ended.
      return 0;
    }
  };
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + nanoseconds(thread), 0) / 1e6;
}

/** The most memory that a process has had resident, in megabytes. */
export function peakMemory(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

export class Contender {
  readonly name: ToolName;
  readonly pid: number;
  readonly #child: ChildProcessByStdio<Writable, Readable, Readable>;
  readonly #lines: AsyncIterator<string>;
  readonly #exited: Promise<unknown>;
  readonly #timeout: number;
  #complaints = '';

  /** A tool that takes longer than `timeout` for one piece of work has hung. */
  constructor(name: ToolName, desktop: Desktop, timeout: number) {
    this.#timeout = timeout;
    const [command = '', ...args] = COMMANDS[name];
    this.name = name;
    this.#child = spawn(command, args, { env: { ...process.env, ...desktop.env } });
    this.pid = this.#child.pid ?? 0;
    this.#exited = once(this.#child, 'exit');
    this.#lines = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
    this.#child.stderr.on('data', (text: Buffer) => {
      this.#complaints = (this.#complaints + text).slice(-2000);
    });
  }

  async ask(work: Work, ...args: unknown[]): Promise<Reply> {
    this.#child.stdin.write(`${JSON.stringify([work, ...args])}\n`);
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), this.#timeout);
    const { value, done } = await this.#lines.next();
    clearTimeout(timer);
    if (this.#child.killed) throw new Hung(`${this.name} hung at ${work}`);
    const reply = done ? undefined : (JSON.parse(value) as Reply);
    if (reply && !reply.error) return reply;
    throw new Failed(`${this.name} failed at ${work}: ${reply?.error ?? 'it ended'}\n${this.#complaints}`);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#child.kill();
    await this.#exited;
  }
}
