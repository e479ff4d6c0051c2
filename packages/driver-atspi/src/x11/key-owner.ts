/**
 * Who gets the keys. Asking for the focus after a key would be a race, and blind to a screen locker's grab, so it is
 * followed through the focus events that RECORD brings in order with the keys.
 */
import type { XConnection } from './connection.js';
import { x11 } from './library.js';
import { EVENT, type FocusEvent } from './record.js';
import type { Windows } from './windows.js';

const MODE = { grab: 1, whileGrabbed: 3 } as const;
/** From `pointer` on, a detail says that the keyboard follows the pointer, or goes nowhere. */
const DETAIL = { inferior: 2, pointer: 5 } as const;

export interface Subject {
  x: XConnection;
  windows: Windows;
  isOurs(pid: number): boolean;
}

export class KeyOwner {
  /** Whether the keyboard is the app's; `grabbed` where a grab has taken it to a window that nobody was told of. */
  isApp: Promise<boolean | 'grabbed'> = Promise.resolve(false);
  readonly #watched = new Set<number>();
  isGrabbed = false;

  constructor(
    readonly subject: Subject,
    readonly signal: AbortSignal,
  ) {}

  /** The server sends focus events only where someone has asked for them, which neither a toolkit nor a manager need do. */
  async watch(windows: readonly number[]): Promise<void> {
    const { x } = this.subject;
    const unwatched = windows.filter((id) => !this.#watched.has(id));
    this.#watched.clear();
    for (const id of windows) this.#watched.add(id);
    if (unwatched.length === 0) return;
    for (const id of unwatched) x.client.ChangeWindowAttributes(id, { eventMask: x11.eventMask.FocusChange });
    const before = this.isApp;
    const { focus } = await x.request('GetInputFocus', [], this.signal);
    if (this.isApp === before && !this.isGrabbed) this.isApp = this.#owns(focus);
  }

  follow({ type, detail, window, mode }: FocusEvent): void {
    this.isGrabbed = mode === MODE.grab || mode === MODE.whileGrabbed;
    if (mode === MODE.whileGrabbed || detail === DETAIL.pointer) return;
    if (type === EVENT.focusIn) this.isApp = detail > DETAIL.pointer ? Promise.resolve(false) : this.#owns(window);
    else if (detail !== DETAIL.inferior) this.isApp = Promise.resolve(mode === MODE.grab && 'grabbed');
  }

  /** Of a new window, only the window manager's frame may have been told. */
  async #owns(window: number): Promise<boolean> {
    const { windows, isOurs, x } = this.subject;
    if (window === x.root) return false;
    try {
      const pid = await windows.pidOf(window, this.signal);
      if (pid > 0 && isOurs(pid)) return true;
      const own = await windows.list(this.signal, isOurs);
      const frames = await Promise.allSettled(own.map(({ info }) => windows.frameOf(info.id, this.signal)));
      return frames.some((frame) => frame.status === 'fulfilled' && frame.value === window);
    } catch {
      return false;
    }
  }
}
