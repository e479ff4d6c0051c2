export { CLOSED_MENU } from '@paneproof/state';
export { sendCommand, sendInput, withRealInput } from './actions/delivery.js';
export { bringToFront } from './actions/foreground.js';
export { pressChord } from './actions/keys.js';
export { withPointerParked } from './actions/park-pointer.js';
export * from './arguments.js';
export { waitForAriaTree } from './aria-snapshot.js';
export * from './assertion.js';
export type { AttachOptions } from './attach.js';
export { type Call, type CallReport, formatDuration } from './calls/call.js';
export * from './calls/call-site.js';
export { keepTrying, NotYet, retry } from './calls/retry.js';
export { retryStep, runStep, Step, type StepListener, type StepObserver, type StepResult } from './calls/step.js';
export type { AppRun } from './connection.js';
export { readScopedContainers } from './containers.js';
export { type AppContext, type DesktopContext, describeExit, type InputMode, type Target } from './context.js';
export type { Diagnosis } from './diagnosis/diagnosis.js';
export type { AppEvent } from './events/app-event.js';
export type { LaunchOptions } from './launch.js';
export { assertHasTree, findAll, findOne, lookUp, noMatch, type Resolved, refresh } from './lookup.js';
export type { App } from './objects/app.js';
export type { Desktop, WindowInfo } from './objects/desktop.js';
export type { Clipboard, Keyboard, Mouse } from './objects/devices.js';
export type { EventRecording } from './objects/event-recording.js';
export { isTarget, targetOf } from './objects/internals.js';
export { Locator } from './objects/locator.js';
export type { Notification } from './objects/notification.js';
export { Window } from './objects/window.js';
export * from './open.js';
export { type Detail, TEXT_DETAIL, waitFor } from './readers.js';
export { saveFile } from './save-file.js';
export {
  captureDesktop,
  captureWindows,
  deliverPng,
  letPaint,
  type Picture,
  tryCaptureApp,
  tryCaptureElement,
} from './screenshot.js';
export * from './screenshot-assertion.js';
export { listNotifications } from './shell/notifications.js';
export { listShell, openShell } from './shell/surfaces.js';
export type { BatchError, BatchOptions, BatchResult } from './state/batch.js';
export type { BatchStep } from './state/batch-steps.js';
export { captureState } from './state/capture.js';
export { checkCall } from './state/guard.js';
export { restoreState } from './state/restore.js';
export * from './state/share-app.js';
export { matchInTime, runAtMost } from './time-limit.js';
