import type { NativeWindow } from '@paneproof/model';
import { Child } from './child.js';
import type { ListenerOperations } from './listener-main.js';

const ENTRY = new URL('./listener-main.js', import.meta.url);

/** What the listener follows of one app. */
export interface Subject {
  pids: ReadonlySet<number>;
  windows: readonly NativeWindow[];
  onChange(): void;
}

/** The parent's end of the process that listens for events. If that is lost, waits go on by polling alone. */
export class Listener {
  readonly #child: Child<ListenerOperations>;
  readonly #subjects = new Map<object, Subject>();
  #told = '';

  /** The listener removes `folder` when it is closed, or when this process dies. */
  constructor(folder: string) {
    // UI Automation wants handlers added and removed on one thread, so the pool has no other.
    this.#child = new Child(ENTRY, {
      args: [folder],
      threads: 1,
      detached: true,
      onChanged: (pid) => {
        for (const { pids, onChange } of this.#subjects.values()) if (pids.has(pid)) onChange();
      },
    });
  }

  /** Without a subject, stops following that app. */
  follow(app: object, subject: Subject | undefined): void {
    if (subject) this.#subjects.set(app, subject);
    else this.#subjects.delete(app);
    const subjects = [...this.#subjects.values()];
    const pids = subjects.flatMap((each) => [...each.pids]);
    const windows = subjects.flatMap((each) =>
      each.windows.filter(({ kind }) => kind !== 'popup').map(({ id, pid }) => ({ id, pid })),
    );
    const news = JSON.stringify([pids, windows]);
    if (news !== this.#told) this.#child.call('follow', pids, windows).catch(() => undefined);
    this.#told = news;
  }

  close(): Promise<void> {
    return this.#child.close();
  }
}
