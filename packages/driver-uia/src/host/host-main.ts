/** The process that makes every call which can wait on an app. Its parent ends it if one never returns. */

import { enterApartment } from '../native/com.js';
import { allowDeepBackgroundCalls } from '../native/ffi.js';
import { capture } from '../win32/capture.js';
import { readClipboard, readWholeClipboard, writeClipboard } from '../win32/clipboard.js';
import { usePhysicalPixels } from '../win32/displays.js';
import { activatePackage } from './activate-package.js';
import { AppSession } from './app-session.js';
import { Automation } from './automation.js';
import { serve } from './serve.js';
import { listToasts, removeToast } from './toasts.js';

allowDeepBackgroundCalls();
usePhysicalPixels();
enterApartment();
const automation = new Automation();
const session = new AppSession(automation);

const operations = {
  read: session.read.bind(session),
  reread: session.reread.bind(session),
  readRows: session.readRows.bind(session),
  readCell: session.readCell.bind(session),
  selectedRows: session.selectedRows.bind(session),
  coveredBy: session.coveredBy.bind(session),
  perform: session.perform.bind(session),
  maximize: session.maximize.bind(session),
  release: session.release.bind(session),
  abilities: () => ({ cachesSubtrees: automation.cachesSubtrees, keepsFocus: automation.keepsFocus }),
  activatePackage,
  capture,
  readClipboard,
  readWholeClipboard,
  writeClipboard,
  listToasts,
  removeToast,
};

export type HostOperations = typeof operations;

serve(operations, () => {
  session.release();
  automation[Symbol.dispose]();
});
