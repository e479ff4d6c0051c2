/** What differs between two trees of one app. Elements have no identity, so they are paired by what they look like. */
import { groupBy, isLayout, type State, type StateChange, sameRect, type TraceElement } from '@paneproof/model';
import { formatRect } from '../widgets/format.js';

/** The element is of the later tree, unless it was removed. */
export type TreeChange = Omit<StateChange, 'target'> & { element: TraceElement };

const TEXT_FIELDS = ['name', 'value', 'text', 'selectedText', 'description', 'errorMessage'] as const;
/** These follow from others, or change for a whole page at once. */
const UNSAID = new Set<State>(['focusable', 'offscreen', 'collapsed']);

/** From the surest sign that two children are the same element to the weakest. */
const LIKENESSES: ((element: TraceElement, index: number) => unknown[] | undefined)[] = [
  ({ window }) => window && [window.id],
  ({ role, id, name, window }) => (window ? undefined : [role, id, name]),
  ({ role, id, bounds, window }, index) => (window ? undefined : [role, id, bounds?.y ?? index]),
];

export function diffTrees(before: TraceElement, after: TraceElement): TreeChange[] {
  const [olds, news] = [childrenOf(before), childrenOf(after)];
  const partners = pair(olds, news);
  const kept = new Set(partners.values());
  return [
    ...olds.filter((element) => !kept.has(element)).map((element) => ({ kind: 'removed' as const, element })),
    ...news.flatMap((element): TreeChange[] => {
      const old = partners.get(element);
      return old ? [...diffFields(old, element), ...diffTrees(old, element)] : [{ kind: 'added', element }];
    }),
  ];
}

function childrenOf({ children }: TraceElement): TraceElement[] {
  return children.flatMap((child) => (isLayout(child) && !child.window ? childrenOf(child) : [child]));
}

/** For each new element, the old one that it is. */
function pair(olds: TraceElement[], news: TraceElement[]): Map<TraceElement, TraceElement> {
  const partners = new Map<TraceElement, TraceElement>();
  for (const likeness of LIKENESSES) {
    const taken = new Set(partners.values());
    const free = [...olds.entries()].filter(([index, old]) => !taken.has(old) && likeness(old, index));
    const waiting = groupBy(free, ([index, old]) => JSON.stringify(likeness(old, index)));
    for (const [index, element] of news.entries()) {
      const old = partners.has(element) ? undefined : waiting.get(JSON.stringify(likeness(element, index)))?.shift();
      if (old) partners.set(element, old[1]);
    }
  }
  return partners;
}

function diffFields(old: TraceElement, element: TraceElement): TreeChange[] {
  const changes: TreeChange[] = [];
  const compare = (property: string, before: StateChange['before'], after: StateChange['after']): void => {
    if ((before ?? '') !== (after ?? '')) changes.push({ kind: 'changed', element, property, before, after });
  };
  for (const field of TEXT_FIELDS) {
    const repeatsName = field === 'text' && old.text === old.name && element.text === element.name;
    if (!repeatsName) compare(field, old[field], element[field]);
  }
  if (element.value === undefined) compare('value', old.range?.now, element.range?.now);
  for (const state of new Set([...old.states, ...element.states]))
    if (!UNSAID.has(state)) compare(state, old.states.includes(state), element.states.includes(state));
  for (const axis of ['x', 'y'] as const)
    compare(`scroll ${axis}`, percent(old.scroll?.[axis]), percent(element.scroll?.[axis]));
  if (old.window && element.window && !sameRect(old.window.bounds, element.window.bounds))
    compare('bounds', formatRect(old.window.bounds), formatRect(element.window.bounds));
  return changes;
}

const percent = (share = 0): string => `${Math.round(100 * share)}%`;
