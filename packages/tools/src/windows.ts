/** Which window a command means. */
import { Window } from '@paneproof/engine';
import { looseName, type NativeWindow, PaneproofError, printable } from '@paneproof/model';
import { z } from 'zod';
import { appsFitting, type RunningApp, targetIn } from './apps.js';
import type { Context } from './command.js';
import { locate } from './locate.js';
import { isRef } from './refs.js';
import { withExtra } from './reply.js';

export const windowField = z
  .union([z.string().min(1), z.int().positive()])
  .optional()
  .describe("a window's title or a part of it, its id, or its ref");

export interface AppWindow {
  running: RunningApp;
  info: NativeWindow;
}

/** The windows and dialogs of these apps. */
export function windowsOf(apps: RunningApp[]): AppWindow[] {
  return apps.flatMap((running) =>
    running.windows.filter(({ kind }) => kind !== 'popup').map((info) => ({ running, info })),
  );
}

/** An id wins over a whole title, and that over a part of one. */
export function windowsFitting(all: AppWindow[], which: string | number): AppWindow[] {
  const wanted = looseName(String(which));
  const tests = [
    ({ info }: AppWindow) => String(info.id) === String(which),
    ({ info }: AppWindow) => looseName(info.title) === wanted,
    ({ info }: AppWindow) => looseName(info.title).includes(wanted),
  ];
  return tests.map((test) => all.filter(test)).find((fitting) => fitting.length > 0) ?? [];
}

/** The window that is named, of any app unless one is named too. Otherwise the app's main window. */
export async function findWindow(
  context: Context,
  { app, window }: { app?: string | number; window?: string | number },
): Promise<AppWindow> {
  if (typeof window === 'string' && isRef(window)) {
    const { running } = await locate(context, { target: window, app });
    const id = context.refs.lookUp(window).parts.at(-1)?.identity.window;
    return only(windowsOf([running]), id ?? window);
  }
  if (window !== undefined) return only(windowsOf(await context.apps.oneOrAll(app)), window);
  const all = windowsOf([await context.apps.one(app)]);
  const main = all.find(({ info }) => info.kind === 'normal') ?? all[0];
  if (!main) throw new PaneproofError('TIMEOUT', 'the app shows no window');
  return main;
}

/** The app that a window of the desktop belongs to. */
export async function ownerOf(context: Context, info: NativeWindow): Promise<RunningApp> {
  const [running] = appsFitting(await context.apps.all(), info.pid);
  if (running) return running;
  throw new PaneproofError('ACCESS_DENIED', `the program of ${describeWindow(info)} cannot be reached`);
}

export function windowObject({ running, info }: AppWindow): Window {
  return new Window(targetIn(running, [{ kind: 'window', which: info.id }]));
}

/** `"Save As" (id 12, pid 34), 600×400 at 10,20, in front` */
export function describeWindow({ id, pid, title, bounds, state, active }: NativeWindow): string {
  const place = `${bounds.width}×${bounds.height} at ${bounds.x},${bounds.y}`;
  const facts = [place, state !== 'normal' && state, active && 'in front'].filter(Boolean);
  return printable(`${JSON.stringify(title)} (id ${id}, pid ${pid}), ${facts.join(', ')}`);
}

export function listWindows(windows: AppWindow[]): string[] {
  return windows.map(({ info }) => `  ${describeWindow(info)}`);
}

function only(all: AppWindow[], which: string | number): AppWindow {
  const fitting = windowsFitting(all, which);
  const [first, second] = fitting;
  if (first && !second) return first;
  const suggestion = 'Give window (--window) the id of one.';
  if (first) {
    const lines = [`${fitting.length} windows fit ${JSON.stringify(which)}:`, ...listWindows(fitting)];
    throw withExtra(new PaneproofError('AMBIGUOUS_TARGET', lines.join('\n')), { suggestion });
  }
  const lines = [`there is no window ${JSON.stringify(which)}. Open now: ${all.length}`, ...listWindows(all)];
  throw withExtra(new PaneproofError('TIMEOUT', lines.join('\n')), {
    suggestion: 'Name a window that is listed, or use wait for one that is still to come.',
  });
}
