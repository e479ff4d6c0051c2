import { paint } from './terminal.js';

const CURSOR_UP = '\x1b[A';
const ERASE_BELOW = '\x1b[J';
/** With wrapping off, the terminal cuts a long line itself, and so each takes one row however wide its letters are. */
const WRAP = { off: '\x1b[?7l', on: '\x1b[?7h' };

/** Lines at the foot of a terminal that are redrawn as things change. Anywhere else they are left out. */
export class LiveLines {
  readonly #out: NodeJS.WriteStream;
  readonly #isLive: boolean;
  #lines: string[] = [];
  #drawn = 0;
  #atLineStart = true;

  constructor(out: NodeJS.WriteStream) {
    this.#out = out;
    this.#isLive = out.isTTY === true && process.env.TERM !== 'dumb';
  }

  show(lines: string[]): void {
    this.#lines = lines;
    this.#erase();
    this.#draw();
  }

  /** Prints above the live lines. */
  print(text: string, stream: NodeJS.WriteStream = this.#out): void {
    if (!text) return;
    this.#erase();
    stream.write(text);
    if (stream === this.#out || stream.isTTY) this.#atLineStart = text.endsWith('\n');
    this.#draw();
  }

  /** Starts a line of its own, even after output that did not end one. */
  printLine(text: string): void {
    this.print(`${this.#atLineStart ? '' : '\n'}${text}\n`);
  }

  #erase(): void {
    if (this.#drawn > 0) this.#out.write(`\r${CURSOR_UP.repeat(this.#drawn)}${ERASE_BELOW}`);
    this.#drawn = 0;
  }

  #draw(): void {
    if (!this.#isLive || !this.#atLineStart || this.#lines.length === 0) return;
    // The cursor cannot go back to a row that has scrolled away.
    const lines = this.#lines.slice(-Math.max(1, this.#out.rows - 1));
    this.#out.write(`${WRAP.off}${lines.map((line) => `${paint('dim', line)}\n`).join('')}${WRAP.on}`);
    this.#drawn = lines.length;
  }
}
