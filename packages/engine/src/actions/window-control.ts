import {
  describeElement,
  ignoreCode,
  type NativeWindow,
  PaneproofError,
  sameRect,
  unsupported,
  type WindowCommand,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import type { Target } from '../context.js';
import { findOneOrNone, noMatch, type Resolved } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { waitOut } from './actionability.js';
import { catchUp } from './catch-up.js';
import { controlChildWindow } from './control-child-window.js';
import { focusRefusal } from './delivery.js';
import { modalProblem } from './problems.js';

const ROUNDING = 2;

/** The window that a `Window` stands for, also while it is minimised. */
export async function findWindow(call: Call, target: Target): Promise<Resolved> {
  const anyState = target.selector.map((part) =>
    part.kind === 'role' ? { ...part, filters: [{ state: 'hidden', is: 'any' } as const] } : part,
  );
  const found = (await findOneOrNone(call, target)) ?? (await findOneOrNone(call, { ...target, selector: anyState }));
  if (!found || !(found.element.window || found.element.isChildWindow)) throw noMatch(call, target);
  return found;
}

/** Sends a command to the window system, and waits for its effect. */
export async function controlWindow(call: Call, target: Target, command: WindowCommand): Promise<void> {
  const refusal = command.type === 'activate' ? focusRefusal(call) : undefined;
  if (refusal) throw refusal;
  const { app } = target;
  const { found, child, known } = await retry(call, async () => {
    const resolved = await findWindow(call, target);
    const { window } = resolved.element;
    if (!window) return { child: resolved, known: new Set<number | undefined>() };
    const found = { ...resolved, window };
    if (found.window.host !== undefined && command.type !== 'activate') {
      const problem = `${describeElement(found.element)} is drawn inside another window, and cannot ${command.type}`;
      throw unsupported(`${problem} as one. Use its buttons, or press('Escape').`);
    }
    if (command.type === 'close' || command.type === 'activate') waitOut(modalProblem(found));
    const known = new Set(found.index.root.children.map(({ window }) => window?.id));
    if (holds(command, found.window) && command.type !== 'activate') return { found: undefined, known };
    await call.send('semantic', () => call.desktop.driver.controlWindow(found.window, command, call.signal));
    return { found, known };
  });
  if (child) return controlChildWindow(call, child, command);
  if (!found) return;

  let now: NativeWindow | undefined = found.window;
  const attempt = async (): Promise<void> => {
    const last = now;
    if (command.type !== 'close') await app.driver.sync(call.signal);
    const windows = await app.driver.windows(call.signal);
    now = windows.find(({ id }) => id === found.window.id);
    // Asked to close, a window may first ask a question of its own.
    if (!now || (command.type === 'close' && windows.some(({ id }) => !known.has(id)))) return;
    if (holds(command, now) || hasSettledElsewhere(command, found.window, last, now)) return;
    throw new NotYet(`the window ${describeState(now)}`);
  };
  const timeout = command.type === 'close' ? Number.POSITIVE_INFINITY : TIMEOUTS.windowCommand;
  const result = await keepTrying(call, attempt, timeout).catch(ignoreCode('APP_EXITED'));
  if (result instanceof NotYet && !isAsNearAsItGets(command, now)) {
    const message = `${describeElement(found.element)} did not ${command.type}: it ${describeState(now)}`;
    throw new PaneproofError('NO_EFFECT', message);
  }
  await catchUp(call, app);
}

function holds(command: WindowCommand, { bounds, state, active }: NativeWindow): boolean {
  switch (command.type) {
    case 'activate':
      return active && state !== 'minimized';
    case 'minimize':
      return state === 'minimized';
    case 'maximize':
      return state === 'maximized';
    case 'restore':
      return state === 'normal';
    case 'move':
      return bounds.x === command.x && bounds.y === command.y;
    case 'resize':
      return bounds.width === command.width && bounds.height === command.height;
    case 'close':
      return false;
  }
}

/** A window has its smallest size and its size steps, so the nearest size that it takes is a success. */
function hasSettledElsewhere(
  command: WindowCommand,
  start: NativeWindow,
  last: NativeWindow | undefined,
  now: NativeWindow,
): boolean {
  if (command.type === 'restore') return start.state === 'minimized' && now.state === 'maximized';
  return command.type === 'resize' && !sameRect(start.bounds, now.bounds) && sameRect(last?.bounds, now.bounds);
}

/** Where the system stretches an app to the display's scale, its window stands only on every second or third pixel. */
function isAsNearAsItGets(command: WindowCommand, { bounds }: NativeWindow): boolean {
  return (
    command.type === 'move' && Math.max(Math.abs(bounds.x - command.x), Math.abs(bounds.y - command.y)) <= ROUNDING
  );
}

function describeState({ bounds: { x, y, width, height }, state, active }: NativeWindow): string {
  return `is ${state === 'normal' ? 'open' : state}${active ? '' : ' in the background'}, ${width}×${height} at ${x},${y}`;
}
