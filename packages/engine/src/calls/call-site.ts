import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Location, PaneproofError } from '@paneproof/model';

export type { Location };

/** Where the user called from. */
export interface CallSite {
  /** Stack lines, from the user's own on. */
  frames: string[];
  location: Location | undefined;
}

/** The folder that holds all of paneproof's packages. */
const OWN_FOLDER = fileURLToPath(new URL('../../', import.meta.url));
/** A path may hold brackets too, so a function's name comes first only if the frame ends in one and starts with no path. */
const FRAME = /^\s+at (?:async )?(?:(?!\/|\w:\\).*? \((?=.*\)$))?(.+?):(\d+):(\d+)\)?$/;
/** Enough to get past our frames and a matcher library's. */
const FRAMES_NEEDED = 40;

/** Must run before the first `await` of a public method, while the user's frame is on the stack. */
export function captureCallSite(): CallSite {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = FRAMES_NEEDED;
  const error = new Error();
  Error.stackTraceLimit = limit;
  // Writing a stack out takes as long as a quick lookup, and only an error or a listener needs it.
  let site: CallSite | undefined;
  const parsed = (): CallSite => (site ??= callSiteIn(error.stack ?? ''));
  return {
    get frames() {
      return parsed().frames;
    },
    get location() {
      return parsed().location;
    },
  };
}

/** The user's part of a stack. */
export function callSiteIn(stack: string): CallSite {
  const outside = stack.split('\n').flatMap((text) => {
    const location = parseFrame(text);
    return location && !location.file.startsWith(OWN_FOLDER) ? [{ text, location }] : [];
  });
  const first = outside.findIndex(({ location }) => !location.file.split(path.sep).includes('node_modules'));
  const frames = outside.slice(Math.max(0, first));
  return { frames: frames.map(({ text }) => text), location: outside[first]?.location };
}

function parseFrame(text: string): Location | undefined {
  const [, place = '', line, column] = FRAME.exec(text) ?? [];
  const file = place.startsWith('file://') ? fileURLToPath(place) : place;
  return path.isAbsolute(file) ? { file, line: Number(line), column: Number(column) } : undefined;
}

/** Makes the error's stack start at the user's line. */
export function pointAt<T extends Error>(error: T, site: CallSite): T {
  error.stack = [`${error.name}: ${error.message}`, ...site.frames].join('\n');
  return error;
}

/** Runs a synchronous public method, so that what it throws points at the user's line. `api` starts our messages. */
export function atCallSite<T>(body: () => T, api?: string): T {
  try {
    return body();
  } catch (error) {
    throw error instanceof Error ? pointAt(named(error, api), captureCallSite()) : error;
  }
}

/** The same for an asynchronous one that is no step. */
export async function fromCallSite<T>(body: (site: CallSite) => Promise<T>, api?: string): Promise<T> {
  const site = captureCallSite();
  return body(site).catch((error: unknown) => {
    throw error instanceof PaneproofError ? pointAt(named(error, api), site) : error;
  });
}

function named(error: Error, api: string | undefined): Error {
  if (!api || !(error instanceof PaneproofError)) return error;
  return new PaneproofError(error.code, `${api}: ${error.message}`, { cause: error.cause });
}
