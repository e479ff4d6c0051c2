/** A thread that waits for WinEvents, which classic controls, windows and browsers raise, and posts the process's id. */
import { parentPort } from 'node:worker_threads';
import * as C from '../bindings/constants.js';
import { CALLBACKS } from '../bindings/functions.js';
import { callback, kernel32, user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { pidOf } from '../win32/hwnd.js';

const hook = callback(CALLBACKS.WINEVENTPROC, (_hook, _event, hwnd = 0, object = 0) => {
  if (object !== C.OBJID_CARET && object !== C.OBJID_CURSOR) parentPort?.postMessage({ pid: pidOf(hwnd) });
  return undefined;
});
user32.SetWinEventHook(C.EVENT_SYSTEM_FOREGROUND, C.EVENT_SYSTEM_MINIMIZEEND, 0, hook, 0, 0, C.WINEVENT_OUTOFCONTEXT);
user32.SetWinEventHook(C.EVENT_OBJECT_CREATE, C.EVENT_OBJECT_VALUECHANGE, 0, hook, 0, 0, C.WINEVENT_OUTOFCONTEXT);

parentPort?.postMessage({ thread: kernel32.GetCurrentThreadId() });

// The hook is called from inside GetMessage. The thread has no window, so there is nothing to dispatch.
const message = new Struct('MSG');
while (user32.GetMessageW(message.bytes, 0, 0, 0) > 0);
