import { debugLog } from '@paneproof/model';

const MOST_LINES = 12;

/** Why each try of a call did not succeed, with repeats folded. */
export class CallLog {
  readonly #entries: { text: string; count: number }[] = [];
  #dropped = false;

  add(text: string): void {
    debugLog('api', `  ${text}`);
    const last = this.#entries.at(-1);
    if (last?.text === text) last.count++;
    else this.#entries.push({ text, count: 1 });
    if (this.#entries.length <= MOST_LINES) return;
    this.#entries.shift();
    this.#dropped = true;
  }

  lines(): string[] {
    const lines = this.#entries.map(({ text, count }) => (count > 1 ? `${text} (×${count})` : text));
    return this.#dropped ? ['…', ...lines] : lines;
  }
}
