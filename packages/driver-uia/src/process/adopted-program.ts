import { type ExitStatus, PaneproofError, waitForProcesses } from '@paneproof/model';
import { listProcesses, Process } from './process.js';
import { KILL_TIMEOUT, type Program } from './program.js';

/** Listing every process takes some milliseconds, so a list serves this long. */
const LIST_LIFE = 250;

/** A process that something else started, and its descendants: an app that is attached, or one that Windows activated. */
export class AdoptedProgram implements Program {
  readonly exited: Promise<ExitStatus>;
  readonly #first: Process;
  readonly #members = new Map<number, Process>();
  #listedAt = Number.NEGATIVE_INFINITY;
  #disposed = false;

  /** Only with `launchedAt` can it be ended from here, and then only if it started after that. */
  constructor(
    readonly pid: number,
    readonly launchedAt?: bigint,
  ) {
    const first = Process.open(pid);
    if (!first) {
      const exists = listProcesses().some((entry) => entry.pid === pid);
      throw exists
        ? new PaneproofError('ACCESS_DENIED', `Windows denies access to process ${pid}. It may belong to another user.`)
        : new PaneproofError('APP_EXITED', `process ${pid} has exited`);
    }
    this.#first = first;
    this.#members.set(pid, first);
    this.exited = this.#untilExit();
  }

  pids(): Set<number> {
    if (!this.#disposed && performance.now() - this.#listedAt > LIST_LIFE) this.#findDescendants();
    return new Set(this.#running().map(({ pid }) => pid));
  }

  showsWindow(): void {}

  mayHaveEnded(): boolean {
    return !this.#disposed && this.#first.exitCode !== undefined;
  }

  async kill(): Promise<void> {
    if (this.launchedAt === undefined || this.#disposed) return;
    // The launch only woke a copy that was running. It is left alone, and to the caller it is over.
    if (this.#first.startedAt < this.launchedAt) return this.dispose();
    this.#findDescendants();
    for (const member of this.#running()) member.terminate();
    await waitForProcesses(() => this.#running().length > 0, { timeout: KILL_TIMEOUT });
    if (this.#running().length > 0) this.dispose();
  }

  dispose(): void {
    this.#disposed = true;
    for (const member of this.#members.values()) member[Symbol.dispose]();
    this.#members.clear();
  }

  #running(): Process[] {
    return [...this.#members.values()].filter(({ exitCode }) => exitCode === undefined);
  }

  #findDescendants(): void {
    this.#listedAt = performance.now();
    const entries = listProcesses();
    // A Map's iterator also visits what is added on the way.
    for (const parent of this.#members.values()) {
      for (const { pid } of entries.filter((entry) => entry.parent === parent.pid && !this.#members.has(entry.pid))) {
        const child = Process.open(pid);
        // One that is older than its parent is the child of an earlier process with that id.
        if (child && child.startedAt >= parent.startedAt) this.#members.set(pid, child);
        else child?.[Symbol.dispose]();
      }
    }
  }

  async #untilExit(): Promise<ExitStatus> {
    await waitForProcesses(() => !this.#disposed && this.#first.exitCode === undefined);
    if (!this.#disposed) return { code: this.#first.exitCode ?? null, signal: null };
    return this.launchedAt === undefined ? new Promise(() => undefined) : { code: null, signal: null };
  }
}
