import type { NativeWindow } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet } from '../calls/retry.js';
import { hasOpenPopup, type Resolved, windowOf } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { catchUp } from './catch-up.js';

/** Gives the element's window the keyboard, and with `raise` also puts it on top where it has the keyboard already. */
export async function bringToFront(call: Call, found: Resolved, { raise = false } = {}): Promise<void> {
  const window = windowOf(found);
  if (!window) throw new NotYet('its window is not on screen');
  // An open menu has the keyboard, and may close when another window is activated.
  const menuIsOpen = hasOpenPopup(found.index.root);
  if (window.kind === 'popup' || (!raise && (window.active || (menuIsOpen && (await ownsForeground(call, found))))))
    return;

  call.checkTime();
  await call.desktop.driver.controlWindow(window, { type: 'activate' }, call.signal);
  const result = await keepTrying(
    call,
    async () => {
      const windows = await found.app.driver.windows(call.signal);
      if (!windows.some(({ id, active }) => active && id === (window.host ?? window.id)))
        throw new NotYet(`${describeWindow(window)} is not in front`);
    },
    TIMEOUTS.activation,
  );
  if (result instanceof NotYet) throw result;
  await catchUp(call, found.app);
}

async function ownsForeground(call: Call, { app }: Resolved): Promise<boolean> {
  return (await app.driver.windows(call.signal)).some(({ active }) => active);
}

export function describeWindow({ kind, title }: NativeWindow): string {
  return kind === 'popup' ? 'a popup' : `the window ${JSON.stringify(title)}`;
}
