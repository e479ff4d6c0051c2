import type { Argument, LiveElement, Statement } from '@paneproof/model';

/** The tag of what only leads through menus. */
export const MENU = 'menu';

export interface Entry {
  statement: Statement;
  /** What may yet take its place: the choice in a `MENU`, or a value for the element with this key. */
  tag?: string;
  /** On what has opened a combo box's list, or was done in there: the combo box's value before. */
  comboValue?: string;
}

/** What one gesture does to the script. */
export interface Change {
  /** The last entries go, as long as they have this tag. */
  drops?: string;
  adds: Entry[];
}

export const NO_CHANGE: Change = { adds: [] };

/** A statement that gives an element its value, in place of the entries that have led up to it. */
export function valueChange({ key }: LiveElement, statement: Statement): Change {
  return { drops: key, adds: [{ statement, tag: key }] };
}

type Numbered = Entry & { id: number };

/** The statements so far. Those of the last gesture are a draft, which is rewritten as more becomes known of it. */
export class Script {
  #done: Numbered[] = [];
  #draft = NO_CHANGE;
  #nextId = 1;

  get entries(): Numbered[] {
    const { drops, adds } = this.#draft;
    const entries = [...this.#done];
    let dropped: Statement | undefined;
    while (drops !== undefined && entries.at(-1)?.tag === drops) dropped = entries.pop()?.statement;
    for (const [at, entry] of adds.entries()) {
      // The element must be found as it was before the first of the statements that this one replaces.
      const on = drops !== MENU && dropped && 'on' in dropped ? { on: dropped.on } : {};
      const joined = join(entries.at(-1), entry);
      if (joined) entries[entries.length - 1] = joined;
      else entries.push({ ...entry, statement: { ...entry.statement, ...on }, id: this.#nextId + at });
    }
    return entries;
  }

  /** The last entry before the draft. */
  get last(): Entry | undefined {
    return this.#done.at(-1);
  }

  draft(change: Change): void {
    this.#draft = change;
  }

  commit(): void {
    this.#done = this.entries;
    this.#nextId += this.#draft.adds.length;
    this.#draft = NO_CHANGE;
  }

  add(statement: Statement): void {
    this.commit();
    this.draft({ adds: [{ statement }] });
    this.commit();
  }

  /** Makes the entries with this tag stay. */
  keep(tag: string): void {
    this.#done = this.#done.map((entry) => (entry.tag === tag ? { ...entry, tag: undefined } : entry));
  }

  remove(id: number): void {
    this.commit();
    this.#done = this.#done.filter((entry) => entry.id !== id);
  }
}

/** Text that is typed key by key becomes one statement, and so does a secret. */
function join(last: Numbered | undefined, entry: Entry): Numbered | undefined {
  const [a, b] = [last?.statement, entry.statement];
  if (!last || !a || !('call' in a && 'call' in b) || a.on !== b.on || last.tag !== entry.tag) return undefined;
  if (a.call !== 'pressSequentially' || b.call !== a.call) return undefined;
  const [first, second] = [a.args?.[0], b.args?.[0]];
  if (typeof first === 'string' && typeof second === 'string')
    return { ...last, statement: { ...a, args: [first + second] } };
  if (!isSecret(first) || !isSecret(second)) return undefined;
  return { ...last, statement: { ...a, args: [{ ...first, text: `${first.text}${second.text}` }] } };
}

function isSecret(value: Argument | undefined): value is Extract<Argument, { secret: string }> {
  return typeof value === 'object' && 'secret' in value;
}
