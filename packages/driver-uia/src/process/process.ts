import type { ProcessActivity } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { STRUCTS } from '../bindings/structs.js';
import { kernel32, outValue } from '../native/ffi.js';
import { Struct, textIn } from '../native/struct.js';
import { Handle } from '../win32/handle.js';

/** The status of a process that the driver ends. */
export const KILLED_STATUS = 1;
const FILETIME_BYTES = 8;
const FILETIME_UNITS_A_MILLISECOND = 10_000;

/** The present, on the clock of `Process.startedAt`. */
export function now(): bigint {
  const time = Buffer.alloc(FILETIME_BYTES);
  kernel32.GetSystemTimeAsFileTime(time);
  return time.readBigUInt64LE();
}

/** A process, held open so that Windows keeps its exit status and gives its id to no other. */
export class Process implements Disposable {
  readonly startedAt: bigint;
  readonly #handle: Handle;

  constructor(
    readonly pid: number,
    handle: Handle,
  ) {
    this.#handle = handle;
    this.startedAt = this.#times().started;
  }

  /** Nothing if there is none, or if it is closed to this user. */
  static open(pid: number): Process | undefined {
    const handle = kernel32.OpenProcess(C.PROCESS_QUERY_LIMITED_INFORMATION | C.SYNCHRONIZE, 0, pid);
    return handle ? new Process(pid, new Handle(handle)) : undefined;
  }

  /** Nothing while it runs. */
  get exitCode(): number | undefined {
    if (kernel32.WaitForSingleObject(this.#handle, 0) !== C.WAIT_OBJECT_0) return undefined;
    return outValue((target) => kernel32.GetExitCodeProcess(this.#handle, target));
  }

  get activity(): ProcessActivity {
    const milliseconds = (time: bigint): number => Number(time) / FILETIME_UNITS_A_MILLISECOND;
    const { started, used } = this.#times();
    return { pid: this.pid, age: milliseconds(now() - started), cpuTime: milliseconds(used), isBusy: false };
  }

  /** Does nothing if Windows does not allow it. */
  terminate(): void {
    using handle = new Handle(kernel32.OpenProcess(C.PROCESS_TERMINATE, 0, this.pid));
    if (handle.address) kernel32.TerminateProcess(handle, KILLED_STATUS);
  }

  [Symbol.dispose](): void {
    this.#handle[Symbol.dispose]();
  }

  #times(): { started: bigint; used: bigint } {
    const time = (): Buffer => Buffer.alloc(FILETIME_BYTES);
    const [started, kernel, user] = [time(), time(), time()];
    kernel32.GetProcessTimes(this.#handle, started, time(), kernel, user);
    return { started: started.readBigUInt64LE(), used: kernel.readBigUInt64LE() + user.readBigUInt64LE() };
  }
}

export interface ProcessEntry {
  pid: number;
  /** The id that its parent had, which may since have gone to another process. */
  parent: number;
  file: string;
}

export function listProcesses(): ProcessEntry[] {
  using snapshot = new Handle(kernel32.CreateToolhelp32Snapshot(C.TH32CS_SNAPPROCESS, 0));
  const entry = new Struct('PROCESSENTRY32W', { dwSize: STRUCTS.PROCESSENTRY32W.size });
  const [fileOffset] = STRUCTS.PROCESSENTRY32W.fields['szExeFile[0]'];
  const entries: ProcessEntry[] = [];
  for (
    let more = kernel32.Process32FirstW(snapshot, entry.bytes);
    more;
    more = kernel32.Process32NextW(snapshot, entry.bytes)
  ) {
    const file = textIn(entry.bytes.subarray(fileOffset));
    entries.push({ pid: entry.get('th32ProcessID'), parent: entry.get('th32ParentProcessID'), file });
  }
  return entries;
}
