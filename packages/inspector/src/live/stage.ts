import { type Element, type NativeWindow, type Nested, toPlainElement } from '@paneproof/model';
import type { Command, InspectedElement, News, Status } from '@paneproof/viewer';
import { Alarm } from './alarm.js';
import { Pictures } from './pictures.js';

/** A request for news is answered after this long even if there is none, so that no proxy drops it. */
const LONGEST_WAIT = 20_000;

interface Keyed extends Nested<Keyed> {
  key?: string;
  window?: NativeWindow;
}

/** What pages are shown, and can ask for: a live app or a saved tree. */
export abstract class Stage {
  protected readonly pictures = new Pictures();
  readonly #news = new Alarm();
  #tree = { version: 0, json: 'null' };
  #status = { version: 0, json: '' };

  /** The tree, as JSON. */
  get tree(): string {
    return this.#tree.json;
  }

  protected get treeVersion(): number {
    return this.#tree.version;
  }

  /** Resolves when there is something that a page with these versions does not have. */
  async news(known: { status: number; picture: number }, signal: AbortSignal): Promise<News> {
    for (const giveUp = performance.now() + LONGEST_WAIT; ; ) {
      const status = { ...this.describe(), treeVersion: this.#tree.version };
      const json = JSON.stringify(status);
      if (json !== this.#status.json) this.#status = { version: this.#status.version + 1, json };
      const { version } = this.#status;
      const left = giveUp - performance.now();
      if (version !== known.status || this.pictures.version !== known.picture || left <= 0 || signal.aborted)
        return { version, status, picture: this.pictures.since(known.picture) };
      await this.#news.wait(left, signal);
    }
  }

  abstract run(command: Command): Promise<unknown>;

  protected abstract describe(): Omit<Status, 'treeVersion'>;

  /** Has the waiting pages look again. */
  announce(): void {
    this.#news.ring();
  }

  protected showTree(root: Keyed | undefined): void {
    const json = root ? JSON.stringify(withKeys(toPlainElement(root), root, '')) : 'null';
    if (json !== this.#tree.json) this.#tree = { version: this.#tree.version + 1, json };
  }
}

/** An element of a saved tree has no key but its place. */
function withKeys(plain: Element, source: Keyed, place: string): InspectedElement {
  const children = plain.children.map((child, at) =>
    withKeys(child, source.children[at] as Keyed, source.key ? '' : `${place}/${at}`),
  );
  return Object.assign(plain, { key: source.key ?? place, window: source.window, children });
}
