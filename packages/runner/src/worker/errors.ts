import { inspect, types } from 'node:util';
import { callSiteIn, captureCallSite, type Location } from '@paneproof/engine';
import { invalid } from '@paneproof/model';
import type { TestError } from '../results.js';

/** A chain of causes may be circular. */
const DEEPEST_CAUSE = 5;
/** How esbuild reports a mistake in a source. Its columns count from 0. */
const COMPILE_ERROR = /^(.+):(\d+):(\d+): ERROR: (.*)$/m;
const NOWHERE: Location = { file: '', line: 0, column: 0 };

/** The user's line that led to this call. */
export function callerLocation(): Location {
  return captureCallSite().location ?? NOWHERE;
}

/** An error about a declaration, which points there and not at the place where it was noticed. */
export function errorAt({ file, line, column }: Location, message: string): Error {
  const error = invalid(message);
  error.stack = `${error.name}: ${message}\n    at ${file}:${line}:${column}`;
  return error;
}

/** Whatever was thrown, as plain data. */
export function describeError(thrown: unknown, depth = 0): TestError {
  if (!(types.isNativeError(thrown) || thrown instanceof Error)) return { message: `Thrown: ${inspect(thrown)}` };
  const text = String(thrown.message);
  const [, file, line, column, problem] = (text.startsWith('Transform failed') && COMPILE_ERROR.exec(text)) || [];
  if (file)
    return { message: `SyntaxError: ${problem}`, location: { file, line: Number(line), column: Number(column) + 1 } };

  const message = text ? `${thrown.name}: ${text}` : String(thrown.name);
  // A message may quote another stack, whose frames are not this error's.
  const { frames, location } = callSiteIn(String(thrown.stack ?? '').replace(text, ''));
  const hasCause = thrown.cause !== undefined && depth < DEEPEST_CAUSE;
  return { message, frames, location, cause: hasCause ? describeError(thrown.cause, depth + 1) : undefined };
}
