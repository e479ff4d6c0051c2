/** Tells a crash from an exit, and keeps track of whether the user knows of it. */
import { constants } from 'node:os';
import { type ExitStatus, FAULT_SIGNALS } from '@paneproof/model';

/** A shell that started the app exits with this plus the number of the signal that ended it. */
const SHELL_SIGNAL_BASE = 128;
/**
 * An unhandled exception's code becomes the exit status. These are the warnings and errors of ntstatus.h, .NET's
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

/** The fault that ended an app, such as `SIGSEGV` or `exception 0xC0000005`. Nothing for any other exit. */
export function faultOf({ code, signal }: ExitStatus, platform = process.platform): string | undefined {
  if (platform !== 'win32')
    return FAULT_SIGNALS.find((name) => signal === name || code === SHELL_SIGNAL_BASE + constants.signals[name]);
  const status = (code ?? 0) >>> 0;
  const isException = EXCEPTION_CODES.some(([first, last]) => status >= first && status <= last);
  return isException && status !== STATUS_CONTROL_C_EXIT
    ? `exception 0x${status.toString(16).toUpperCase()}`
    : undefined;
}

/** How one launch of an app has ended. */
export class Ending {
  /** Says that it crashed, with its last output. */
  crash: string | undefined;
  /** Set where a crash is no failure: the user waits for the exit, or paneproof is ending the app. */
  isExpected = false;
  /** Set once a call has thrown the crash. */
  isReported = false;

  get unexpectedCrash(): string | undefined {
    return this.isExpected ? undefined : this.crash;
  }
}
