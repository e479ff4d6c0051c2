import { POINTER_SIZE } from '../bindings/c-types.js';
import * as C from '../bindings/constants.js';
import { STRUCTS } from '../bindings/structs.js';
import { kernel32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { Handle, succeeded } from '../win32/handle.js';
import { KILLED_STATUS } from './process.js';

/** More than any app has at once. */
const MOST_PROCESSES = 2048;

/** A job object: it holds a process and all that this starts, and ends them when this process ends, in whatever way. */
export class Job implements Disposable {
  readonly #handle = new Handle(succeeded('CreateJobObject', kernel32.CreateJobObjectW(0, 0)));

  constructor() {
    // Windows Error Reporting would keep a crashed process alive, until it was ended here with a status that hides the crash.
    const flags = C.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | C.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    const { bytes } = new Struct('JOBOBJECT_EXTENDED_LIMIT_INFORMATION', { 'BasicLimitInformation.LimitFlags': flags });
    const result = kernel32.SetInformationJobObject(
      this.#handle,
      C.JobObjectExtendedLimitInformation,
      bytes,
      bytes.length,
    );
    succeeded('SetInformationJobObject', result);
  }

  add(process: Handle): void {
    succeeded('AssignProcessToJobObject', kernel32.AssignProcessToJobObject(this.#handle, process));
  }

  /** Of the processes that are running. */
  pids(): number[] {
    const { NumberOfProcessIdsInList, 'ProcessIdList[0]': first } = STRUCTS.JOBOBJECT_BASIC_PROCESS_ID_LIST.fields;
    const list = Buffer.alloc(first[0] + MOST_PROCESSES * POINTER_SIZE);
    kernel32.QueryInformationJobObject(this.#handle, C.JobObjectBasicProcessIdList, list, list.length, 0);
    const length = list.readUInt32LE(NumberOfProcessIdsInList[0]);
    return Array.from({ length }, (_, index) => list.readUInt32LE(first[0] + index * POINTER_SIZE));
  }

  terminate(): void {
    kernel32.TerminateJobObject(this.#handle, KILLED_STATUS);
  }

  /** Ends what is still in it. */
  [Symbol.dispose](): void {
    this.#handle[Symbol.dispose]();
  }
}
