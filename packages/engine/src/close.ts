import { within } from '@paneproof/model';
import type { AppContext } from './context.js';
import { changeIn } from './launch.js';

/** How long a window gets to close, and then the app to save its things and exit. */
const WINDOW_PATIENCE = 1000;
const EXIT_PATIENCE = 3000;
const POLL = 20;

/** Closes the windows as a user would, then ends what is left. It works on a frozen app, and on a desktop that is gone. */
export function closeApp(app: AppContext): Promise<void> {
  app.closing ??= (async () => {
    const { driver } = app;
    const closed = app.exit === undefined && (await closeWindows(app).catch(() => false));
    if (closed) await within(EXIT_PATIENCE, driver.exited);
    await driver.kill();
    // An app that was attached is not ours to end, and may never exit. Nor may a helper that runs as another user.
    if (app.relaunch) await within(EXIT_PATIENCE, driver.exited);
    driver.dispose();
  })();
  return app.closing;
}

/** False if one stays open. A question such as "Save changes?" is never answered. */
async function closeWindows(app: AppContext): Promise<boolean> {
  const list = async (signal: AbortSignal) => (await app.driver.windows(signal)).filter(({ kind }) => kind !== 'popup');
  const windows = await list(AbortSignal.timeout(WINDOW_PATIENCE));
  for (const window of windows.toReversed()) {
    const signal = AbortSignal.timeout(WINDOW_PATIENCE);
    await app.desktop.driver.controlWindow(window, { type: 'close' }, signal);
    for (let open = await list(signal); open.some(({ id }) => id === window.id); open = await list(signal)) {
      if (signal.aborted || open.some(({ id }) => !windows.some((known) => known.id === id))) return false;
      await changeIn(app, POLL);
    }
  }
  return windows.length > 0;
}
