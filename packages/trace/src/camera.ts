import { setMaxListeners } from 'node:events';
import { type AppContext, captureWindows, formatDuration, type Picture } from '@paneproof/engine';
import {
  abortable,
  type ImageLayer,
  type LiveElement,
  messageOf,
  type ReadRequest,
  type TraceElement,
  toPlainElement,
  union,
  within,
} from '@paneproof/model';
import type { Layers } from './layers.js';

/** Actions cost a call an element, and no selector needs them. */
const TREE: ReadRequest = { facets: ['text', 'bounds', 'properties'], hidden: false, brief: true };
/** The window system answers while an app does not. */
const PICTURE_TIMEOUT = 3000;
/** A toolkit paints a change on its next frame, so the picture is taken after the tree, or this long into a slow read. */
const TIME_TO_PAINT = 20;
/** One slow read may be an app that was busy. From this many in a row, its tree is taken to be too large. */
const SLOW_READS = 2;
const SLOW = 1500;
/** A read that takes no longer can run beside the next step without using up that step's time. */
const QUICK = 400;
/** The slowest read of the last app of each name. */
const slowestReads = new Map<string, number>();

/** What could be had of an app at one time. */
export interface AppSnapshot {
  tree?: LiveElement;
  image?: ImageLayer[];
  missing: string[];
}

export interface SnapshotOptions {
  /** Milliseconds for the tree; with none, it is not read. */
  timeout: number;
  /** Whether the tree is read although it has been slow. */
  insist?: boolean;
}

/** Takes one app's tree and picture: one read and one capture. It never fails, and never waits for long. */
export class Camera {
  readonly #app: AppContext;
  readonly #layers: Layers;
  #slowReads = 0;
  #toSkip = 0;
  #slowest = 0;

  constructor(app: AppContext, layers: Layers) {
    this.#app = app;
    this.#layers = layers;
  }

  /** Whether its tree is known to be read quickly, from this run of the app or else from the last. */
  get isQuick(): boolean {
    return (slowestReads.get(this.#app.name) ?? Number.POSITIVE_INFINITY) <= QUICK;
  }

  /** With a `recent` snapshot, the tree is read again only if a pixel has changed since, and never with `keepsTree`. */
  async look(options: SnapshotOptions, recent?: AppSnapshot, { keepsTree = false } = {}): Promise<AppSnapshot> {
    if (!this.#app.isRunning) return { missing: ['The app has ended.'] };
    const missing: string[] = [];
    const orNoteMissing = <T>(part: Promise<T>, what: string): Promise<T | undefined> =>
      part.catch((error: unknown) => void missing.push(`No ${what}: ${messageOf(error)}.`));
    const read = (): Promise<LiveElement | undefined> => orNoteMissing(this.#readTree(options), 'tree');
    const reading = recent ? undefined : read();
    if (reading) await within(TIME_TO_PAINT, reading);
    const picture = await orNoteMissing(
      limited(PICTURE_TIMEOUT, (signal) => this.#capture(signal)),
      'picture',
    );
    // The picture is stored while the app still answers for the tree.
    const image = picture && this.#layers.store(picture);
    if (recent?.tree && image && image === recent.image) return recent;
    return { tree: (keepsTree && recent?.tree) || (await (reading ?? read())), image, missing };
  }

  async #readTree({ timeout, insist }: SnapshotOptions): Promise<LiveElement> {
    if (timeout <= 0) throw new Error('the app is not responding');
    if (!insist && this.#toSkip-- > 0) throw new Error('reading it at every step would slow the test down');
    const start = performance.now();
    try {
      return await limited(timeout, (signal) => this.#app.driver.read(TREE, signal));
    } finally {
      this.#slowest = Math.max(this.#slowest, performance.now() - start);
      slowestReads.set(this.#app.name, this.#slowest);
      this.#slowReads = performance.now() - start > SLOW ? this.#slowReads + 1 : 0;
      this.#toSkip = this.#slowReads >= SLOW_READS ? 2 ** this.#slowReads : 0;
    }
  }

  async #capture(signal: AbortSignal): Promise<Picture> {
    const { driver } = this.#app.desktop;
    const windows = (await this.#app.driver.windows(signal)).filter(({ state }) => state !== 'minimized');
    if (windows.length === 0) throw new Error('the app shows no window');
    // On the user's own desktop, what other programs show is none of the trace's business.
    if (!driver.isPrivate) return captureWindows(driver, windows, signal);
    const area = windows.map(({ bounds }) => bounds).reduce(union);
    return { ...area, ...(await driver.capture(area, undefined, signal)) };
  }
}

export function toTraceElement(app: LiveElement): TraceElement {
  const { children, ...plain } = toPlainElement(app);
  return { ...plain, children: children.map((child, at) => ({ ...child, window: app.children[at]?.window })) };
}

/** Runs `body` with a signal that aborts when it is done, or after this long. */
export async function limited<T>(milliseconds: number, body: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const giveUp = (): void =>
    controller.abort(new Error(`no answer within ${formatDuration(Math.round(milliseconds))}`));
  const timer = setTimeout(giveUp, milliseconds);
  setMaxListeners(0, controller.signal);
  try {
    return await abortable(body(controller.signal), controller.signal);
  } finally {
    clearTimeout(timer);
    controller.abort(DONE);
  }
}

const DONE = new Error('the read has ended');
