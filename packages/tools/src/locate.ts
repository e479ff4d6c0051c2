/** From a ref or a selector to a locator. */
import { Locator, lookUp, retryStep, Step, type Target } from '@paneproof/engine';
import { hasCode, invalid, parseSelector, type SamePart } from '@paneproof/model';
import { appsFitting, type RunningApp, targetIn } from './apps.js';
import type { Context } from './command.js';
import { isRef, staleRef } from './refs.js';

export interface Where {
  target: string;
  app?: string | number;
}

export interface Located {
  running: RunningApp;
  locator: Locator;
  target: Target;
}

/** For a command's `check`: a bad selector is refused before anything runs. */
export function checkTarget(target: string | undefined): void {
  if (target !== undefined && !isRef(target)) parseSelector(target);
}

/** A ref's locator finds its element or nothing. If it finds nothing now, this throws `STALE_REF`. */
export async function locate(context: Context, where: Where): Promise<Located> {
  if (!isRef(where.target)) {
    const running = await context.apps.one(where.app);
    const target = targetIn(running, parseSelector(where.target));
    return { running, target, locator: new Locator(target) };
  }
  const { pid, parts } = context.refs.lookUp(where.target);
  const all = await context.apps.all();
  const [running] = appsFitting(all, pid);
  if (!running) throw staleRef(where.target, 'its app has gone');
  if (where.app !== undefined && !appsFitting(all, where.app).includes(running))
    throw invalid(`the ref ${where.target} is of ${running.name} (pid ${running.pid}), not of the app that is named`);
  const target = await context.untraced(() => confirm(context, running, parts));
  if (!target) throw staleRef(where.target, `${parts.at(-1)?.label} has gone, or stands for something else now`);
  return { running, target, locator: new Locator(target) };
}

/** Runs `body` on what is located. An element that goes away while `body` waits for it gives `STALE_REF` too. */
export async function withLocated<T>(
  context: Context,
  where: Where,
  body: (located: Located) => Promise<T>,
): Promise<T> {
  const located = await locate(context, where);
  try {
    return await body(located);
  } catch (error) {
    if (isRef(where.target) && hasCode(error, 'TIMEOUT') && error.retry === 'safe') await locate(context, where);
    throw error;
  }
}

/** An element that has only been hidden is still the same, and an action on it should say that it is hidden. */
function confirm(context: Context, running: RunningApp, parts: SamePart[]): Promise<Target | undefined> {
  const shown = targetIn(running, parts);
  const hidden = targetIn(
    running,
    parts.map((part) => ({ ...part, hidden: true })),
  );
  return retryStep(shown, Step.read('ref.check', 'Check ref of'), { timeout: context.timeout }, async (call) => {
    for (const target of [shown, hidden]) if ((await lookUp(call, target)).matches.length > 0) return target;
    return undefined;
  });
}
