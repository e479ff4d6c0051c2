import { setTimeout as delay } from 'node:timers/promises';
import { type ExitStatus, FAULT_SIGNALS } from '@paneproof/model';
import { ExitWatch } from './exit-watch.js';
import { type Family, whenGone } from './family.js';
import { isEnding, type ProcessInfo, processInfo, sinceBoot } from './proc.js';

/** Only a parent is told when a process ends; the others are polled. */
export const EXIT_POLL = 20;
/** A process that follows the app out within this time, or rests for this long, is no successor. */
const HELPER_TIMEOUT = 300;
/** A launcher that waits for its app has this long to follow it out. */
const LAUNCHER_TIMEOUT = 2000;
/** A process that was started this shortly before the windows went may be the app starting itself anew. */
const JUST_STARTED = 1000;
/** And it has this long to show a window, as has one that is hard at work. */
const SUCCESSOR_TIMEOUT = 10_000;
const CRASH_POLL = 100;
/** For a process that has begun to end. */
const EXIT_TIMEOUT = 2000;
export const UNKNOWN: ExitStatus = { code: null, signal: null };

const isCrash = ({ signal }: ExitStatus): boolean => FAULT_SIGNALS.some((each) => each === signal);

interface End {
  status: ExitStatus;
  leftHelpers: boolean;
}

/**
 * Tells when an app of several processes has ended. A launcher leaves a successor, which is the app; an app leaves
 * helpers, which are not. What sets them apart is a window.
 */
export class AppLifetime {
  readonly #first: number;
  readonly #family: Family;
  readonly #pidsWithWindows: () => Promise<number[]>;
  /** The processes that have shown a window. The last to end stay listed until another shows one. */
  readonly #owners = new Map<number, ExitWatch | undefined>();
  #ownedSince = 0;
  #missedSince: number | undefined;
  #isDoubted = false;
  #watching: NodeJS.Timeout | undefined;
  #onCrash: (end: End) => void = () => {};
  /** Resolves when the last process with a window has crashed, whatever its launcher goes on to do. */
  readonly crashed = new Promise<End>((resolve) => {
    this.#onCrash = resolve;
  });

  constructor(first: number, family: Family, pidsWithWindows: () => Promise<number[]>) {
    this.#first = first;
    this.#family = family;
    this.#pidsWithWindows = pidsWithWindows;
  }

  showsWindow(pid: number): void {
    if (this.#owners.has(pid)) return;
    for (const [owner, watch] of this.#owners) {
      if (!isEnding(owner)) continue;
      watch?.close();
      this.#owners.delete(owner);
    }
    this.#owners.set(pid, pid === this.#first ? undefined : new ExitWatch(pid));
    if (pid !== this.#first) this.#watching ??= setInterval(() => this.#lookForCrash(), CRASH_POLL).unref();
    this.#ownedSince = sinceBoot();
    this.#missedSince = undefined;
  }

  mayHaveEnded(): boolean {
    if (!this.#ownersHaveEnded()) return false;
    this.#missedSince ??= performance.now();
    return this.#isDoubted || performance.now() - this.#missedSince < LAUNCHER_TIMEOUT;
  }

  /** Given how the first process ended, resolves when the app has. */
  async end(first: ExitStatus): Promise<End> {
    const { status, leftHelpers } = await this.#untilEnded(first);
    if (status.code) return { status, leftHelpers };
    await whenGone([...this.#owners.keys()].filter(isEnding), EXIT_TIMEOUT);
    const statuses = this.#ownersStatuses();
    // A launcher may exit with 0 although its app has crashed.
    return {
      status: statuses.find(isCrash) ?? (status === UNKNOWN ? statuses.at(-1) : undefined) ?? status,
      leftHelpers,
    };
  }

  dispose(): void {
    clearInterval(this.#watching);
    for (const watch of this.#owners.values()) watch?.close();
  }

  #lookForCrash(): void {
    const statuses = this.#ownersStatuses();
    const status = statuses.length === this.#owners.size ? statuses.find(isCrash) : undefined;
    if (!status) return;
    clearInterval(this.#watching);
    this.#onCrash({ status, leftHelpers: true });
  }

  #ownersStatuses(): ExitStatus[] {
    return [...this.#owners.values()].flatMap((watch) => watch?.status() ?? []);
  }

  async #untilEnded(first: ExitStatus): Promise<End> {
    // After a failure, what is left are helpers, unless one of them shows a window.
    this.#isDoubted = true;
    if (first.code !== 0 && !(await this.#findWindow())) return { status: first, leftHelpers: true };
    this.#isDoubted = false;

    const left = this.#family.members();
    // Not before: on a busy machine, looking for them takes longer than a helper is given.
    const start = performance.now();
    // A launcher that outlasts its app passes the status on.
    let status = this.#ownersHaveEnded() ? first : UNKNOWN;
    for (let alive = left; alive.length > 0; alive = this.#family.members()) {
      while (alive.some(processInfo)) {
        await delay(EXIT_POLL);
        // The first process ended of its own will, so what it left may take its time.
        if (!this.#ownersHaveEnded() || [...this.#owners.keys()].every((pid) => pid === this.#first)) continue;
        this.#isDoubted = true;
        if (!(await this.#handsOver())) return { status, leftHelpers: this.#family.members().length > 0 };
        this.#isDoubted = false;
        status = UNKNOWN;
      }
    }
    this.#isDoubted = true;
    const hadSuccessor = left.length > 0 && performance.now() - start > HELPER_TIMEOUT;
    return { status: hadSuccessor ? status : first, leftHelpers: false };
  }

  #ownersHaveEnded(): boolean {
    return this.#owners.size > 0 && [...this.#owners.keys()].every(isEnding);
  }

  async #findWindow(): Promise<boolean> {
    const pids = await this.#pidsWithWindows().catch(() => []);
    const own = pids.filter((pid) => this.#family.includes(pid) && !isEnding(pid));
    for (const pid of own) this.showsWindow(pid);
    return own.length > 0;
  }

  /** Whether another process shows a window. It is waited for only while one looks as if it were starting. */
  async #handsOver(): Promise<boolean> {
    const recently = Math.max(this.#ownedSince, sinceBoot() - JUST_STARTED);
    const giveUp = performance.now() + SUCCESSOR_TIMEOUT;
    const look = (): ProcessInfo[] => this.#family.members().flatMap((pid) => processInfo(pid) ?? []);
    for (let before = look(); before.length > 0 && performance.now() < giveUp; ) {
      if (await this.#findWindow()) return true;
      const rested = performance.now() + HELPER_TIMEOUT;
      while (performance.now() < rested && before.some(({ pid }) => processInfo(pid))) await delay(EXIT_POLL);
      const now = look();
      // A helper that wakes now and then uses far less than this.
      const hasWorked = ({ pid, worked }: ProcessInfo): boolean =>
        worked - (before.find((each) => each.pid === pid)?.worked ?? 0) > 1;
      if (!now.some((each) => each.started > recently || each.isBusy || hasWorked(each))) break;
      before = now;
    }
    return this.#findWindow();
  }
}
