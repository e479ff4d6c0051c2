/** An agent's checkpoints, and whether anything has been changed under them. */
import type { AppState } from '@paneproof/state';
import type { Result } from './command.js';
import type { Memory } from './memory.js';

const LIST = 'checkpoints';

export interface Checkpoint {
  name: string;
  app: string;
  pid: number;
  /** Absolute paths. */
  files?: string[];
  registry?: string[];
  restore_due: boolean;
}

export class Checkpoints {
  readonly #memory: Memory;

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** Those that still have their state, which on disk may expire before the list does. */
  list(): Checkpoint[] {
    return this.#memory.get<Checkpoint[]>(LIST)?.filter(({ name }) => this.#memory.has(`checkpoint ${name}`)) ?? [];
  }

  stateOf(name: string): AppState | undefined {
    return this.#memory.get<AppState>(`checkpoint ${name}`);
  }

  /** Without a state, it keeps the one that it has. */
  put(checkpoint: Checkpoint, state?: AppState): void {
    if (state) this.#memory.set(`checkpoint ${checkpoint.name}`, state);
    this.#memory.set(LIST, [...this.list().filter(({ name }) => name !== checkpoint.name), checkpoint]);
  }

  drop(name: string): void {
    this.#memory.delete(`checkpoint ${name}`);
    this.#memory.set(LIST, this.list());
  }

  /** Notes a change to this app, or without one to the clipboard, which every checkpoint holds. Returns their names. */
  noteChange(pid?: number): string[] {
    const over = this.list().filter((each) => pid === undefined || each.pid === pid);
    for (const checkpoint of over) if (!checkpoint.restore_due) this.put({ ...checkpoint, restore_due: true });
    return over.map(({ name }) => name);
  }

  /** Runs a change, and adds to its result that a restore is due, if one is. */
  async under(pid: number | undefined, change: () => Promise<Result<object>>): Promise<Result<object>> {
    const { data, text } = await change().catch((error: unknown) => {
      if ((error as { retry?: string }).retry !== 'safe') this.noteChange(pid);
      throw error;
    });
    const checkpoints = this.noteChange(pid);
    if (checkpoints.length === 0) return { data, text };
    const names = checkpoints.map((name) => JSON.stringify(name)).join(', ');
    return {
      data: { ...data, restore_due: true, checkpoints },
      text: `${text}\nThis was a change under the checkpoint ${names}: a restore is due.`,
    };
  }
}
