import type { Difference } from './difference.js';

/** Controls that undo each other would otherwise be set for ever. */
const MOST_TRIES = 4;

interface Tried {
  count: number;
  /** What the app held then. */
  found: string;
  /** How many fixes had worked by then. */
  successes: number;
  failure: string | undefined;
}

/** What a restore has tried. A fix is tried again only if something has changed since, which may have been in its way. */
export class Progress {
  readonly #tried = new Map<string, Tried>();
  #successes = 0;

  get hasTried(): boolean {
    return this.#tried.size > 0;
  }

  mayTry(difference: Difference): boolean {
    const tried = this.#tried.get(idOf(difference));
    if (!tried) return true;
    // A window that has asked a question would only ask it again.
    if (tried.count >= MOST_TRIES || difference.change.kind === 'added') return false;
    return tried.found !== JSON.stringify(difference.change.after) || tried.successes < this.#successes;
  }

  note(difference: Difference, failure: string | undefined): void {
    const id = idOf(difference);
    const count = (this.#tried.get(id)?.count ?? 0) + 1;
    if (failure === undefined && difference.change.target !== 'focus') this.#successes++;
    this.#tried.set(id, { count, found: JSON.stringify(difference.change.after), successes: this.#successes, failure });
  }

  /** Why a difference is still there. */
  explain(difference: Difference): string | undefined {
    if ('obstacle' in difference) return difference.obstacle;
    const tried = this.#tried.get(idOf(difference));
    return tried && (tried.failure ?? 'it was put back, but did not stay so');
  }
}

function idOf(difference: Difference): string {
  const { target, property } = difference.change;
  const fix = 'fix' in difference ? difference.fix : undefined;
  if (!fix) return JSON.stringify([target, property]);
  // A selector may follow the value, and a key does not.
  if (!('control' in fix)) return JSON.stringify([fix.window.key, fix.type]);
  return JSON.stringify([fix.control.key, fix.type, 'item' in fix ? fix.item : undefined]);
}
