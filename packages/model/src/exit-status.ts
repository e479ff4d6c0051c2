/** How a process has ended, and which ends are crashes. */

/** How an app ended. Both are null where the platform does not tell. */
export interface ExitStatus {
  code: number | null;
  signal: string | null;
}

export const UNKNOWN_STATUS: ExitStatus = { code: null, signal: null };

/** An app that one of these has ended has crashed. */
export const FAULT_SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGTRAP', 'SIGSYS'] as const;

/**
 * On Windows, an unhandled exception's code becomes the exit status. These are the warnings and errors of ntstatus.h, .NET's
 * HRESULTs for a fatal error, and the range that runtimes use for their own exceptions. `exit(-1)` is in none of them.
 */
const EXCEPTION_CODES = [
  [0x40000015, 0x40000015],
  [0x80000001, 0x8000ffff],
  [0x80131506, 0x80131506],
  [0x80131623, 0x80131623],
  [0xc0000001, 0xefffffff],
] as const;
const STATUS_CONTROL_C_EXIT = 0xc000013a;

/** The exception that this status stands for, such as `exception 0xC0000005`. */
export function exceptionOf({ code }: ExitStatus): string | undefined {
  const status = (code ?? 0) >>> 0;
  const isException = EXCEPTION_CODES.some(([first, last]) => status >= first && status <= last);
  return isException && status !== STATUS_CONTROL_C_EXIT
    ? `exception 0x${status.toString(16).toUpperCase()}`
    : undefined;
}

export function isCrash(status: ExitStatus): boolean {
  return FAULT_SIGNALS.some((signal) => signal === status.signal) || exceptionOf(status) !== undefined;
}
