/**
 * The protocol between the engine and a driver. A driver translates: it holds no matching and no policy.
 *
 * - Arguments, results and events are JSON values and byte arrays, and every method is asynchronous. So a driver can be
 *   in another process. Fields of `Driver` and `AppDriver` never change.
 * - A method that talks to an app takes the call's signal, and rejects with its reason soon after it aborts, whatever the
 *   app does. The signal also aborts when the call ends.
 * - An element is addressed by its key. The key can be used until the signal of the read that returned it aborts.
 * - Failures are `PaneproofError`s. `STALE_REF` says that something went away before anything was sent, and makes the
 *   engine look again.
 * - All coordinates are physical screen pixels.
 */
export * from './app.js';
export * from './desktop.js';
export * from './devices.js';
export * from './events.js';
export * from './known-elements.js';
export * from './platform.js';
