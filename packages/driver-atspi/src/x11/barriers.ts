/** Ways to know that another X client has handled what was sent before: each answers its messages in order. */
import { hasCode } from '@paneproof/model';
import type { XConnection } from './connection.js';
import type { XEvent } from './library.js';

/** A window manager that does not answer within this time is taken not to know the request. */
const MANAGER_TIMEOUT = 1000;
const STARTUP_POLL = 10;
/** How often a window that does not answer is checked for being gone, where no event says so. */
const GONE_POLL = 100;
const VIEWABLE = 2;

async function askManager(x: XConnection, timeout: number, signal: AbortSignal): Promise<boolean> {
  const answered = ({ name, wid, atom }: XEvent): boolean =>
    name === 'PropertyNotify' && wid === x.own && atom === x.atoms._NET_FRAME_EXTENTS;
  return (
    (await x.eventAfter(() => x.tellManager(x.own, '_NET_REQUEST_FRAME_EXTENTS'), answered, signal, timeout)) !==
    undefined
  );
}

export async function waitForWindowManager(x: XConnection, signal: AbortSignal): Promise<void> {
  while (!(await askManager(x, STARTUP_POLL, signal)));
}

/** A window manager holds each button press back until it has seen it, so later events could overtake the press. */
export async function syncWithManager(x: XConnection, signal: AbortSignal): Promise<void> {
  const supported = await x.numbers(x.root, '_NET_SUPPORTED', signal);
  if (supported.includes(x.atoms._NET_REQUEST_FRAME_EXTENTS)) await askManager(x, MANAGER_TIMEOUT, signal);
}

let lastPing = 0;

/** Resolves when the window's program answers or the window goes. False at once if it does not know the protocol. */
export async function ping(x: XConnection, window: number, signal: AbortSignal): Promise<boolean> {
  const { WM_PROTOCOLS, _NET_WM_PING } = x.atoms;
  const stamp = ++lastPing;
  let answered = false;
  const stop = x.onEvent(({ name, data }) => {
    answered ||= name === 'ClientMessage' && data?.[0] === _NET_WM_PING && data[1] === stamp && data[2] === window;
  });
  try {
    if (!(await x.numbers(window, 'WM_PROTOCOLS', signal)).includes(_NET_WM_PING)) return false;
    x.client.SendClientMessage(window, window, WM_PROTOCOLS, 32, [_NET_WM_PING, stamp, window, 0, 0], 0);
    while (!answered) {
      await x.eventAfter(
        () => {},
        ({ name }) => answered || name === 'UnmapNotify' || name === 'DestroyNotify',
        signal,
        GONE_POLL,
      );
      if (answered) break;
      const { mapState } = await x.request('GetWindowAttributes', [window], signal);
      if (mapState !== VIEWABLE) break;
    }
    return true;
  } catch (error) {
    if (hasCode(error, 'STALE_REF')) return true;
    throw error;
  } finally {
    stop();
  }
}
