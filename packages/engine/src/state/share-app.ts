/** Lets one running app serve test after test, each through a desktop and an `App` of its own. */
import { type Output, outputSince } from '@paneproof/model';
import type { AppRun } from '../connection.js';
import { AppContext, describeExit } from '../context.js';
import { App } from '../objects/app.js';
import type { Desktop } from '../objects/desktop.js';
import { targetOf } from '../objects/internals.js';
import { contextOf } from '../open.js';

/** The same app on another borrowed desktop. Its output starts now. */
export function shareApp(app: App, desktop: Desktop): App {
  const { name, run, relaunch, passwords, actionCounts, ending, launchedWith } = targetOf(app, 'the app').app;
  const shared = new AppContext(contextOf(desktop), name, withOutputFromNow(run), relaunch);
  Object.assign(shared, { passwords, actionCounts, ending, launchedWith });
  shared.desktop.endings.add(ending);
  return new App(shared.desktop, shared);
}

/** Why a test's app can serve no other; nothing if it still runs as it was launched. */
export function whyNotShareable(app: App, keeper: App): string | undefined {
  const { exit, closing, driver, name } = targetOf(app, 'the app').app;
  if (closing) return 'the test closed it';
  if (driver !== targetOf(keeper, 'the app').app.driver) return 'the test restarted it';
  return exit && `${name} ${describeExit(exit)}`;
}

/** Leaves the app to its keeper, so that closing the test's desktop does not close it. */
export function handBack(app: App): void {
  const used = targetOf(app, 'the app').app;
  used.desktop.apps.delete(used);
}

function withOutputFromNow(run: AppRun): AppRun {
  const start = run.output();
  const [out, error] = [outputSince(start.stdout, 0).end, outputSince(start.stderr, 0).end];
  const output = (): Output => {
    const { stdout, stderr } = run.output();
    return { stdout: outputSince(stdout, out).text, stderr: outputSince(stderr, error).text };
  };
  return { ...run, output };
}
