import { stripVTControlCharacters } from 'node:util';
import type { AppContext, CallReport, DesktopContext, Step, StepObserver, StepResult } from '@paneproof/engine';
import {
  type EndEvent,
  flatten,
  hasCode,
  ignoreError,
  type LiveElement,
  type Location,
  PaneproofError,
  type ResultEvent,
  typedTexts,
  within,
} from '@paneproof/model';
import { copyAttachment, type TestAttachment } from './attachments.js';
import { limited, type SnapshotOptions } from './camera.js';
import { scrub } from './content.js';
import { Excerpts } from './excerpts.js';
import { removeTrace } from './folder.js';
import { startTimeline, type Timeline } from './timeline.js';
import { TracedApp } from './traced-app.js';
import { describeWriteError, type TraceWriter } from './writer.js';

/** How long a step waits for the tree, and how long a failure does, whose tree matters most. */
const TREE_TIMEOUT = 3000;
const FAILURE: SnapshotOptions = { timeout: 5000, insist: true };
/** How often output and windows are looked at between snapshots. */
const POLL = 250;
const BOUNDS_TIMEOUT = 100;

export interface RecorderOptions {
  /** A test's own list, which grows as it runs. */
  attachments?: readonly TestAttachment[];
  /** For a trace that will most likely be thrown away: a launch or a read does not wait for a snapshot of its own. */
  defersSnapshots?: boolean;
  /**
   * For a command of the tools: which steps are its own. They have no source, and the desktop may be the user's, so only
   * the apps that they are about are looked at.
   */
  isOfCommand?(step: Step): boolean;
  /** Told, once, why the trace is not whole. */
  onFailure(message: string): void;
}

/** How a test ended. */
export interface Outcome {
  status: EndEvent['status'];
  errors: readonly { message: string; location?: Location }[];
}

interface OpenStep {
  number: number;
  startedAt: number;
  app: TracedApp | undefined;
  /** Set once it has had its snapshot, before it acted. */
  before?: { tree: LiveElement | undefined };
  /** Set on a launch or read that is to share the next snapshot: what it found, with its bounds. */
  deferred?: { target: LiveElement | undefined };
}

/** Turns a desktop's steps into a trace. A step has one snapshot, and a second only if things go wrong after its first. */
export class Recorder implements StepObserver {
  readonly dir: string;
  readonly #desktop: DesktopContext;
  readonly #writer: TraceWriter;
  readonly #options: RecorderOptions;
  readonly #timeline: Timeline;
  readonly #excerpts: Excerpts;
  readonly #apps = new Map<AppContext, TracedApp>();
  /** The apps that ran before the trace began. */
  readonly #older: Set<AppContext>;
  readonly #open = new Map<Step, OpenStep>();
  readonly #copied = new WeakSet<TestAttachment>();
  readonly #detach: () => void;
  readonly #stopScrubbing: () => void;
  /** The app that a step without one is shown with. */
  #current: TracedApp | undefined;
  #steps = 0;
  #lastEnded: { number: number; failed: boolean } | undefined;
  #finishing: Promise<void> | undefined;
  #stopping: Promise<void> | undefined;

  constructor(desktop: DesktopContext, writer: TraceWriter, options: RecorderOptions) {
    this.dir = writer.dir;
    this.#desktop = desktop;
    this.#writer = writer;
    this.#options = options;
    this.#timeline = startTimeline(writer);
    this.#excerpts = new Excerpts(this.#timeline.emit);
    this.#older = new Set([...desktop.apps].filter(({ isRunning }) => isRunning));
    if (!options.isOfCommand) for (const app of this.#older) this.#current = this.#traced(app);

    const listener = (step: Step): void => this.#begin(step);
    desktop.listeners.add(listener);
    desktop.observers.add(this);
    this.#stopScrubbing = typedTexts.onPassword(() => this.#scrub());
    const timer = setInterval(() => void this.#catchUp(), POLL).unref();
    this.#detach = () => {
      desktop.listeners.delete(listener);
      desktop.observers.delete(this);
      clearInterval(timer);
    };
  }

  async beforeAction(step: Step, remaining: number): Promise<void> {
    const open = this.#open.get(step);
    if (!open?.app || !this.#writer.isOpen) return;
    // The step must still have time to act.
    const until = performance.now() + Math.min(TREE_TIMEOUT, remaining / 2);
    if (this.#options.defersSnapshots) {
      open.app.cancelDeferred();
      await within(until - performance.now(), open.app.settled);
    }
    const timeout = Math.max(1, until - performance.now());
    const { log, target } = step.progress();
    const action = { step: open.number, startedAt: open.startedAt, target: log.length === 0 ? target : undefined };
    open.before = { tree: await open.app.takeSnapshot({ timeout }, action) };
  }

  async beforeScroll(step: Step, remaining: number): Promise<void> {
    const app = this.#options.defersSnapshots ? this.#open.get(step)?.app : undefined;
    if (app) await within(Math.min(TREE_TIMEOUT, remaining / 2), app.takeDeferred());
  }

  /** A read's snapshot can be put off if its result need not wait for that tree to tell where its element is. */
  async beforeEnd(step: Step, { app, target, failure }: CallReport): Promise<void> {
    const open = this.#open.get(step);
    if (!this.#options.defersSnapshots || !open || failure !== undefined) return;
    if (app && this.#traced(app).isQuick) open.deferred = { target };
    if (step.kind === 'action' || !open.app?.isQuick) return;
    const { driver } = open.app.context;
    const reread = (element: LiveElement) =>
      limited(BOUNDS_TIMEOUT, (signal) => driver.reread(element.key, { facets: ['bounds'], deep: false }, signal));
    const placed =
      target && !target.bounds ? await reread(target).catch(ignoreError('reading the bounds of a target')) : target;
    if (placed || !target) open.deferred = { target: placed };
  }

  async afterStep(step: Step, result: StepResult): Promise<void> {
    const open = this.#open.get(step);
    this.#open.delete(step);
    if (!open || !this.#writer.isOpen) return;
    const time = this.#timeline.now();
    const failed = result.error !== undefined || result.failure !== undefined;
    const app = result.app ? this.#traced(result.app) : open.app;
    this.#current = app ?? this.#current;
    this.#lastEnded = { number: open.number, failed };
    app?.ended.push(open.number);
    let tree: LiveElement | undefined;
    // That error comes past the deadline already, and a frozen app's picture does not change.
    if (hasCode(result.error, 'APP_NOT_RESPONDING')) void app?.takeSnapshotAfter({ timeout: 0 });
    else if (open.deferred) app?.deferSnapshot({ timeout: TREE_TIMEOUT });
    else if (failed || !open.before) tree = await app?.takeSnapshotAfter(failed ? FAILURE : { timeout: TREE_TIMEOUT });
    // What it typed may have turned out to be no password.
    if (!this.#options.isOfCommand) this.#excerpts.add(step.location);
    this.#timeline.emit(
      {
        type: 'result',
        step: open.number,
        ...describeResult({ ...result, ...open.deferred }, open.before?.tree ?? tree),
      },
      time,
    );
  }

  /** Records how the last step left each app. Later steps are left out. */
  finishSteps(outcome?: Outcome): Promise<void> {
    this.#finishing ??= (async () => {
      const { emit } = this.#timeline;
      for (const [step, { app, number, before }] of this.#open) {
        app?.ended.push(number);
        emit({ type: 'result', step: number, ...describeResult(step.progress(), before?.tree), status: 'unfinished' });
      }
      this.#open.clear();
      for (const app of this.#apps.values()) app.cancelDeferred();
      for (const app of this.#apps.values()) await app.settled;
      // A test that failed outside a step may have waited long since the last snapshot.
      const isUnseen = outcome !== undefined && outcome.errors.length > 0 && !this.#lastEnded?.failed;
      for (const app of this.#writer.isOpen && !this.#desktop.closed.aborted ? this.#apps.values() : [])
        if (app.ended.length > 0 || (isUnseen && app.context.isRunning)) await app.takeSnapshotAfter(FAILURE);
      this.#copyAttachments();
      for (const app of this.#apps.values()) app.end();
      this.pause();
    })();
    return this.#finishing;
  }

  /** Ends the trace, with the outcome of the test if there is one. */
  stop(outcome?: Outcome): Promise<void> {
    this.#stopping ??= (async () => {
      const { emit } = this.#timeline;
      await this.finishSteps(outcome);
      for (const { message, location } of outcome?.errors ?? []) {
        this.#excerpts.add(location);
        emit({ type: 'error', message: stripVTControlCharacters(message), location });
      }
      emit({ type: 'end', status: outcome?.status });
      this.abandon();
    })();
    return this.#stopping;
  }

  /** Stops looking at the apps. The trace can still be ended or abandoned. */
  pause(): void {
    for (const app of this.#apps.values()) app.cancelDeferred();
    this.#detach();
  }

  /** Stops at once, for a trace that will not be kept. */
  abandon(): void {
    this.pause();
    this.#stopScrubbing();
    this.#writer.close();
  }

  #begin(step: Step): void {
    if (this.#finishing || this.#options.isOfCommand?.(step) === false) return;
    this.#copyAttachments();
    const { kind, api, title, selector } = step;
    const location = this.#options.isOfCommand ? undefined : step.location;
    const isLaunch = api === 'desktop.launch' || api === 'desktop.attach';
    const app = step.app ? this.#traced(step.app) : isLaunch ? undefined : this.#running();
    const number = ++this.#steps;
    this.#open.set(step, { number, app, startedAt: this.#timeline.now() });
    this.#excerpts.add(location);
    this.#timeline.emit({ type: 'step', step: number, kind, api, title, selector, location, app: app?.number });
  }

  #running(): TracedApp | undefined {
    return [...this.#apps.values(), this.#current].findLast((app) => app?.context.isRunning);
  }

  #traced(context: AppContext): TracedApp {
    const known = this.#apps.get(context);
    const isOlder = this.#older.has(context);
    const app = known ?? new TracedApp(context, this.#apps.size + 1, this.#writer, this.#timeline, isOlder);
    this.#apps.set(context, app);
    return app;
  }

  /** An app that is still starting is included: what it prints may say why it shows no window. */
  async #catchUp(): Promise<void> {
    if (this.#desktop.closed.aborted || !this.#writer.isOpen) return;
    const apps = [...(this.#options.isOfCommand ? this.#apps.keys() : this.#desktop.apps)];
    await Promise.all(apps.filter(({ isRunning }) => isRunning).map((app) => this.#traced(app).catchUp()));
  }

  #copyAttachments(): void {
    for (const attachment of this.#options.attachments ?? []) {
      if (this.#copied.has(attachment)) continue;
      this.#copied.add(attachment);
      copyAttachment(this.#writer, this.#timeline.emit, attachment, this.#lastEnded?.number);
    }
  }

  #scrub(): void {
    try {
      scrub(this.#writer);
    } catch (error) {
      this.abandon();
      removeTrace(this.dir);
      const reason = describeWriteError(error);
      this.#options.onFailure(
        `The trace in ${this.dir} is removed: a password could not be taken out of it, because ${reason}.`,
      );
    }
  }
}

/** A lookup reads no bounds unless it needs them, so the target's come from the snapshot's tree. */
function describeResult(
  result: StepResult,
  tree: LiveElement | undefined,
): Omit<ResultEvent, 'type' | 'time' | 'step'> {
  const { error, failure, log, target, delivery, point, assertion, changes } = result;
  const message = error?.message ?? failure;
  const code = error instanceof PaneproofError ? error.code : undefined;
  const bounds = target && (target.bounds ?? (tree && flatten(tree).find(({ key }) => key === target.key)?.bounds));
  return {
    status: message === undefined ? 'passed' : 'failed',
    log,
    target: target && { role: target.role, name: target.name, bounds },
    delivery,
    point,
    error: message === undefined ? undefined : { code, message },
    assertion,
    changes,
  };
}
