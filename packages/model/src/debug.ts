import createDebug from 'debug';
import { messageOf } from './errors.js';
import { typedTexts } from './passwords/typed-texts.js';

const LOGS = { api: createDebug('paneproof:api'), error: createDebug('paneproof:error') };

/** Writes a line to stderr if the variable `DEBUG` names this log. Passwords and secrets are masked. */
export function debugLog(name: 'api' | 'error', message: string): void {
  if (LOGS[name].enabled) LOGS[name]('%s', typedTexts.redact(message));
}

/** A `catch` handler for a failure that the caller can do without. It leaves a record in the debug log. */
export function ignoreError(doing: string): (error: unknown) => undefined {
  return (error) => void debugLog('error', `${doing} failed: ${messageOf(error)}`);
}

/** What `body` returns, or nothing if it throws, which the debug log then shows. */
export function unlessFails<T>(doing: string, body: () => T): T | undefined {
  try {
    return body();
  } catch (error) {
    return ignoreError(doing)(error);
  }
}
