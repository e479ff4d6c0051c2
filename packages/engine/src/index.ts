/** All that the packages above may use of the engine. */

// Acting within a step, which only the audit's keyboard walk does.
export { sendCommand, sendInput, withRealInput } from './actions/delivery.js';
export { bringToFront } from './actions/foreground.js';
export { pressChord } from './actions/keys.js';
export { withPointerParked } from './actions/park-pointer.js';
// Making a step, and checking its arguments.
export { checkArgument, checkOptions, type OptionRules, Rule } from './arguments.js';
export { waitForAriaTree } from './aria-snapshot.js';
export * from './assertion.js';
// The public objects.
export type { AttachOptions } from './attach.js';
export { type Call, type CallReport, formatDuration } from './calls/call.js';
export * from './calls/call-site.js';
export { keepTrying, NotYet, retry } from './calls/retry.js';
export * from './calls/step.js';
// Opening, lending and looking behind them.
export type { AppRun } from './connection.js';
// Reading within a step.
export { readScopedContainers } from './containers.js';
export { type AppContext, type DesktopContext, describeExit, type InputMode, type Target } from './context.js';
export type { Diagnosis } from './diagnosis/diagnosis.js';
export type { AppEvent } from './events/app-event.js';
export type { LaunchOptions } from './launch.js';
export { assertHasTree, findOne, lookUp, noMatch, refresh } from './lookup.js';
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
export { captureWindows, deliverPng, letPaint, type Picture, screenshot } from './screenshot.js';
export * from './screenshot-assertion.js';
export { listNotifications } from './shell/notifications.js';
export { listShell, openShell } from './shell/surfaces.js';
export type { BatchError, BatchResult } from './state/batch.js';
export type { BatchStep } from './state/batch-steps.js';
export { captureState } from './state/capture.js';
export { restoreState } from './state/restore.js';
export * from './state/share-app.js';
export { runAtMost } from './time-limit.js';
export { version } from './version.js';
