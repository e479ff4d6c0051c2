/** The `paneproof` entry. All that it exports is promised to users. */
import { type Desktop, type DesktopOptions, openDesktopOn } from '@paneproof/engine';
import { loadPlatform } from './platform.js';

export {
  type AuditFormat,
  type AuditOptions,
  type AuditResult,
  audit,
  type Finding,
  type Severity,
} from '@paneproof/audit';
export type {
  App,
  AppEvent,
  AttachOptions,
  BatchError,
  BatchResult,
  BatchStep,
  Clipboard,
  Desktop,
  DesktopOptions,
  Diagnosis,
  EventRecording,
  InputMode,
  Keyboard,
  LaunchOptions,
  Locator,
  Mouse,
  Notification,
  Window,
  WindowInfo,
} from '@paneproof/engine';
export type {
  Action,
  AppInfo,
  DisplayInfo,
  Element,
  ErrorCode,
  ExitStatus,
  Point,
  Rect,
  Role,
  Size,
  State,
  StateChange,
  TraceEvent,
  TreeView,
} from '@paneproof/model';
export { PaneproofError, secret } from '@paneproof/model';
export type { AppState } from '@paneproof/state';
export { readTrace, startTrace, type Trace, type TraceOptions } from '@paneproof/trace';

/** Opens a private desktop, or with `headless: false` the user's own. Close it, or hold it with `await using`. */
export function openDesktop(options?: DesktopOptions): Promise<Desktop> {
  return openDesktopOn(loadPlatform, options);
}
