import type { AppProcesses } from '@paneproof/model';

export interface Program extends AppProcesses {
  /** Of those that are running. */
  pids(): Set<number>;
}

/** How long Windows gets to end a process. One that is stuck in the kernel cannot be hurried. */
export const KILL_TIMEOUT = 5000;
