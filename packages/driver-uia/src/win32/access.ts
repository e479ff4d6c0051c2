/** The causes for which Windows drops input or hides a window's contents without saying so. */
import { type NativeWindow, PaneproofError } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { STRUCTS } from '../bindings/structs.js';
import { advapi32, kernel32, outValue, readMemory, user32, wtsapi32 } from '../native/ffi.js';
import { Struct, textBuffer, textIn } from '../native/struct.js';
import { Handle } from './handle.js';

const LONGEST_DESKTOP_NAME = 256;
/** Room for a TOKEN_MANDATORY_LABEL and the SID behind it. */
const LABEL_BYTES = 128;
/** In an integrity SID, the level follows the revision, the count and the authority. */
const LEVEL_OFFSET = 8;

/** Why this desktop takes no input, if it takes none. */
export function desktopObstacle(): PaneproofError | undefined {
  const cause = sessionProblem() ?? inputDesktopProblem();
  return cause === undefined ? undefined : new PaneproofError('DESKTOP_UNAVAILABLE', cause);
}

function sessionProblem(): string | undefined {
  const length = Buffer.alloc(Uint32Array.BYTES_PER_ELEMENT);
  const address = outValue((target) =>
    wtsapi32.WTSQuerySessionInformationW(0, C.WTS_CURRENT_SESSION, C.WTSSessionInfoEx, target, length),
  );
  if (!address) return undefined;
  const info = new Struct('WTSINFOEXW');
  readMemory(address, Math.min(length.readUInt32LE(), STRUCTS.WTSINFOEXW.size)).copy(info.bytes);
  wtsapi32.WTSFreeMemory(address);
  if (info.get('Data.WTSInfoExLevel1.SessionState') === C.WTSDisconnected) {
    return 'the Windows session is disconnected, so it has no screen and takes no input. Connect to it again, or hand it to the console with "tscon" before you leave Remote Desktop.';
  }
  if (info.get('Data.WTSInfoExLevel1.SessionFlags') === C.WTS_SESSIONSTATE_LOCK) {
    return 'the desktop is locked, so it takes no input. Unlock it, and turn off automatic locking on a test machine.';
  }
  return undefined;
}

function inputDesktopProblem(): string | undefined {
  const desktop = user32.OpenInputDesktop(0, 0, C.DESKTOP_READOBJECTS);
  const name = desktop ? nameOfDesktop(desktop) : undefined;
  if (desktop) user32.CloseDesktop(desktop);
  if (name === nameOfDesktop(user32.GetThreadDesktop(kernel32.GetCurrentThreadId()))) return undefined;
  return `the desktop is locked or not on screen: input goes to ${name ? `the desktop "${name}"` : 'a secure desktop'}. The lock screen, a User Account Control prompt and a screen saver do that, and a service or an SSH session has no screen at all. Run in a session where a user is signed in and unlocked.`;
}

function nameOfDesktop(desktop: number): string {
  const name = textBuffer(LONGEST_DESKTOP_NAME);
  user32.GetUserObjectInformationW(desktop, C.UOI_NAME, name, name.length, 0);
  return textIn(name);
}

/** The process's integrity level; nothing if it is gone. One whose token is closed to this user is above any. */
export function integrityOf(pid: number): number | undefined {
  using owner = new Handle(kernel32.OpenProcess(C.PROCESS_QUERY_LIMITED_INFORMATION, 0, pid));
  if (!owner.address) return undefined;
  using token = new Handle(outValue((target) => advapi32.OpenProcessToken(owner, C.TOKEN_QUERY, target)));
  if (!token.address) return kernel32.GetLastError() === C.ERROR_ACCESS_DENIED ? Number.POSITIVE_INFINITY : undefined;
  const label = Buffer.alloc(LABEL_BYTES);
  const length = outValue((target) =>
    advapi32.GetTokenInformation(token, C.TokenIntegrityLevel, label, label.length, target),
  );
  const sid = length && Number(label.readBigInt64LE());
  return sid ? readMemory(sid + LEVEL_OFFSET, Uint32Array.BYTES_PER_ELEMENT).readUInt32LE() : undefined;
}

/** Windows keeps input, messages and UI Automation from going to a process of higher integrity. */
export function elevationObstacle({ pid, title }: NativeWindow): PaneproofError | undefined {
  const [theirs, ours] = [integrityOf(pid), integrityOf(process.pid)];
  if (theirs === undefined || ours === undefined || theirs <= ours) return undefined;
  return new PaneproofError(
    'ACCESS_DENIED',
    `the window ${JSON.stringify(title)} belongs to a process (${pid}) that is elevated or another user's, so Windows keeps this one from driving it. Run the tests as administrator, or the app without.`,
  );
}
