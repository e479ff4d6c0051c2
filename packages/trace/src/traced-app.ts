import type { AppContext } from '@paneproof/engine';
import { flatten, type LiveElement, sameRect } from '@paneproof/model';
import { AppWatcher } from './app-watcher.js';
import { type AppSnapshot, Camera, type SnapshotOptions, toTraceElement } from './camera.js';
import { storeTree } from './content.js';
import { Layers } from './layers.js';
import type { Timeline } from './timeline.js';
import type { TraceWriter } from './writer.js';

/** An action that comes this soon after a read's snapshot may find the app just as that left it. */
const RECENT = 250;
/** A step that starts this soon after a snapshot starts with the app as that shows it. */
const AT_ONCE = 20;
/** Time for the next step to find its element. */
const DEFER_DELAY = 50;

/** A step that is about to act. */
export interface Action {
  step: number;
  startedAt: number;
  /** What it has found; nothing if it had to wait for that. */
  target: LiveElement | undefined;
}

/** One app in a trace, across its restarts. */
export class TracedApp {
  readonly context: AppContext;
  readonly number: number;
  /** The steps that have ended since its last snapshot. */
  readonly ended: number[] = [];
  readonly #writer: TraceWriter;
  readonly #timeline: Timeline;
  readonly #camera: Camera;
  #watcher: AppWatcher;
  /** The last snapshot, unless an action has been sent since. */
  #undisturbed: { appSnapshot: AppSnapshot; at: number } | undefined;
  #deferred: { options: SnapshotOptions; timer: NodeJS.Timeout } | undefined;
  #latest: Promise<unknown> = Promise.resolve();
  #next: Promise<LiveElement | undefined> | undefined;

  constructor(context: AppContext, number: number, writer: TraceWriter, timeline: Timeline, isOlder: boolean) {
    this.context = context;
    this.number = number;
    this.#writer = writer;
    this.#timeline = timeline;
    this.#camera = new Camera(context, new Layers(writer));
    this.#watcher = new AppWatcher(context, number, timeline.emit, { isOlder });
  }

  get isQuick(): boolean {
    return this.#camera.isQuick;
  }

  /** Until the snapshots of the steps that have ended are written. */
  get settled(): Promise<unknown> {
    return this.#latest;
  }

  /** Records what the app has done by itself since the last time. */
  catchUp(): Promise<void> {
    if (this.#watcher.run !== this.context.run) {
      this.#watcher.end();
      this.#watcher = new AppWatcher(this.context, this.number, this.#timeline.emit, { isOlder: false });
    }
    this.#watcher.checkOutput();
    return this.context.isRunning ? this.#watcher.checkWindows() : Promise.resolve();
  }

  /** Leaves the steps that have ended to the next snapshot, and takes one if none comes soon. */
  deferSnapshot(options: SnapshotOptions): void {
    this.#deferred ??= { options, timer: setTimeout(() => void this.takeDeferred(), DEFER_DELAY) };
  }

  /** Resolves when no snapshot is owed or under way. */
  takeDeferred(): Promise<unknown> {
    const options = this.#deferred?.options;
    this.cancelDeferred();
    return options ? this.takeSnapshotAfter(options) : this.#latest;
  }

  cancelDeferred(): void {
    clearTimeout(this.#deferred?.timer);
    this.#deferred = undefined;
  }

  /** Steps that end while a snapshot is being taken share the next, so that many reads at once cost two. */
  takeSnapshotAfter(options: SnapshotOptions): Promise<LiveElement | undefined> {
    if (this.#next) return this.#next;
    this.#next = this.#latest.then(() => {
      this.#next = undefined;
      return this.takeSnapshot(options);
    });
    this.#latest = this.#next;
    return this.#next;
  }

  /** Records the app's picture and tree, and returns the tree. */
  async takeSnapshot(options: SnapshotOptions, action?: Action): Promise<LiveElement | undefined> {
    this.cancelDeferred();
    const before = action?.step;
    const time = this.#timeline.now();
    const after = this.ended.splice(0);
    const last = this.#undisturbed;
    this.#undisturbed = undefined;
    const isRecent = last && action !== undefined && after.length === 0 && time - last.at < RECENT;
    const keepsTree = isRecent && foundAsSeen(action, last);
    const looking = this.#camera.look(options, isRecent ? last.appSnapshot : undefined, { keepsTree });
    const [appSnapshot] = await Promise.all([looking, this.catchUp()]);
    if (before === undefined) this.#undisturbed = { appSnapshot, at: this.#timeline.now() };
    const { tree, image, missing } = appSnapshot;
    if (tree) this.context.passwords.conceal(tree);
    const content = {
      image,
      tree: tree && storeTree(this.#writer, toTraceElement(tree)),
      missing: missing.join(' ') || undefined,
    };
    this.#timeline.emit({ type: 'moment', app: this.number, before, after, ...content }, time);
    return tree;
  }

  end(): void {
    this.#watcher.end();
  }
}

/** Whether the step began right after that snapshot, and found its element unchanged from it. A spinner may have turned since. */
function foundAsSeen(
  { startedAt, target }: Action,
  { appSnapshot, at }: { appSnapshot: AppSnapshot; at: number },
): boolean {
  if (!target || !appSnapshot.tree || startedAt - at > AT_ONCE) return false;
  const seen = flatten(appSnapshot.tree).find(({ key }) => key === target.key);
  return seen?.name === target.name && (!target.bounds || sameRect(seen.bounds, target.bounds));
}
