/**
 * The lines of trace.jsonl, which docs/traces.md describes. Users keep traces, so a field may be added, but none may
 * change its meaning or go.
 */

import type { Nested } from '../element.js';
import type { ErrorCode } from '../errors.js';
import type { ExitStatus } from '../exit-status.js';
import type { Point, Rect } from '../geometry.js';
import type { NativeWindow } from '../live-element.js';
import type { Role } from '../roles.js';
import type { StateChange } from '../state/change.js';

export const TRACE_VERSION = 1;
export const TRACE_FILE = 'trace.jsonl';
export const RESOURCE_FOLDER = 'resources';
/** A file in the resource folder: the start of its content's SHA-256, and an extension. No other name is ever opened. */
export const RESOURCE_NAME = /^[0-9a-f]{32}(\.[a-z0-9]{1,16}){1,2}$/;

/** A place in the user's source. */
export interface Location {
  file: string;
  line: number;
  column: number;
}

/** How an action reached the app: by an accessibility action, or by real pointer and key events. */
export type Delivery = 'semantic' | 'physical';

/** The first line. */
export interface HeaderEvent {
  type: 'header';
  version: number;
  format: 'paneproof-trace';
  /** The release that wrote it. */
  paneproof: string;
  platform: string;
  /** Milliseconds since 1970. */
  startTime: number;
  /** The test's project, groups and title, and which retry it is. */
  title?: string;
}

interface Timed {
  /** Milliseconds since the start of the trace. */
  time: number;
}

/** An app came into the trace, or was restarted. Other events name it by its number. */
export interface AppEvent extends Timed {
  type: 'app';
  app: number;
  name: string;
  pid: number;
}

/** An app has ended. */
export interface ExitEvent extends Timed, ExitStatus {
  type: 'exit';
  app: number;
}

/** A call of the API has started. Steps may overlap. */
export interface StepEvent extends Timed {
  type: 'step';
  step: number;
  kind: 'action' | 'read' | 'assertion';
  /** Such as `locator.click`. */
  api: string;
  /** Such as `Click button:Save`. */
  title: string;
  selector?: string;
  location?: Location;
  app?: number;
}

/** What a step's selector resolved to. */
export interface StepTarget {
  role: Role;
  name: string;
  bounds?: Rect;
}

/** A step has ended, or is `unfinished` because its test has. The step in which a run was killed has none. */
export interface ResultEvent extends Timed {
  type: 'result';
  step: number;
  status: 'passed' | 'failed' | 'unfinished';
  /** Why each try did not succeed. */
  log: string[];
  target?: StepTarget;
  /** Absent if nothing was sent. */
  delivery?: Delivery;
  /** Where the pointer was put. */
  point?: Point;
  error?: { code?: ErrorCode; message: string };
  assertion?: { expected?: string; received: string };
  /** What a restore found changed. */
  changes?: StateChange[];
}

/** A PNG, and where on the screen it lies. It is transparent where the layers beneath it show. */
export interface ImageLayer extends Rect {
  resource: string;
}

/**
 * An app's picture and tree at one time. An action has one from just before it is sent; a read, an assertion, a launch
 * and a failure have one from their end. A step that has none of its own before it starts from its app's latest.
 */
export interface MomentEvent extends Timed {
  type: 'moment';
  app: number;
  /** The step that was about to act. */
  before?: number;
  /** The steps that have ended since the app's last snapshot, or end with this one. */
  after: number[];
  /** To be drawn in order. The first covers the whole picture. */
  image?: ImageLayer[];
  /** A resource: the gzipped JSON of a `TraceElement`, the app. */
  tree?: string;
  /** Why there is no picture or no tree. */
  missing?: string;
}

/** An element of a snapshot's tree, which holds what was shown. Each child of the app carries its window. */
export interface TraceElement extends Nested<TraceElement> {
  window?: NativeWindow;
}

/** An app has printed something. */
export interface OutputEvent extends Timed {
  type: 'output';
  app: number;
  stream: 'stdout' | 'stderr';
  text: string;
}

/** A window has opened or closed, or its title, place or state has changed. */
export interface WindowEvent extends Timed {
  type: 'window';
  app: number;
  change: 'opened' | 'closed' | 'changed';
  window: NativeWindow;
}

/** Lines of the user's source around a step or an error. A later event replaces the same lines of an earlier one. */
export interface SourceEvent extends Timed {
  type: 'source';
  file: string;
  /** From 1. */
  firstLine: number;
  lines: string[];
}

/** A file that the test attached. A screenshot that differs gives `NAME-expected.png`, `-actual` and `-diff`. */
export interface AttachmentEvent extends Timed {
  type: 'attachment';
  name: string;
  contentType: string;
  resource: string;
  /** The step that had ended last. */
  step?: number;
}

/** An error of the test, which need not come from a step. */
export interface ErrorEvent extends Timed {
  type: 'error';
  message: string;
  location?: Location;
}

/** Something is missing from the trace. */
export interface WarningEvent extends Timed {
  type: 'warning';
  message: string;
}

/** The last line, unless the run was killed. */
export interface EndEvent extends Timed {
  type: 'end';
  /** How the test ended; absent where the trace is not of a test. */
  status?: 'passed' | 'failed' | 'timedOut' | 'skipped' | 'interrupted';
}

/** One line of a trace. Later releases may add types. */
export type TraceEvent =
  | HeaderEvent
  | AppEvent
  | ExitEvent
  | StepEvent
  | ResultEvent
  | MomentEvent
  | OutputEvent
  | WindowEvent
  | SourceEvent
  | AttachmentEvent
  | ErrorEvent
  | WarningEvent
  | EndEvent;

/** The files in the resource folder that an event names. */
export function resourcesOf(event: TraceEvent): string[] {
  if (event.type === 'attachment') return [event.resource];
  if (event.type !== 'moment') return [];
  return [...(event.image ?? []).map(({ resource }) => resource), ...(event.tree ? [event.tree] : [])];
}
