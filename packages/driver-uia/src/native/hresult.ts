import * as C from '../bindings/constants.js';

const FAILURE_BIT = 0x80000000;
const WIN32_ERROR_BASE = 0x80070000;
const HEX = 16;

/** What a failed call tells its caller. */
export type Failure = 'gone' | 'unsupported' | 'disabled' | 'denied' | 'invalid' | 'timeout' | 'other';

const FAILURES = new Map<number, Failure>([
  [C.UIA_E_ELEMENTNOTAVAILABLE, 'gone'],
  // The ways in which COM says that the other process has ended.
  [C.CO_E_OBJNOTCONNECTED, 'gone'],
  [C.RPC_E_DISCONNECTED, 'gone'],
  [C.RPC_E_SERVER_DIED, 'gone'],
  [C.RPC_E_SERVER_DIED_DNE, 'gone'],
  [WIN32_ERROR_BASE + C.RPC_S_SERVER_UNAVAILABLE, 'gone'],
  [WIN32_ERROR_BASE + C.RPC_S_CALL_FAILED, 'gone'],
  [WIN32_ERROR_BASE + C.ERROR_INVALID_WINDOW_HANDLE, 'gone'],
  [C.E_NOTIMPL, 'unsupported'],
  [C.E_NOINTERFACE, 'unsupported'],
  [C.UIA_E_NOTSUPPORTED, 'unsupported'],
  [C.UIA_E_INVALIDOPERATION, 'unsupported'],
  [C.UIA_E_ELEMENTNOTENABLED, 'disabled'],
  [C.E_ACCESSDENIED, 'denied'],
  [C.E_INVALIDARG, 'invalid'],
  [C.UIA_E_TIMEOUT, 'timeout'],
  [WIN32_ERROR_BASE + C.ERROR_TIMEOUT, 'timeout'],
]);

/** A COM call that failed. */
export class ComError extends Error {
  readonly failure: Failure;

  constructor(call: string, hresult: number) {
    super(`${call} failed with 0x${hresult.toString(HEX)}`);
    this.failure = FAILURES.get(hresult) ?? 'other';
  }
}

export function check(call: string, hresult: number): void {
  if (hresult >= FAILURE_BIT) throw new ComError(call, hresult);
}

/** The result of `work`, or nothing if COM fails in one of these ways. */
export function unless<T>(failures: readonly Failure[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof ComError && failures.includes(error.failure)) return undefined;
    throw error;
  }
}
