/** A thread that waits for WinEvents, which classic controls, windows and browsers raise, and posts each on. */
import { parentPort } from 'node:worker_threads';
import type { Notice } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { CALLBACKS } from '../bindings/functions.js';
import { callback, kernel32, user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import { keyOfWindow } from '../tree/node.js';
import { pidOf } from '../win32/hwnd.js';

const TYPES = new Map<number, Notice['type']>([
  [C.EVENT_OBJECT_FOCUS, 'focus'],
  [C.EVENT_OBJECT_VALUECHANGE, 'value'],
  [C.EVENT_OBJECT_STATECHANGE, 'state'],
  [C.EVENT_OBJECT_NAMECHANGE, 'state'],
]);

/** Only an event about a whole window can be matched with an element without asking the app. */
function noticeOf(event: number, hwnd: number, object: number, child: number): Notice | undefined {
  if (event === C.EVENT_OBJECT_LOCATIONCHANGE) return undefined;
  const isWhole = child === C.CHILDID_SELF && (object === C.OBJID_WINDOW || object === C.OBJID_CLIENT);
  return { type: TYPES.get(event) ?? 'structure', key: isWhole ? keyOfWindow(hwnd) : undefined };
}

const hook = callback(CALLBACKS.WINEVENTPROC, (_hook, event = 0, hwnd = 0, object = 0, child = 0) => {
  if (object === C.OBJID_CARET || object === C.OBJID_CURSOR) return undefined;
  parentPort?.postMessage({ pid: pidOf(hwnd), notice: noticeOf(event, hwnd, object, child) });
  return undefined;
});
user32.SetWinEventHook(C.EVENT_SYSTEM_FOREGROUND, C.EVENT_SYSTEM_MINIMIZEEND, 0, hook, 0, 0, C.WINEVENT_OUTOFCONTEXT);
user32.SetWinEventHook(C.EVENT_OBJECT_CREATE, C.EVENT_OBJECT_VALUECHANGE, 0, hook, 0, 0, C.WINEVENT_OUTOFCONTEXT);

parentPort?.postMessage({ thread: kernel32.GetCurrentThreadId() });

// The hook is called from inside GetMessage. The thread has no window, so there is nothing to dispatch.
const message = new Struct('MSG');
while (user32.GetMessageW(message.bytes, 0, 0, 0) > 0);
