/** What tells two reads of an app apart, in the terms of events. */
import { flatten, hasState, isField, type LiveElement, type NativeWindow } from '@paneproof/model';
import type { Happening } from './app-event.js';

/** The element is from the later read, unless it has gone. */
export type Change = { happening: Happening; element: LiveElement; isGone?: boolean };

const STATES = ['checked', 'mixed', 'pressed', 'selected', 'expanded', 'disabled'] as const;
const WINDOW_CHANGES = { normal: 'restored', minimized: 'minimized', maximized: 'maximized' } as const;

/** A label's text is mostly its name too, and is then told once, as that. */
function contentOf({ role, name, value, text }: LiveElement): string {
  return value ?? (isField(role) || text?.trim() === name ? '' : (text ?? ''));
}

export function valueChanges(old: LiveElement, element: LiveElement, isSecret: boolean): Change[] {
  const pairs = [
    { property: 'name' as const, before: old.name, after: element.name },
    ...(isSecret ? [] : [{ property: 'value' as const, before: contentOf(old), after: contentOf(element) }]),
    ...STATES.map((property) => ({ property, before: hasState(old, property), after: hasState(element, property) })),
  ];
  return pairs
    .filter(({ before, after }) => before !== after)
    .map((pair) => ({ happening: { type: 'value', ...pair }, element }));
}

/** Finds the changes to leave out: Windows disables much behind a modal dialog, whose own event has said that. */
export function disabledByModal(oldRoot: LiveElement, root: LiveElement): (change: Change) => boolean {
  const dialogs = [...oldRoot.children, ...root.children].filter((window) => hasState(window, 'modal'));
  const newest = root.children.findLast((window) => hasState(window, 'modal'));
  const inside = new Set(newest && flatten(newest));
  return ({ happening, element }) =>
    dialogs.length > 0 && happening.type === 'value' && happening.property === 'disabled' && !inside.has(element);
}

function isWindow({ window }: LiveElement): boolean {
  return window !== undefined && window.kind !== 'popup';
}

export function windowChanges(oldRoot: LiveElement, root: LiveElement): Change[] {
  const [old, now] = [oldRoot.children.filter(isWindow), root.children.filter(isWindow)];
  const find = (windows: LiveElement[], { window }: LiveElement): NativeWindow | undefined =>
    windows.find((each) => each.window?.id === window?.id)?.window;
  const changes = old
    .filter((element) => !find(now, element))
    .map((element): Change => ({ happening: { type: 'window', change: 'closed' }, element, isGone: true }));
  for (const element of now) {
    const [before, after] = [find(old, element), element.window];
    if (!before) changes.push({ happening: { type: 'window', change: 'opened' }, element });
    else if (after && after.state !== before.state)
      changes.push({ happening: { type: 'window', change: WINDOW_CHANGES[after.state] }, element });
    if (after?.active && !before?.active) changes.push({ happening: { type: 'window', change: 'activated' }, element });
  }
  return changes;
}

/**
 * For each element of either read, the same one in the other. Some toolkits make an item's object anew whenever it is
 * asked for, so one that has taken the place of its like counts as the same.
 */
export function twinsOf(oldRoot: LiveElement, root: LiveElement): Map<LiveElement, LiveElement> {
  const twins = new Map<LiveElement, LiveElement>();
  const pair = (old: LiveElement | undefined, element: LiveElement): unknown =>
    old && twins.set(old, element).set(element, old);
  const byKey = new Map(flatten(oldRoot).map((element) => [element.key, element]));
  const all = flatten(root);
  for (const element of all) pair(byKey.get(element.key), element);
  for (const parent of all.slice(1)) {
    const free = twins.get(parent)?.children.filter((old) => !twins.has(old)) ?? [];
    for (const child of parent.children.filter((each) => !twins.has(each))) {
      const at = free.findIndex(({ role, name }) => role === child.role && name === child.name);
      if (at >= 0) pair(free.splice(at, 1)[0], child);
    }
  }
  return twins;
}

/** The outermost elements of one read that the other lacks. What comes and goes with a window is not listed. */
export function onlyIn(root: LiveElement, twins: ReadonlyMap<LiveElement, LiveElement>): LiveElement[] {
  const inside = ({ children }: LiveElement): LiveElement[] =>
    children.flatMap((child) => {
      // A pane that only groups others says nothing to a reader.
      const isLayout = child.role === 'generic' && !child.name;
      return twins.has(child) || isLayout ? inside(child) : [child];
    });
  return root.children.flatMap((top) => {
    const twin = twins.get(top);
    const isShownInBoth = twin !== undefined && !hasState(twin, 'hidden') && !twin.opaque;
    return !isWindow(top) || isShownInBoth ? inside(top) : [];
  });
}
