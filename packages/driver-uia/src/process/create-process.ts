import { PaneproofError } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { STRUCTS } from '../bindings/structs.js';
import { kernel32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { Handle } from '../win32/handle.js';
import type { Environment } from './environment.js';
import { InheritedHandles } from './inherited-handles.js';
import type { Job } from './job.js';
import { KILLED_STATUS, Process } from './process.js';

export interface Start {
  program: string;
  line: string;
  cwd: string;
  environment: Environment;
  stdout: Handle;
  stderr: Handle;
}

/**
 * Starts a process inside the job. It is held still until it is in there, so that not even the quickest launcher's
 * child escapes. Node's `spawn` cannot do that.
 */
export function createProcess({ program, line, cwd, environment, stdout, stderr }: Start, job: Job): Process {
  using stdin = new Handle(kernel32.CreateFileW('NUL', C.GENERIC_READ, 0, 0, C.OPEN_EXISTING, 0, 0));
  using inherited = new InheritedHandles([stdin, stdout, stderr]);
  const startup = new Struct('STARTUPINFOEXW', {
    'StartupInfo.cb': STRUCTS.STARTUPINFOEXW.size,
    'StartupInfo.dwFlags': C.STARTF_USESTDHANDLES,
    'StartupInfo.hStdInput': stdin.address,
    'StartupInfo.hStdOutput': stdout.address,
    'StartupInfo.hStdError': stderr.address,
    lpAttributeList: inherited.address,
  });
  const made = new Struct('PROCESS_INFORMATION');
  // A launcher that is a console program gets no console window, which would pass for the app's first window.
  const flags = C.CREATE_SUSPENDED | C.CREATE_UNICODE_ENVIRONMENT | C.CREATE_NO_WINDOW | C.EXTENDED_STARTUPINFO_PRESENT;
  if (!kernel32.CreateProcessW(program, line, 0, 0, 1, flags, environment.toBlock(), cwd, startup.bytes, made.bytes)) {
    throw refusal(program, kernel32.GetLastError());
  }
  using thread = new Handle(made.get('hThread'));
  const handle = new Handle(made.get('hProcess'));
  try {
    job.add(handle);
  } catch (error) {
    kernel32.TerminateProcess(handle, KILLED_STATUS);
    handle[Symbol.dispose]();
    throw error;
  }
  kernel32.ResumeThread(thread);
  return new Process(made.get('dwProcessId'), handle);
}

function refusal(program: string, error: number): PaneproofError {
  if (error === C.ERROR_ELEVATION_REQUIRED) {
    return new PaneproofError('ACCESS_DENIED', `${program} runs only elevated. Run the tests as administrator.`);
  }
  const cause =
    error === C.ERROR_ACCESS_DENIED ? 'access is denied' : `Windows error ${error}; "net helpmsg ${error}" explains it`;
  return new PaneproofError('LAUNCH_FAILED', `${program} cannot be run: ${cause}.`);
}
