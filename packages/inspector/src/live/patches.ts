import type { AppContext } from '@paneproof/engine';
import { hasState, ignoreError, type Notice } from '@paneproof/model';
import { limited } from '@paneproof/trace';
import type { ElementPatch } from '@paneproof/viewer';
import type { Trees } from './trees.js';

/** Of a flood of changes, the rest wait for the next whole read. */
const MOST_PATCHES = 50;
const TIMEOUT = 2000;

/** Where a whole read is slow, reads each element that an event names at once, for pages to show meanwhile. */
export class Patches {
  readonly #app: AppContext;
  readonly #trees: Trees;
  readonly #onChange: () => void;
  readonly #patches = new Map<string, { patch: ElementPatch; at: number }>();
  readonly #due = new Set<string>();
  #isReading = false;

  constructor(app: AppContext, trees: Trees, onChange: () => void) {
    this.#app = app;
    this.#trees = trees;
    this.#onChange = onChange;
  }

  /** Those that are newer than the last whole read. */
  get current(): ElementPatch[] {
    for (const [key, { at }] of this.#patches) if (at < (this.#trees.latest?.startedAt ?? 0)) this.#patches.delete(key);
    return [...this.#patches.values()].map(({ patch }) => patch);
  }

  notice({ type, key }: Notice): void {
    if (!this.#trees.isSlow || type === 'structure' || type === 'focus' || key === undefined) return;
    if (this.#patches.has(key) || this.current.length + this.#due.size < MOST_PATCHES) this.#due.add(key);
    if (!this.#isReading) void this.#readDue();
  }

  async #readDue(): Promise<void> {
    this.#isReading = true;
    // A set's iterator also brings what is added meanwhile.
    for (const key of this.#due) {
      this.#due.delete(key);
      // The whole read that follows says what has gone wrong.
      await this.#read(key).catch(ignoreError('reading a changed element'));
    }
    this.#isReading = false;
  }

  async #read(key: string): Promise<void> {
    const [at, old] = [performance.now(), this.#trees.latest?.find(key)];
    if (!old || hasState(old, 'password')) return;
    const now = await limited(TIMEOUT, (signal) =>
      this.#app.driver.reread(old.key, { facets: ['text', 'bounds'], deep: false }, signal),
    );
    if (!now) return;
    const { name, value, text, states, bounds } = now;
    this.#patches.set(key, { patch: { key, name, value, text, states, bounds }, at });
    this.#onChange();
  }
}
