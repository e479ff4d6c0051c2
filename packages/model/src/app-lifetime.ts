/** Decides, for every platform, when a launched app has ended and with which status. A driver only reports the facts. */
import { type ExitStatus, isCrash, UNKNOWN_STATUS } from './exit-status.js';

/** What a driver knows about the processes that came from one launch. */
export interface ProcessFacts {
  /** The ids of those that are running. */
  members(): number[];
  /** The ids of those that show a window. */
  withWindows(): Promise<number[]>;
  /** True from the moment that a process begins to end. Its windows may last a while longer. */
  isEnding(pid: number): boolean;
  /** False once it has wholly ended. */
  exists(pid: number): boolean;
  activity(pid: number): ProcessActivity | undefined;
  /** Keeps the exit status of a running process available until `close`. */
  watch(pid: number): ExitWatch;
}

/** The processes of one app. */
export interface AppProcesses {
  readonly pid: number;
  readonly exited: Promise<ExitStatus>;
  /** Notes that one of its processes shows a window. */
  showsWindow(pid: number): void;
  /** Whether it may have ended, although `exited` does not say so yet. What was read of it then proves nothing. */
  mayHaveEnded(): boolean;
  kill(): Promise<void>;
  dispose(): void;
}

export interface ProcessActivity {
  pid: number;
  /** Milliseconds since it started. */
  age: number;
  /** Milliseconds of processor time that it has used. */
  cpuTime: number;
  /** It is running right now, or waits for a core or a disk. */
  isBusy: boolean;
}

export interface ExitWatch {
  /** Nothing while the process runs, and where the system does not tell. */
  status(): ExitStatus | undefined;
  close(): void;
}

/** Only a parent is told when a process ends; the others are polled. */
const EXIT_POLL = 20;
const CRASH_POLL = 100;
/** A process that follows the app out within this time, or rests for this long, is no successor. */
const HELPER_TIMEOUT = 300;
/** A helper that wakes now and then uses no more processor time than this while it is watched. */
const IDLE_CPU_TIME = 16;
/** A launcher that waits for its app has this long to follow it out. */
const LAUNCHER_TIMEOUT = 2000;
/** A process that was started this shortly before the windows went may be the app starting itself anew. */
const JUST_STARTED = 1000;
/** And it has this long to show a window, as has one that is hard at work: less than a wait for the exit has by default. */
const SUCCESSOR_TIMEOUT = 8000;
/** For a process that has begun to end. */
const EXIT_TIMEOUT = 2000;

/** Resolves once `areRunning` is false, or after `timeout`. In the `background` it does not keep this process alive. */
export async function waitForProcesses(
  areRunning: () => boolean,
  { timeout = Number.POSITIVE_INFINITY, interval = EXIT_POLL, background = false } = {},
): Promise<void> {
  for (const giveUp = performance.now() + timeout; areRunning() && performance.now() < giveUp; )
    await delay(interval, background);
}

function delay(milliseconds: number, background = false): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    if (background) Object(timer).unref?.();
  });
}

export interface AppEnd {
  status: ExitStatus;
  /** Whether some of its processes may still be running. */
  leftHelpers: boolean;
}

/**
 * A launcher leaves a successor, which is the app; an app leaves helpers, which are not. What sets them apart is a window.
 * The app has also ended as soon as a process that has shown a window crashes, whatever the others go on to do.
 */
export class AppLifetime {
  readonly ended: Promise<AppEnd>;
  readonly #first: number;
  readonly #facts: ProcessFacts;
  /** The processes that have shown a window. The last to end stay listed until another shows one. */
  readonly #owners = new Map<number, ExitWatch | undefined>();
  #firstHadWindow = false;
  #ownedSince = 0;
  #missedSince: number | undefined;
  #isDoubted = false;
  #isOver = false;
  #crashTimer: ReturnType<typeof setInterval> | undefined;
  #onCrash: (end: AppEnd) => void = () => {};

  /** `firstExit` says how the process that was launched has ended. */
  constructor(first: number, firstExit: Promise<ExitStatus>, facts: ProcessFacts) {
    this.#first = first;
    this.#facts = facts;
    const crashed = new Promise<AppEnd>((resolve) => {
      this.#onCrash = resolve;
    });
    this.ended = Promise.race([firstExit.then((status) => this.#afterFirstExit(status)), crashed]).finally(() =>
      this.#stopWatching(),
    );
  }

  /** Notes that one of the processes shows a window. */
  showsWindow(pid: number): void {
    if (this.#isOver || this.#owners.has(pid)) return;
    this.#lookForCrash();
    for (const [owner, watch] of this.#owners) {
      if (!this.#facts.isEnding(owner)) continue;
      watch?.close();
      this.#owners.delete(owner);
    }
    this.#owners.set(pid, pid === this.#first ? undefined : this.#facts.watch(pid));
    if (pid === this.#first) this.#firstHadWindow = true;
    else this.#crashTimer ??= setInterval(() => this.#lookForCrash(), CRASH_POLL);
    this.#ownedSince = performance.now();
    this.#missedSince = undefined;
  }

  /** Whether it may have ended, although `ended` does not say so yet. What was read of it then proves nothing. */
  mayHaveEnded(): boolean {
    if (!this.#ownersHaveEnded()) return false;
    this.#missedSince ??= performance.now();
    return this.#isDoubted || performance.now() - this.#missedSince < LAUNCHER_TIMEOUT;
  }

  dispose(): void {
    this.#stopWatching();
    for (const watch of this.#owners.values()) watch?.close();
  }

  #stopWatching(): void {
    this.#isOver = true;
    clearInterval(this.#crashTimer);
  }

  async #afterFirstExit(first: ExitStatus): Promise<AppEnd> {
    if (this.#firstHadWindow && isCrash(first)) return { status: first, leftHelpers: true };
    const { status, leftHelpers } = await this.#untilEnded(first);
    const ending = [...this.#owners.keys()].filter(this.#facts.isEnding);
    await waitForProcesses(() => ending.some(this.#facts.exists), { timeout: EXIT_TIMEOUT });
    const statuses = this.#ownersStatuses();
    // A launcher may exit with a status of its own although its app has crashed.
    const own = statuses.find(isCrash) ?? (status === UNKNOWN_STATUS ? statuses.at(-1) : undefined);
    return { status: own ?? status, leftHelpers };
  }

  #lookForCrash(): void {
    const status = this.#ownersStatuses().find(isCrash);
    if (status) this.#onCrash({ status, leftHelpers: true });
  }

  #ownersStatuses(): ExitStatus[] {
    return [...this.#owners.values()].flatMap((watch) => watch?.status() ?? []);
  }

  async #untilEnded(first: ExitStatus): Promise<AppEnd> {
    const { members, exists } = this.#facts;
    // After a failure, what is left are helpers, unless one of them shows a window.
    this.#isDoubted = true;
    if (first.code !== 0 && !(await this.#findWindow())) return { status: first, leftHelpers: true };
    this.#isDoubted = false;

    const left = members();
    // Not before: on a busy machine, looking for them takes longer than a helper is given.
    const start = performance.now();
    // A launcher that outlasts its app passes the status on.
    let status = this.#ownersHaveEnded() ? first : UNKNOWN_STATUS;
    for (let alive = left; alive.length > 0; alive = members()) {
      while (alive.some(exists)) {
        await delay(EXIT_POLL);
        // The first process ended of its own will, so what it left may take its time.
        if (!this.#ownersHaveEnded() || [...this.#owners.keys()].every((pid) => pid === this.#first)) continue;
        this.#isDoubted = true;
        if (!(await this.#handsOver())) return { status, leftHelpers: members().length > 0 };
        this.#isDoubted = false;
        status = UNKNOWN_STATUS;
      }
    }
    this.#isDoubted = true;
    const hadSuccessor = left.length > 0 && performance.now() - start > HELPER_TIMEOUT;
    return { status: hadSuccessor ? status : first, leftHelpers: false };
  }

  #ownersHaveEnded(): boolean {
    return this.#owners.size > 0 && [...this.#owners.keys()].every(this.#facts.isEnding);
  }

  async #findWindow(): Promise<boolean> {
    // The display may have gone, and its windows with it.
    const pids = (await this.#facts.withWindows().catch(() => [])).filter((pid) => !this.#facts.isEnding(pid));
    for (const pid of pids) this.showsWindow(pid);
    return pids.length > 0;
  }

  /** Whether another process shows a window. It is waited for only while one looks as if it were starting. */
  async #handsOver(): Promise<boolean> {
    const recently = Math.max(this.#ownedSince, performance.now() - JUST_STARTED);
    const giveUp = performance.now() + SUCCESSOR_TIMEOUT;
    const look = (): ProcessActivity[] => this.#facts.members().flatMap((pid) => this.#facts.activity(pid) ?? []);
    for (let before = look(); before.length > 0 && performance.now() < giveUp && !this.#isOver; ) {
      if (await this.#findWindow()) return true;
      await waitForProcesses(() => before.some(({ pid }) => this.#facts.exists(pid)), { timeout: HELPER_TIMEOUT });
      const now = look();
      const isNew = ({ age }: ProcessActivity): boolean => performance.now() - age > recently;
      const hasWorked = ({ pid, cpuTime }: ProcessActivity): boolean =>
        cpuTime - (before.find((each) => each.pid === pid)?.cpuTime ?? 0) > IDLE_CPU_TIME;
      if (!now.some((each) => isNew(each) || each.isBusy || hasWorked(each))) break;
      before = now;
    }
    return this.#findWindow();
  }
}
