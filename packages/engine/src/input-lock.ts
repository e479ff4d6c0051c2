import { abortable, type InputDriver, type Key, type MouseButton, PaneproofError, type Point } from '@paneproof/model';
import pLimit from 'p-limit';
import { TIMEOUTS } from './timeouts.js';

/** `AbortSignal.timeout` would leave a timer running for each key. */
async function letGo(release: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const limit = new AbortController();
  const giveUp = (): void => limit.abort(new PaneproofError('DESKTOP_UNAVAILABLE', 'the desktop does not take input'));
  const timer = setTimeout(giveUp, TIMEOUTS.release);
  await release(limit.signal).finally(() => clearTimeout(timer));
}

/** The one pointer and keyboard of a desktop: who has them, and what is held down. */
export class InputLock {
  /** The last button press, which the next one must not turn into a double click. */
  lastPress: (Point & { time: number }) | undefined;
  /** Where a click left the pointer, unless the test has hovered since. */
  leftBehind: Point | undefined;
  readonly #input: InputDriver;
  readonly #keys = new Map<string, Key>();
  readonly #buttons = new Set<MouseButton>();
  readonly #queue = pLimit(1);

  constructor(input: InputDriver) {
    this.#input = input;
  }

  /** Runs `body` when no other call is using real input. */
  take<T>(signal: AbortSignal, body: () => Promise<T>): Promise<T> {
    let hasStarted = false;
    const run = this.#queue(() => {
      signal.throwIfAborted();
      hasStarted = true;
      return body();
    });
    // Only the wait is cut short. A body that has started must get to release its keys.
    return abortable(run, signal).catch((error: unknown) => (hasStarted ? run : Promise.reject(error)));
  }

  async setKey(key: Key, down: boolean, signal: AbortSignal): Promise<void> {
    if (down) this.#keys.set(JSON.stringify(key), key);
    else this.#keys.delete(JSON.stringify(key));
    await (down ? this.#input.setKey(key, true, signal) : letGo((own) => this.#input.setKey(key, false, own)));
  }

  async setButton(button: MouseButton, down: boolean, signal: AbortSignal): Promise<void> {
    if (down) this.#buttons.add(button);
    else this.#buttons.delete(button);
    await (down
      ? this.#input.setButton(button, true, signal)
      : letGo((own) => this.#input.setButton(button, false, own)));
  }

  /** Holds the keys down while `body` runs, and lets go whatever happens. */
  async holding(keys: readonly Key[], signal: AbortSignal, body: () => Promise<void>): Promise<void> {
    const [key, ...rest] = keys;
    if (!key) return body();
    // One that the user holds stays held.
    if (rest.length > 0 && this.#keys.has(JSON.stringify(key))) return this.holding(rest, signal, body);
    try {
      await this.setKey(key, true, signal);
      await this.holding(rest, signal, body);
    } finally {
      await this.setKey(key, false, signal);
    }
  }

  /** Holds the button down while `body` runs, and lets go whatever happens. */
  async pressing(button: MouseButton, signal: AbortSignal, body: () => Promise<void>): Promise<void> {
    try {
      await this.setButton(button, true, signal);
      await body();
    } finally {
      await this.setButton(button, false, signal);
    }
  }

  async releaseAll(): Promise<void> {
    const signal = AbortSignal.timeout(TIMEOUTS.release);
    for (const key of [...this.#keys.values()].reverse()) await this.setKey(key, false, signal);
    for (const button of [...this.#buttons]) await this.setButton(button, false, signal);
  }
}
