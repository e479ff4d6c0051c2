/** Records the input that goes to one app, and leaves out all other input. */

import {
  contains,
  ignoreError,
  type MouseButton,
  type NativeWindow,
  type Point,
  type RecordedInput,
} from '@paneproof/model';
import pLimit from 'p-limit';
import { syncWithManager } from './barriers.js';
import { keyInputOf, modifiersOf } from './key-input.js';
import { KeyOwner, type Subject } from './key-owner.js';
import { type DeviceEvent, EVENT, type FocusEvent, record } from './record.js';

const BUTTONS: Readonly<Record<number, MouseButton>> = { 1: 'left', 2: 'middle', 3: 'right' };
const MOST_CLOSED = 20;
const WINDOW_EVENTS = new Set(['MapNotify', 'UnmapNotify', 'ConfigureNotify']);

/** Resolves once the listener gets the input that goes to those processes. */
export async function recordInput(subject: Subject, listener: (input: RecordedInput) => void, signal: AbortSignal) {
  const recorder = new InputRecorder(subject, listener, signal);
  await record(subject.x, (event) => recorder.handle(event), signal);
  await recorder.start();
}

class InputRecorder {
  readonly #owner: KeyOwner;
  /** The app's windows, a moment ago. */
  #known: NativeWindow[] = [];
  #closed: (NativeWindow & { missedAt: number })[] = [];
  #isPressOurs = false;
  readonly #queue = pLimit(1);

  constructor(
    readonly subject: Subject,
    readonly listener: (input: RecordedInput) => void,
    readonly signal: AbortSignal,
  ) {
    this.#owner = new KeyOwner(subject, signal);
  }

  async start(): Promise<void> {
    const { x } = this.subject;
    let isDue = false;
    const stop = x.onEvent(({ name, atom }) => {
      // A window manager may show a window before it lists it.
      const isListed = name === 'PropertyNotify' && atom === x.atoms._NET_CLIENT_LIST;
      if (isDue || !(isListed || WINDOW_EVENTS.has(name))) return;
      isDue = true;
      this.#inTurn(async () => {
        isDue = false;
        await this.#refresh();
      });
    });
    this.signal.addEventListener('abort', stop, { once: true });
    await this.#refresh();
  }

  handle(event: DeviceEvent | FocusEvent): void {
    if ('mode' in event) this.#owner.follow(event);
    else if (event.type === EVENT.keyPress) this.#key(event);
    else this.#button(event);
  }

  async #refresh(): Promise<void> {
    const [old, now] = [this.#known, await this.#windows()];
    const gone = old.filter(({ id }) => !now.some((window) => window.id === id));
    this.#closed = [...this.#closed, ...gone.map((window) => ({ ...window, missedAt: Date.now() }))].slice(
      -MOST_CLOSED,
    );
    this.#known = now;
    await this.#owner.watch(this.#known.map(({ id }) => id));
  }

  #key({ detail, state, time }: DeviceEvent): void {
    const hasKeyboard = this.#owner.isApp;
    const { x } = this.subject;
    // Asked at once, since a program that types may bind the key to another character for the next.
    const mapping = x.request('GetKeyboardMapping', [detail, 1], this.signal);
    mapping.catch(() => {});
    this.#inTurn(async () => {
      const answer = await hasKeyboard;
      // There is one grab at a time, so while the app has a menu open it is the app's.
      if (!(answer === 'grabbed' ? await this.#hadMenu(time) : answer)) return;
      const input = keyInputOf((await mapping)[0] ?? [], state);
      if (input) this.#emit({ ...input, time });
    });
  }

  #button({ type, detail, state, time, x, y }: DeviceEvent): void {
    const [button, point] = [BUTTONS[detail], { x, y }];
    if (!button) return;
    const isPress = type === EVENT.buttonPress;
    const { isGrabbed, isApp } = this.#owner;
    const under = isPress
      ? this.subject.windows.at(point, this.signal).catch(ignoreError('finding the window under a press'))
      : undefined;
    this.#inTurn(async () => {
      if (isPress) {
        const pid = (await under)?.info.pid ?? 0;
        // Whoever has grabbed the keyboard has the pointer too, and may be gone before the server can be asked.
        const isForAnother = isGrabbed && (await isApp) !== true;
        this.#isPressOurs =
          (await this.#hadMenu(time)) ||
          (!isForAnother && ((pid > 0 && this.subject.isOurs(pid)) || (await this.#hasClosedAt(point, time))));
      }
      const input = { button, point, modifiers: modifiersOf(state), time };
      if (this.#isPressOurs) this.#emit({ type: isPress ? 'press' : 'release', ...input });
    });
  }

  /** A menu would have kept the screen from being locked, so under a locker the app's popup is something else. */
  async #hadMenu(time: number): Promise<boolean> {
    if (![...this.#known, ...this.#closedSince(time)].some(({ kind }) => kind === 'popup')) return false;
    const locker = await this.subject.windows.screenLocker(this.signal);
    return !locker || this.subject.isOurs(locker.pid);
  }

  /** A quick click may have closed its window before the server could be asked what lies there. */
  async #hasClosedAt(point: Point, time: number): Promise<boolean> {
    await syncWithManager(this.subject.x, this.signal);
    await this.#refresh();
    return this.#closedSince(time).some(({ bounds }) => contains(bounds, point));
  }

  /** The windows that were first missed at that time or later, and so may have been there then. */
  #closedSince(time: number): NativeWindow[] {
    return this.#closed.filter(({ missedAt }) => missedAt >= time);
  }

  async #windows(): Promise<NativeWindow[]> {
    const windows = await this.subject.windows.list(this.signal, this.subject.isOurs);
    return windows.flatMap(({ info, tooltip }) => (tooltip || info.state === 'minimized' ? [] : [info]));
  }

  #emit(input: RecordedInput): void {
    if (!this.signal.aborted) this.listener(input);
  }

  /** It fails only where the display has gone, and then no more will come. */
  #inTurn(work: () => Promise<void>): void {
    this.#queue(work).catch(ignoreError('recording input'));
  }
}
