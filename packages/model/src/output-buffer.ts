/** The characters of an app's output that are kept, for each stream. */
export const OUTPUT_LIMIT = 4_000_000;

/** Keeps the end of what an app prints, and says so when the start was dropped. */
export class OutputBuffer {
  #text = '';
  #dropped = 0;

  append(chunk: string): void {
    this.#text += chunk;
    // Cutting copies the text, so it waits until there is much to cut.
    if (this.#text.length > 2 * OUTPUT_LIMIT) this.#cut();
  }

  toString(): string {
    this.#cut();
    return this.#dropped ? `[${this.#dropped} earlier characters dropped]\n${this.#text}` : this.#text;
  }

  #cut(): void {
    const excess = Math.max(0, this.#text.length - OUTPUT_LIMIT);
    this.#dropped += excess;
    this.#text = this.#text.slice(excess);
  }
}
