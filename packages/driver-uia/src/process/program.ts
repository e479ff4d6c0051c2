import type { ExitStatus, Output } from '@paneproof/model';

/** The processes of one app. */
export interface Program {
  readonly pid: number;
  readonly exited: Promise<ExitStatus>;
  /** Of those that are running. */
  pids(): Set<number>;
  output(): Output;
  kill(): Promise<void>;
  dispose(): void;
}

/** Waiting on a handle would hold a thread for as long as the app runs. */
export const EXIT_POLL = 20;
/** How long Windows gets to end a process. One that is stuck in the kernel cannot be hurried. */
export const KILL_TIMEOUT = 5000;
