/** Decides which window, control or item of now is which of a state. */

import { groupBy, isMenuItem } from '@paneproof/model';
import { isDisplay } from './kinds.js';
import type { ContentState, ControlState, WindowState } from './schema.js';

/** Each thing is paired at most once. */
export class Pairing<T> {
  readonly #later = new Map<T, T>();
  readonly #earlier = new Map<T, T>();

  constructor(
    readonly before: readonly T[],
    readonly after: readonly T[],
  ) {}

  laterOf(thing: T | undefined): T | undefined {
    return thing && this.#later.get(thing);
  }

  earlierOf(thing: T | undefined): T | undefined {
    return thing && this.#earlier.get(thing);
  }

  get pairs(): [before: T, after: T][] {
    return this.before.flatMap((before): [T, T][] => {
      const after = this.#later.get(before);
      return after ? [[before, after]] : [];
    });
  }

  get removed(): T[] {
    return this.before.filter((thing) => !this.#later.has(thing));
  }

  get added(): T[] {
    return this.after.filter((thing) => !this.#earlier.has(thing));
  }

  add(before: T, after: T): void {
    this.#later.set(before, after);
    this.#earlier.set(after, before);
  }

  /**
   * Pairs those that are left and have the same mark, in order. Where their numbers differ it is not known which one
   * went, so they stay unpaired, unless `uneven` says that any will do.
   */
  by(mark: (thing: T, side: 'before' | 'after') => unknown, { uneven = false } = {}): void {
    const earlier = groupBy(this.removed, (thing) => JSON.stringify(mark(thing, 'before')));
    const later = groupBy(this.added, (thing) => JSON.stringify(mark(thing, 'after')));
    for (const [name, before] of earlier) {
      const after = later.get(name) ?? [];
      if (!uneven && before.length !== after.length) continue;
      for (const [at, thing] of before.entries()) if (after[at]) this.add(thing, after[at]);
    }
  }

  /** Pairs those that are left and stand between the same neighbours, as one that was renamed does. */
  byPlace(fits: (before: T, after: T) => boolean): void {
    const places = new Map<T | undefined, number>(this.after.map((thing, at) => [thing, at]));
    let next = 0;
    for (const thing of this.before) {
      const candidate = this.after[next];
      if (!this.#later.has(thing) && candidate && !this.#earlier.has(candidate) && fits(thing, candidate))
        this.add(thing, candidate);
      next = (places.get(this.#later.get(thing)) ?? next - 1) + 1;
    }
  }
}

/** A title follows the document, so a window is also known by what is in it. */
export function pairWindows(before: WindowState[], after: WindowState[], sameRun: boolean): Pairing<WindowState> {
  const pairing = new Pairing(before, after);
  if (sameRun) pairing.by(({ key }) => key);
  pairing.by(({ kind, title }) => [kind, title], { uneven: true });
  for (const window of pairing.removed) {
    const alike = pairing.added.find((other) => other.kind === window.kind && areAlike(window, other));
    if (alike) pairing.add(window, alike);
  }
  return pairing;
}

/** Whether more than half of the roles and names in each are in the other. */
export function areAlike(first: WindowState, second: WindowState): boolean {
  const marksOf = ({ controls }: WindowState): Set<string> =>
    new Set(controls.map((control) => `${roleOf(control)}:${control.name}`));
  const [own, other] = [marksOf(first), marksOf(second)];
  return [...own].filter((mark) => other.has(mark)).length * 2 > Math.max(own.size, other.size);
}

/** On Windows a menu item's role can change with its check mark. */
const roleOf = (control: ControlState): string => (isMenuItem(control) ? 'menuitem' : control.role);

/** From the surest sign to the weakest. A field is never paired by its place alone: a restore would write into it. */
export function pairControls(before: ControlState[], after: ControlState[], sameRun: boolean): Pairing<ControlState> {
  const pairing = new Pairing(before, after);
  const sides = { before, after };
  const tabOf = ({ page }: ControlState, side: keyof typeof sides): string | undefined =>
    page && sides[side][page.control]?.content?.items[page.item]?.name;
  const basics = (control: ControlState): unknown[] => [roleOf(control), control.name];

  if (sameRun) pairing.by((control) => [roleOf(control), control.key]);
  pairing.by((control, side) => [...basics(control), control.within, tabOf(control, side), control.near]);
  pairing.by((control, side) => [...basics(control), control.within, tabOf(control, side)]);
  pairing.by((control) => [...basics(control), control.within]);
  // Among lookalikes of which some went or came, those that hold the same need no restoring whichever they are.
  pairing.by((control) => [...basics(control), control.within, control.value, control.checked], { uneven: true });
  // A group's title may hold a count. Lookalikes in the rows of a list are not the same control, though.
  const isUnique = (control: ControlState, side: keyof typeof sides): boolean =>
    control.name !== '' && sides[side].filter(({ name }) => name === control.name).length === 1;
  pairing.by((control, side) => (isUnique(control, side) ? basics(control) : side));
  // GTK may name a combo box after its choice.
  pairing.byPlace((was, is) => was.role === is.role && (isDisplay(was) || was.role === 'combobox'));
  return pairing;
}

/** By name; in a large container, of which only a part is known, by row. */
export function pairItems(before: ContentState, after: ContentState): Pairing<ContentState['items'][number]> {
  const pairing = new Pairing(before.items, after.items);
  if (isLarge(before) || isLarge(after)) {
    for (const [at, item] of before.items.entries()) {
      const other = after.items[at + (before.first ?? 0) - (after.first ?? 0)];
      if (other) pairing.add(item, other);
    }
  } else {
    pairing.by(({ name }) => name, { uneven: true });
    if (before.items.length === after.items.length) pairing.byPlace(() => true);
  }
  return pairing;
}

export function isLarge({ first }: ContentState): boolean {
  return first !== undefined;
}
