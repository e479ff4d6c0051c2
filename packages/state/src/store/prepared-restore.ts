import { messageOf, PaneproofError, type StateChange } from '@paneproof/model';

/** A restore of files or registry keys that has been checked, and has written nothing yet. */
export interface PreparedRestore {
  /** How the named paths or keys differ from the state now. Empty after a restore that worked. */
  diff(signal?: AbortSignal): Promise<StateChange[]>;
  /** Puts back all that it can, and then throws `RESTORE_FAILED` if a write failed. It can be run again. */
  run(signal?: AbortSignal): Promise<void>;
}

const FAILURES_SHOWN = 10;

/** Lets a restore go on past what it cannot write, and reports it all at the end. */
export class Attempts {
  readonly #failures: string[] = [];
  readonly #signal: AbortSignal | undefined;

  constructor(signal: AbortSignal | undefined) {
    this.#signal = signal;
  }

  async attempt(target: string, work: () => Promise<void>): Promise<void> {
    try {
      this.#signal?.throwIfAborted();
      await work();
    } catch (error) {
      this.#signal?.throwIfAborted();
      this.#failures.push(`${target}: ${messageOf(error)}`);
    }
  }

  throwIfAnyFailed(): void {
    if (this.#failures.length === 0) return;
    const lines = this.#failures.slice(0, FAILURES_SHOWN);
    if (this.#failures.length > lines.length) lines.push(`and ${this.#failures.length - lines.length} more`);
    throw new PaneproofError('RESTORE_FAILED', `could not put back:\n  ${lines.join('\n  ')}`);
  }
}
