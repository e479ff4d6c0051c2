import type { ExitStatus } from '@paneproof/model';

/** The processes of one app. */
export interface Program {
  readonly pid: number;
  readonly exited: Promise<ExitStatus>;
  /** Of those that are running. */
  pids(): Set<number>;
  /** Notes that one of its processes shows a window. */
  showsWindow(pid: number): void;
  /** Whether it may have ended, although `exited` does not say so yet. What was read of it then proves nothing. */
  mayHaveEnded(): boolean;
  kill(): Promise<void>;
  dispose(): void;
}

/** How long Windows gets to end a process. One that is stuck in the kernel cannot be hurried. */
export const KILL_TIMEOUT = 5000;
