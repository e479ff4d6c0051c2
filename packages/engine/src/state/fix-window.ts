import {
  flatten,
  hasState,
  type LiveElement,
  type NativeWindow,
  TreeIndex,
  type WindowCommand,
} from '@paneproof/model';
import type { ControlFix, Fix } from '@paneproof/state';
import { realInputRefusal, sendCommand } from '../actions/delivery.js';
import { describeWindow } from '../actions/foreground.js';
import { dismissPopup } from '../actions/states.js';
import { controlWindow } from '../actions/window-control.js';
import type { Call } from '../calls/call.js';
import { NotYet, retry } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { obstacle } from './reach.js';

const SHOWING = { normal: 'restore', minimized: 'minimize', maximized: 'maximize' } as const;

/** `root` is the read that the fix was planned on. */
export async function fixWindow(
  call: Call,
  app: AppContext,
  fix: Exclude<Fix, ControlFix>,
  root: LiveElement,
): Promise<void> {
  const id = root.children.find(({ key }) => key === fix.window.key)?.window?.id;
  const open = await app.driver.windows(call.signal);
  const window = open.find((each) => each.id === id);
  // Closing one window may have taken others with it.
  if (!window) return;
  const send = (command: WindowCommand): Promise<void> => sendTo(call, app, window, command);

  switch (fix.type) {
    case 'close':
      return window.kind === 'popup' ? closePopup(call, app, open) : close(call, app, window, open);
    case 'activate':
      return send({ type: 'activate' });
    case 'show':
      if (window.state === 'minimized') await send({ type: 'restore' });
      return send({ type: SHOWING[fix.state] });
    case 'place': {
      const { x, y, width, height } = fix.bounds;
      await send({ type: 'resize', width, height });
      return send({ type: 'move', x, y });
    }
  }
}

function sendTo(call: Call, app: AppContext, { id }: NativeWindow, command: WindowCommand): Promise<void> {
  return controlWindow(call, { desktop: call.desktop, app, selector: [{ kind: 'window', which: id }] }, command);
}

/** No button is pressed. A question that the window asks is closed in its turn, which apps take for Cancel. */
async function close(call: Call, app: AppContext, window: NativeWindow, known: NativeWindow[]): Promise<void> {
  await sendTo(call, app, window, { type: 'close' });
  const open = await app.driver.windows(call.signal);
  const question = open.find(({ id }) => !known.some((each) => each.id === id));
  if (!question || !open.some(({ id }) => id === window.id)) return;
  await sendTo(call, app, question, { type: 'close' });
  throw obstacle(`closing it opened ${describeWindow(question)}, which a restore does not answer`);
}

async function closePopup(call: Call, app: AppContext, known: NativeWindow[]): Promise<void> {
  const refusal = await realInputRefusal(call);
  if (refusal) {
    const root = await app.driver.read({ facets: [], hidden: false }, call.signal);
    const element = flatten(root).findLast(
      (each) => ['combobox', 'menuitem'].includes(each.role) && hasState(each, 'expanded'),
    );
    if (!element || !(await sendCommand(call, { app, element, index: new TreeIndex(root) }, { type: 'collapse' })))
      throw refusal;
  } else await dismissPopup(call, { app });
  // Another Escape, sent before this one has had its effect, would go to the window below.
  await retry(call, async () => {
    if ((await app.driver.windows(call.signal)).length >= known.length) throw new NotYet('it is still open');
  });
}
