import { unlessFails, waitForProcesses } from '@paneproof/model';
import { allPids, environmentOf, processInfo } from './proc.js';

const POLL = 5;
/** How long a process gets to end by itself, and how long the kernel gets to end it. */
const TERM_TIMEOUT = 1000;
const KILL_TIMEOUT = 3000;

/**
 * The processes that came from something we started. A launcher's child may leave its parent, a daemon its session, and
 * a browser may overwrite its environment; so any one of the three ties counts. A process's name never does.
 */
export class Family {
  readonly #sessions: ReadonlySet<number>;
  readonly #marker: string;

  /** `marker` is the start of an environment entry that only these processes carry. */
  constructor(sessions: Iterable<number>, marker: string) {
    this.#sessions = new Set(sessions);
    this.#marker = marker;
  }

  includes(pid: number): boolean {
    return this.#isMember(pid, new Map());
  }

  members(): number[] {
    const known = new Map<number, boolean>();
    return allPids().filter((pid) => this.#isMember(pid, known));
  }

  /** `known` holds the answers of one look at the machine, in which many processes share their ancestors. */
  #isMember(pid: number, known: Map<number, boolean>): boolean {
    const earlier = known.get(pid);
    if (earlier !== undefined) return earlier;
    known.set(pid, false);
    const info = pid > 1 && pid !== process.pid ? processInfo(pid) : undefined;
    if (!info || info.isKernel) return false;
    const isMember =
      this.#sessions.has(info.session) ||
      environmentOf(pid).some((entry) => entry.startsWith(this.#marker)) ||
      this.#isMember(info.parent, known);
    known.set(pid, isMember);
    return isMember;
  }

  /** Ends them all, stopped ones too, and resolves when they are gone. */
  async end(): Promise<void> {
    const members = this.members();
    if (members.length === 0) return;
    // One whose only tie was its parent loses that when the parent ends.
    const known = members.flatMap((pid) => processInfo(pid) ?? []);
    const remaining = (): number[] => [
      ...known.filter(({ pid, started }) => processInfo(pid)?.started === started).map(({ pid }) => pid),
      ...this.members(),
    ];
    signalAll(members, 'SIGTERM');
    signalAll(members, 'SIGCONT');
    await whenGone(members, TERM_TIMEOUT);
    const giveUp = performance.now() + KILL_TIMEOUT;
    for (let left = remaining(); left.length > 0 && performance.now() < giveUp; left = remaining()) {
      signalAll(left, 'SIGKILL');
      await whenGone(left, giveUp - performance.now());
    }
  }
}

function signalAll(pids: number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    unlessFails('signalling a process, which may have ended', () => process.kill(pid, signal));
  }
}

function whenGone(pids: number[], timeout: number): Promise<void> {
  return waitForProcesses(() => pids.some(processInfo), { timeout, interval: POLL });
}
