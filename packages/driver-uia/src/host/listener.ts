import {
  ignoreError,
  messageOf,
  type NativeWindow,
  PaneproofError,
  type Rect,
  type Topic,
  type Topics,
} from '@paneproof/model';
import pLimit from 'p-limit';
import { Child } from './child.js';
import type { ListenerOperations } from './listener-main.js';

const ENTRY = new URL('./listener-main.js', import.meta.url);

/** What the listener follows of one app. */
export interface Subject {
  pids: ReadonlySet<number>;
  windows: readonly NativeWindow[];
  /** Those that are subscribed to. Changes are followed either way. */
  topics: ReadonlySet<Topic>;
  publish(topic: Topic, data: Topics[Topic]): void;
}

/** The parent's end of the process that listens for events. If that is lost, waits go on by polling alone. */
export class Listener {
  readonly #child: Child<ListenerOperations>;
  readonly #subjects = new Map<object, Subject>();
  #lastRequest = '';
  readonly #queue = pLimit(1);

  /** The listener removes `folder` when it is closed, or when this process dies. */
  constructor(folder: string) {
    // UI Automation wants handlers added and removed on one thread, so the pool has no other.
    this.#child = new Child(ENTRY, {
      args: [folder],
      threads: 1,
      detached: true,
      onChanged: (pid, notice, input) => {
        for (const { pids, publish } of this.#subjects.values()) {
          if (!pids.has(pid)) continue;
          if (input) publish('input', input);
          else if (notice) publish('notice', notice);
          else publish('change', null);
        }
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
    const recorded = subjects.flatMap((each) => (each.topics.has('notice') ? [...each.pids] : []));
    const inputPids = subjects.flatMap((each) => (each.topics.has('input') ? [...each.pids] : []));
    const request = JSON.stringify([pids, windows, recorded, inputPids]);
    if (request !== this.#lastRequest)
      this.#call('follow', pids, windows, recorded, inputPids).catch(ignoreError('following events'));
    this.#lastRequest = request;
  }

  /** Resolves when the events of all that is followed will come. */
  listening(): Promise<void> {
    return this.#call('listening');
  }

  /** Resolves when the events that an app greets a new listener with have been taken. */
  backlogGone(): Promise<void> {
    return this.#call('backlogGone');
  }

  showOverlay(areas: readonly Rect[], colour: number): Promise<number[]> {
    return this.#call('showOverlay', areas, colour);
  }

  /** If the process has gone, so have its windows. */
  hideOverlay(windows: number[]): Promise<void> {
    return this.#call('hideOverlay', windows).catch(ignoreError('hiding the overlay'));
  }

  close(): Promise<void> {
    return this.#child.close();
  }

  /** Answers are matched with requests by their order, so one request goes at a time. */
  readonly #call: Child<ListenerOperations>['call'] = (operation, ...parameters) =>
    this.#queue(() => this.#child.call(operation, ...parameters)).catch((error: unknown) => {
      throw new PaneproofError('DESKTOP_UNAVAILABLE', `the driver's listener process failed: ${messageOf(error)}`);
    });
}
