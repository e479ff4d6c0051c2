/** Tells a crash from an exit, and keeps track of whether the user knows of it. */
import { constants } from 'node:os';
import { type ExitStatus, exceptionOf, FAULT_SIGNALS } from '@paneproof/model';

/** A shell that started the app exits with this plus the number of the signal that ended it. */
const SHELL_SIGNAL_BASE = 128;

/** The fault that ended an app, such as `SIGSEGV` or `exception 0xC0000005`. Nothing for any other exit. */
export function faultOf({ code, signal }: ExitStatus, platform = process.platform): string | undefined {
  if (platform !== 'win32')
    return FAULT_SIGNALS.find((name) => signal === name || code === SHELL_SIGNAL_BASE + constants.signals[name]);
  return exceptionOf({ code, signal });
}

/** How one launch of an app has ended. */
export class Ending {
  /** Says that it crashed, with its last output. */
  crash: string | undefined;
  /** Set where a crash is no failure: the user waits for the exit, or paneproof is ending the app. */
  isExpected = false;
  /** Set once a call has thrown the crash. */
  isReported = false;
}
