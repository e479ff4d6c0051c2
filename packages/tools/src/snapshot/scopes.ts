/** Reads what a snapshot's scope takes in. */
import { contextOf, findOne, lookUp, noMatch, retryStep, Step } from '@paneproof/engine';
import {
  areaOf,
  contains,
  flatten,
  hasState,
  type LiveElement,
  type NativeWindow,
  PaneproofError,
  type Point,
  type TreeView,
} from '@paneproof/model';
import { appsFitting, type RunningApp } from '../apps.js';
import type { Context } from '../command.js';
import { foregroundOf } from '../focus.js';
import { withLocated } from '../locate.js';
import { failureOf, withExtra } from '../reply.js';
import { readTree } from '../trees.js';
import { findWindow, ownerOf } from '../windows.js';

export const SCOPES = ['foreground', 'desktop', 'pointer', 'process', 'window'] as const;

/** How long one app may hold up a snapshot of the desktop, unless there is a timeout. */
const APP_TIMEOUT = 3000;
const POINTER_TIMEOUT = 5000;

export interface Where {
  scope?: (typeof SCOPES)[number];
  app?: string | number;
  window?: string | number;
  root?: string;
  hidden?: boolean;
  view?: TreeView;
}

/** One app's part in a snapshot. */
export interface Reading {
  running: RunningApp;
  /** All that was read, among which a selector must be unique. */
  root: LiveElement;
  /** What the scope takes in. */
  tops: LiveElement[];
  /** Where set, only these are shown of what is in `tops`. */
  only?: Set<LiveElement>;
}

export interface Skipped {
  app: string;
  pid: number;
  reason: string;
}

export async function readScope(context: Context, where: Where): Promise<Reading> {
  const { scope, app, window, root, hidden, view } = where;
  if (root !== undefined) return readInside(context, { ...where, root });
  const read = (running: RunningApp) => readTree(running, { hidden, view, timeout: context.timeout });
  const ofWindow = async (info: NativeWindow): Promise<Reading> => {
    const running = await ownerOf(context, info);
    const tree = await read(running);
    // A window's open menu is a window of its own.
    const isShown = ({ window: own }: LiveElement): boolean =>
      (own?.host ?? own?.id) === info.id || (info.active && own?.kind === 'popup');
    return { running, root: tree, tops: tree.children.filter(isShown) };
  };

  if (scope === 'pointer') {
    const { driver } = contextOf(context.desktop);
    const signal = AbortSignal.timeout(POINTER_TIMEOUT);
    const point = await driver.input.pointerPosition(signal);
    const under = await driver.windowAt(point, signal);
    if (!under) throw noWindow(`no window is under the pointer, at ${point.x},${point.y}`);
    return narrowTo(point, await ofWindow({ ...under, active: false }));
  }
  if (scope === 'window' || window !== undefined) return ofWindow((await findWindow(context, where)).info);
  const [only, ...others] = scope || app !== undefined ? [] : appsFitting(await context.apps.all(), undefined);
  const running = scope === 'process' || app !== undefined ? await context.apps.one(app) : !others.length && only;
  if (running) {
    const tree = await read(running);
    return { running, root: tree, tops: tree.children };
  }
  const front = await foregroundOf(context);
  if (!front) throw noWindow('no window is in front');
  return ofWindow(front);
}

/** An app that cannot be read is skipped. */
export async function readDesktop(
  context: Context,
  { hidden, view }: Where,
): Promise<{ readings: Reading[]; skipped: Skipped[] }> {
  const request = { hidden, view, takesOpaque: true, timeout: context.timeout ?? APP_TIMEOUT };
  const results = await Promise.all(
    (await context.apps.all()).map(async (running): Promise<Reading | Skipped> => {
      try {
        const root = await readTree(running, request);
        const isOwn = ({ window }: LiveElement): boolean =>
          !window || running.windows.some(({ pid }) => pid === window.pid);
        return { running, root, tops: root.children.filter(isOwn) };
      } catch (error) {
        context.signal.throwIfAborted();
        return { app: running.name, pid: running.pid, reason: failureOf(error).message.split('\n').at(-1) ?? '' };
      }
    }),
  );
  return { readings: results.filter((each) => 'root' in each), skipped: results.filter((each) => 'reason' in each) };
}

function readInside(context: Context, { root, app, hidden, view }: Where & { root: string }): Promise<Reading> {
  return withLocated(context, { target: root, app }, ({ running, target }) => {
    return retryStep(target, Step.read('locator.tree', 'Read tree of'), { timeout: context.timeout }, async (call) => {
      const { matches, index } = await lookUp(call, target, { whole: { hidden, view } });
      // The library says what tells several matches apart.
      if (matches.length > 1) await findOne(call, target);
      if (matches.length !== 1) throw noMatch(call, target);
      return { running, root: target.app.passwords.conceal(index.root), tops: matches };
    });
  });
}

/** Keeps the smallest element at the point, what is inside it, and the way there. */
function narrowTo(point: Point, reading: Reading): Reading {
  const isAtPoint = (element: LiveElement): boolean =>
    !hasState(element, 'hidden') &&
    [element.bounds, element.viewport ?? element.bounds].every((rect) => rect && contains(rect, point));
  const all = reading.tops.flatMap(flatten);
  const [hit] = all
    .filter(isAtPoint)
    .reverse()
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds));
  if (!hit) return reading;
  const way = [hit];
  for (const element of all.toReversed()) if (element.children.includes(way.at(-1) ?? hit)) way.push(element);
  return { ...reading, only: new Set([...way, ...flatten(hit)]) };
}

function noWindow(message: string): PaneproofError {
  const suggestion = 'Name an app, or use the scope desktop. apps lists what is running.';
  return withExtra(new PaneproofError('TIMEOUT', message), { suggestion });
}
