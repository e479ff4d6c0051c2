import { flatten } from '../element.js';
import type { LiveElement } from '../live-element.js';

/** For a driver: the elements that it has returned, by key, each until the signal of its read aborts. */
export class KnownElements {
  readonly #bySignal = new Map<AbortSignal, Map<string, LiveElement>>();

  /** Keeps these elements and all inside them, in place of earlier ones with their keys. */
  keep<T extends LiveElement | LiveElement[] | undefined>(read: T, signal: AbortSignal): T {
    if (!read || signal.aborted) return read;
    const known = this.#bySignal.get(signal) ?? this.#startFor(signal);
    const roots: LiveElement[] = Array.isArray(read) ? read : [read];
    for (const element of roots.flatMap(flatten)) known.set(element.key, element);
    return read;
  }

  /** As this call last read it, or else as the newest other call did. */
  get(key: string, signal: AbortSignal): LiveElement | undefined {
    const own = this.#bySignal.get(signal)?.get(key);
    return own ?? [...this.#bySignal.values()].findLast((known) => known.has(key))?.get(key);
  }

  #startFor(signal: AbortSignal): Map<string, LiveElement> {
    const known = new Map<string, LiveElement>();
    this.#bySignal.set(signal, known);
    signal.addEventListener('abort', () => this.#bySignal.delete(signal), { once: true });
    return known;
  }
}
