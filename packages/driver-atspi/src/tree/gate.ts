/** So many pieces of work start in one turn of the event loop. */
const AT_A_TIME = 32;

/**
 * Lets work start a part at a time. Started all at once, the half-built elements of a large tree fill the heap and keep
 * timers from firing; this way those that need no answer from the app are done before the next ones begin.
 */
export class Gate {
  readonly #waiting: (() => void)[] = [];
  #room = AT_A_TIME;
  #isDue = false;

  pass<T>(work: () => Promise<T>): Promise<T> {
    if (this.#room > 0) {
      this.#room--;
      return work();
    }
    this.#openSoon();
    return new Promise((resolve, reject) => this.#waiting.push(() => work().then(resolve, reject)));
  }

  #openSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    setImmediate(() => {
      this.#isDue = false;
      // The newest first, so that a branch is finished before another is begun.
      const next = this.#waiting.splice(-AT_A_TIME);
      this.#room = AT_A_TIME - next.length;
      if (this.#waiting.length > 0) this.#openSoon();
      for (const start of next) start();
    });
  }
}
