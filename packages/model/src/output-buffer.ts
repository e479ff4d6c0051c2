import { OUTPUT_LIMIT } from './limits.js';
import { DROPPED_MARK } from './passwords/typed-texts.js';

/** What an `OutputBuffer`'s text holds from this position of the whole stream on, and the position of its end. */
export function outputSince(text: string, position: number): { text: string; end: number } {
  const [mark = '', dropped = 0] = (text.length > OUTPUT_LIMIT && DROPPED_MARK.exec(text)) || [];
  const offset = Number(dropped) - mark.length;
  return { text: text.slice(Math.max(mark.length, position - offset)), end: offset + text.length };
}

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
