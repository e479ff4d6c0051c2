import { typedTexts } from './passwords/typed-texts.js';

/** The cause of a failure. docs/errors.md explains each. */
export type ErrorCode =
  | 'TIMEOUT'
  | 'AMBIGUOUS_TARGET'
  | 'STALE_REF'
  | 'INVALID_SELECTOR'
  | 'INVALID_ARGUMENT'
  | 'INVALID_FILE'
  | 'LAUNCH_FAILED'
  | 'APP_EXITED'
  | 'APP_NOT_RESPONDING'
  | 'ACCESSIBILITY_OFF'
  | 'ACCESS_DENIED'
  | 'DESKTOP_UNAVAILABLE'
  | 'MISSING_DEPENDENCY'
  | 'FOCUS_NOT_ALLOWED'
  | 'NOT_SUPPORTED'
  | 'NO_EFFECT'
  | 'RESTORE_FAILED'
  | 'LIMIT_EXCEEDED';

// A loader may bring in a second copy of this package; the brand lets `instanceof` see through that.
const BRAND = Symbol.for('paneproof.error');

/** Every failure that paneproof reports. Passwords and secrets are masked in its message. */
export class PaneproofError extends Error {
  override readonly name = 'PaneproofError';
  readonly code: ErrorCode;
  /** `unsafe` if the action may have landed, so that repeating it could do it twice. */
  readonly retry: 'safe' | 'unsafe';

  constructor(code: ErrorCode, message: string, options: { retry?: 'safe' | 'unsafe'; cause?: unknown } = {}) {
    super(typedTexts.redact(message), options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.retry = options.retry ?? 'safe';
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): value is PaneproofError {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

function errorOf(code: ErrorCode) {
  return (message: string, options?: { cause?: unknown }): PaneproofError => new PaneproofError(code, message, options);
}

export const invalid = errorOf('INVALID_ARGUMENT');
export const invalidFile = errorOf('INVALID_FILE');
export const unsupported = errorOf('NOT_SUPPORTED');

export function hasCode(error: unknown, code: ErrorCode): error is PaneproofError {
  return error instanceof PaneproofError && error.code === code;
}

/** For `.catch()`: nothing in place of an error with one of these codes. */
export function ignoreCode(...codes: ErrorCode[]): (error: unknown) => Promise<undefined> | undefined {
  return (error) => (codes.some((code) => hasCode(error, code)) ? undefined : Promise.reject(error));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
