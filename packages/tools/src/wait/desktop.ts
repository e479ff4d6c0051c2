/** A wait leaves the desktop to other callers, one of whom may bring about what it waits for. */
import { type Call, contextOf, NotYet, retry, runStep, Step } from '@paneproof/engine';
import { ignoreCode } from '@paneproof/model';
import { describeApp, type RunningApp } from '../apps.js';
import type { Context } from '../command.js';

/** Tries something that is about no one app, until it stops throwing `NotYet`. */
export function waitOnDesktop<T>(context: Context, what: string, attempt: (call: Call) => Promise<T>): Promise<T> {
  const desktop = contextOf(context.desktop);
  return context.aside(
    runStep({ desktop }, Step.read('desktop.waitFor', `Wait for ${what}`), { timeout: context.timeout }, (call) => {
      call.waitingFor = what;
      return retry(call, () => attempt(call));
    }),
  );
}

/** Nothing if no such app shows a window. */
function appIfRunning(context: Context, which: string | number | undefined): Promise<RunningApp | undefined> {
  return context.apps.one(which).catch(ignoreCode('APP_EXITED'));
}

/** Waits for an app that is still starting. Resolves to it, and to what is left of the time. */
export async function waitForApp(
  context: Context,
  which: string | number | undefined,
): Promise<{ running: RunningApp; timeout: number | undefined }> {
  const now = await appIfRunning(context, which);
  if (now) return { running: now, timeout: context.timeout };
  const what = which === undefined ? 'an app' : `the app ${which}`;
  return waitOnDesktop(context, what, async (call) => {
    const running = await appIfRunning(context, which);
    const explain = async (): Promise<string[]> => {
      const all = await context.apps.all();
      return all.length > 0 ? ['Running:', ...all.map((app) => `  ${describeApp(app)}`)] : ['No app shows a window.'];
    };
    if (!running) throw new NotYet('no such app', { explain });
    return { running, timeout: call.timeout && Math.max(1, Math.round(call.remaining)) };
  });
}
