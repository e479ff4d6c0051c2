/** Refs such as `s1:e12`: names for the elements of one read, which never come to mean another element. */
import { randomInt } from 'node:crypto';
import {
  Identifier,
  type LiveElement,
  PaneproofError,
  type SamePart,
  Suggester,
  type TreeIndex,
  type TreeView,
} from '@paneproof/model';
import type { RunningApp } from './apps.js';
import type { Memory } from './memory.js';

const REF = /^@?(s\d+):e(\d+)$/;
/** A snapshot's number is drawn and not counted, so that the ref of another session or agent finds nothing here. */
const NUMBERS = [10_000_000, 100_000_000] as const;
/** Past either, the oldest snapshots are forgotten. Each `find` counts as one. */
const KEPT_SNAPSHOTS = 200;
const KEPT_REFS = 50_000;
const LIST = 'snapshots';

/** What a ref stands for: the element, after the large container that it is in, if any. */
export interface Pinned {
  pid: number;
  parts: SamePart[];
}

interface Kept {
  id: string;
  size: number;
}

export function isRef(target: string): boolean {
  return REF.test(target);
}

export function staleRef(ref: string, why: string): PaneproofError {
  return new PaneproofError('STALE_REF', `the ref ${ref} is stale: ${why}`);
}

/** The refs of one agent. */
export class Refs {
  readonly #memory: Memory;

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** Starts a snapshot, which may hold elements of several apps. Its refs work once it is kept. */
  begin(): RefSheet {
    return new RefSheet(this.#memory);
  }

  /** What was noted for a ref. Whether that still exists is for `locate` to find out. */
  lookUp(ref: string): Pinned {
    const [, id = '', number] = REF.exec(ref) ?? [];
    const entries = this.#memory.get<Pinned[]>(id);
    if (!entries) throw staleRef(ref, 'it is of another session or agent_id, or its snapshot is too old');
    const entry = entries[Number(number) - 1];
    if (!entry) throw staleRef(ref, `its snapshot has only ${entries.length} refs`);
    return entry;
  }
}

/** The refs of one snapshot, while it is being taken. */
export class RefSheet {
  readonly id = `s${randomInt(...NUMBERS)}`;
  readonly #entries: Pinned[] = [];
  readonly #memory: Memory;

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** A function that gives an element of this read its ref, and a selector that finds it alone. */
  namer(
    { pid }: Pick<RunningApp, 'pid'>,
    index: TreeIndex<LiveElement>,
    view?: TreeView,
  ): (element: LiveElement, selector?: string) => { ref: string; selector: string } {
    const identifier = new Identifier(index);
    const suggester = new Suggester(index);
    const partFor = (element: LiveElement, label: string): SamePart => ({
      kind: 'same',
      identity: identifier.identify(element),
      label,
      view,
    });
    return (element, selector = suggester.suggest(element)) => {
      const container = index.ancestors(element).find(({ truncated }) => truncated);
      const outer = container ? [partFor(container, '')] : [];
      this.#entries.push({ pid, parts: [...outer, partFor(element, selector)] });
      return { ref: `${this.id}:e${this.#entries.length}`, selector };
    };
  }

  keep(): void {
    const kept = [...(this.#memory.get<Kept[]>(LIST) ?? []), { id: this.id, size: this.#entries.length }];
    const isTooMuch = (): boolean =>
      kept.length > KEPT_SNAPSHOTS || kept.reduce((sum, { size }) => sum + size, 0) > KEPT_REFS;
    while (kept.length > 1 && isTooMuch()) this.#memory.delete(kept.shift()?.id ?? '');
    this.#memory.set(this.id, this.#entries);
    this.#memory.set(LIST, kept);
  }
}
