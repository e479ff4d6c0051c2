import { ignoreError, PaneproofError, within } from '@paneproof/model';
import { pointAt } from './calls/call-site.js';
import type { AppContext, DesktopContext } from './context.js';
import type { Ending } from './crash.js';
import { changeIn } from './launch.js';
import { TIMEOUTS } from './timeouts.js';

const POLL = 20;

/** Closes the windows as a user would, then ends what is left. It works on a frozen app, and on a desktop that is gone. */
export function closeApp(app: AppContext): Promise<void> {
  app.closing ??= (async () => {
    const { run, ending } = app;
    await learnOfExit(app);
    if (!app.exit && app.launchedWith?.ignoreCrashOnClose) ending.isExpected = true;
    const closed = app.exit === undefined && (await closeWindows(app).catch(() => false));
    await (closed ? within(TIMEOUTS.exit, run.exited) : learnOfExit(app));
    // An app may fall over as its processes are ended under it.
    if (!app.exit) ending.isExpected = true;
    await run.driver.kill();
    // An app that was attached is not ours to end, and may never exit. Nor may a helper that runs as another user.
    if (app.relaunch) await within(TIMEOUTS.exit, run.exited);
    await run.dispose();
  })();
  return app.closing;
}

/** Waits briefly for the status of an app that has no window left. */
export async function learnOfExit(app: AppContext): Promise<void> {
  if (app.exit) return;
  const windows = await app.driver
    .windows(AbortSignal.timeout(TIMEOUTS.windowClose))
    .catch(ignoreError('listing windows to close'));
  if (windows?.length === 0) await within(TIMEOUTS.exitAfterLastWindow, app.run.exited);
}

const CRASH_ADVICE =
  'To expect a crash, await app.waitForExit(). For an app that is known to crash on quitting, launch it with ignoreCrashOnClose.';

/** The error for those of these launches that have crashed unexpectedly. An app that ended with its display has not. */
export function crashError({ connection }: DesktopContext, endings: Iterable<Ending>): PaneproofError | undefined {
  const crashed = [...endings].filter(({ crash, isExpected }) => crash && !isExpected);
  if (crashed.length === 0 || connection.lost.aborted) return undefined;
  for (const ending of crashed) ending.isReported = true;
  const message = [...crashed.map(({ crash }) => crash), CRASH_ADVICE].join('\n');
  // At the end of a test no line of the user's is to blame, and ours would only mislead.
  return pointAt(new PaneproofError('APP_EXITED', message), { frames: [], location: undefined });
}

/** Throws a crash that no call has thrown yet. */
export function reportCrashes(desktop: DesktopContext, endings: Iterable<Ending>): void {
  const error = crashError(
    desktop,
    [...endings].filter(({ isReported }) => !isReported),
  );
  if (error) throw error;
}

/** False if one stays open. A question such as "Save changes?" is never answered. */
async function closeWindows(app: AppContext): Promise<boolean> {
  const list = async (signal: AbortSignal) => (await app.driver.windows(signal)).filter(({ kind }) => kind !== 'popup');
  const windows = await list(AbortSignal.timeout(TIMEOUTS.windowClose));
  for (const window of windows.toReversed()) {
    const signal = AbortSignal.timeout(TIMEOUTS.windowClose);
    await app.desktop.driver.controlWindow(window, { type: 'close' }, signal);
    for (let open = await list(signal); open.some(({ id }) => id === window.id); open = await list(signal)) {
      if (signal.aborted || open.some(({ id }) => !windows.some((known) => known.id === id))) return false;
      await changeIn(app, POLL);
    }
  }
  return windows.length > 0;
}
