/** One running app, with every tool attached to it. */
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { openDesktop } from 'paneproof';
import type { Reply, Work } from './contender.ts';
import { Contender, cpuTime, Failed, Hung, here, PYTHON, TOOLS, type ToolName } from './processes.ts';

/** What one tool took for one kind of work, in milliseconds, a run each. */
export interface Runs {
  times: number[];
  appCpu: number[];
}

/** A tool that hung has no runs. */
export type Results = Partial<Record<ToolName, Runs | 'hung'>>;

export interface Contest {
  rounds: number;
  only?: ToolName[];
  run(tool: Contender): Promise<Reply>;
  /** Throws unless the answer is right. `ours` is paneproof's first. */
  check(answer: unknown, ours: unknown): void;
}

export const workbench = (widgets: number): string[] => [
  PYTHON,
  here('../../fixtures/gtk3/workbench.py'),
  `${widgets}`,
];

/** Quick work is repeated within a turn for this long, so that its median rests on many runs. */
const TURN = 400;
const TIMEOUT = 30_000;

export class Stage {
  readonly #tools = new Map<ToolName, Contender>();

  static async open([command = '', ...args]: string[], timeout = TIMEOUT): Promise<Stage> {
    const desktop = await openDesktop();
    const child = spawn(command, args, {
      env: { ...process.env, ...desktop.env },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const stage = new Stage(
      desktop,
      child.pid ?? 0,
      createInterface({ input: child.stdout })[Symbol.asyncIterator](),
      timeout,
    );
    const app = await desktop.attach({ pid: stage.pid, timeout: timeout });
    await app.locator('button').first().waitFor({ timeout: timeout });
    return stage;
  }

  private constructor(
    private readonly desktop: Awaited<ReturnType<typeof openDesktop>>,
    readonly pid: number,
    private readonly lines: AsyncIterator<string>,
    private readonly timeout: number,
  ) {}

  async tool(name: ToolName): Promise<Contender> {
    const known = this.#tools.get(name);
    if (known) return known;
    const tool = new Contender(name, this.desktop, this.timeout);
    this.#tools.set(name, tool);
    await tool.ask('attach', this.pid);
    return tool;
  }

  /** Has the workbench add or remove its button Newcomer, and says when it did, by the monotonic clock. */
  async toggleNewcomer(): Promise<number> {
    process.kill(this.pid, 'SIGUSR1');
    return Number((await this.lines.next()).value) / 1e6;
  }

  /** The tools take turns, each round starting with the next. One run of ours goes first, and is not counted. */
  async compete({ rounds, only = TOOLS, run, check }: Contest): Promise<Results> {
    const tools: Contender[] = [];
    for (const name of only) tools.push(await this.tool(name));
    const { answer: ours } = await run(await this.tool('paneproof'));
    const results: Results = {};
    for (let round = 0; round < rounds; round++) {
      for (const tool of [...tools.slice(round % tools.length), ...tools.slice(0, round % tools.length)]) {
        const runs = results[tool.name] ?? { times: [], appCpu: [] };
        if (runs === 'hung') continue;
        const didHang = await this.#turn(tool, runs, async () => {
          // A peer fails when a widget goes away under its walk, and gets that run once more.
          const reply = await run(tool).catch((error: unknown) =>
            error instanceof Failed && tool.name !== 'paneproof' ? run(tool) : Promise.reject(error),
          );
          try {
            check(reply.answer, ours);
          } catch (cause) {
            throw new Error(`${tool.name} gave another answer`, { cause });
          }
          return reply;
        });
        results[tool.name] = didHang ? 'hung' : runs;
      }
    }
    return results;
  }

  async #turn(tool: Contender, runs: Runs, run: () => Promise<Reply>): Promise<boolean> {
    try {
      for (const end = performance.now() + TURN; performance.now() < end; ) {
        const before = cpuTime(this.pid);
        runs.times.push((await run()).milliseconds);
        runs.appCpu.push(cpuTime(this.pid) - before);
      }
      return false;
    } catch (error) {
      if (!(error instanceof Hung) || tool.name === 'paneproof') throw error;
      this.#tools.delete(tool.name);
      return true;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const tool of this.#tools.values()) await tool[Symbol.asyncDispose]();
    process.kill(this.pid, 'SIGKILL');
    await this.desktop.close();
  }
}

export const asking =
  (work: Work, ...args: unknown[]): Contest['run'] =>
  (tool) =>
    tool.ask(work, ...args);
