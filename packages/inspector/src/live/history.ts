/** Recorded input arrives up to this many milliseconds late, so values are kept that long. */
const KEPT_FOR = 3000;

/** What something has been lately, by `performance.now()`. */
export class History<T> {
  #entries: { value: T; at: number }[] = [];

  get values(): T[] {
    return this.#entries.map(({ value }) => value);
  }

  get latest(): T | undefined {
    return this.#entries.at(-1)?.value;
  }

  add(value: T): void {
    const at = performance.now();
    const lastOld = this.#entries.findLastIndex((entry) => entry.at < at - KEPT_FOR);
    this.#entries = [...this.#entries.slice(Math.max(0, lastOld)), { value, at }];
  }

  /** The last that was known by then, or the oldest that is kept. */
  asOf(time: number): T | undefined {
    return (this.#entries.findLast(({ at }) => at <= time) ?? this.#entries[0])?.value;
  }
}
