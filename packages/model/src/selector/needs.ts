import type { Facet, ReadRequest, Wanted } from '../live-element.js';
import { foldText, looseName } from '../names.js';
import { kindsOf } from '../roles.js';
import { mayRunLong } from './size.js';
import type { Attribute, Part, RolePart, Selector } from './syntax.js';

const ATTRIBUTE_FACETS: Record<Attribute, Facet[]> = {
  name: [],
  value: ['text'],
  class: ['properties'],
  description: ['properties'],
  id: ['properties'],
  level: ['properties'],
};

const TEXT_FACETS = {
  text: ['text'],
  hasText: ['text'],
  hasNotText: ['text'],
  label: ['text', 'bounds', 'properties'],
  placeholder: ['properties'],
  title: ['properties'],
} as const satisfies Record<string, Facet[]>;

/** The least that a driver must read for this selector to give the same answer as on the whole tree. */
export function needsOf(selector: Selector): ReadRequest {
  const facets = new Set<Facet>();
  const wanted: Wanted[] = [];
  let hidden = false;
  let everything = false;
  let view: ReadRequest['view'];

  const visit = (part: Part): void => {
    if ('selector' in part) part.selector.forEach(visit);
    if (part.kind === 'cell')
      wanted.push({ roles: ['row', 'cell', 'columnheader', 'rowheader', 'treeitem', 'listitem'], byPosition: true });
    if (part.kind === 'same') {
      // What is around the element helps to tell it.
      everything = true;
      hidden ||= part.hidden === true;
      view ??= part.view;
    }
    if (part.kind === 'ocr') facets.add('bounds');
    else if ('pattern' in part) {
      for (const facet of TEXT_FACETS[part.kind]) facets.add(facet);
      everything = true;
    }
    if (part.kind !== 'role') return;
    wanted.push({ roles: part.role && kindsOf(part.role), name: namePart(part) });
    if (part.id !== undefined) facets.add('properties');
    for (const filter of part.filters) {
      if ('attribute' in filter) for (const facet of ATTRIBUTE_FACETS[filter.attribute]) facets.add(facet);
      else if (filter.state === 'offscreen') facets.add('bounds');
      else if (filter.state === 'hidden' && filter.is) hidden = true;
    }
  };
  selector.forEach(visit);
  return {
    facets: [...facets],
    hidden,
    wanted: everything ? undefined : wanted,
    ...(view && { view }),
    ...scopeOf(selector),
    ...(!hidden && firstOf(selector)),
  };
}

function scopeOf([first, ...rest]: Selector): Pick<ReadRequest, 'dialogsOnly'> {
  const startsInDialog = first?.kind === 'role' && first.role !== undefined && kindsOf('dialog').includes(first.role);
  return startsInDialog && !rest.some((part) => 'selector' in part) ? { dialogsOnly: true } : {};
}

/** For `button:Save >> nth=0`, alone or inside windows. A regular expression is run only where it can be stopped. */
function firstOf(selector: Selector): Pick<ReadRequest, 'firstOf'> {
  const [part, last] = selector.slice(-2);
  if (last?.kind !== 'nth' || last.index !== 0 || part?.kind !== 'role' || !part.role || mayRunLong(selector))
    return {};
  const isWindow = (each: Part): boolean =>
    each.kind === 'window' ||
    (each.kind === 'role' && each.role !== undefined && kindsOf('window').includes(each.role));
  return selector.slice(0, -2).every(isWindow) ? { firstOf: part } : {};
}

/** Text that the folded name of every match contains. */
function namePart({ name, filters }: RolePart): string | undefined {
  if (name?.kind === 'loose') return looseName(name.text) || undefined;
  const patterns = [
    name,
    ...filters.map((filter) => ('attribute' in filter && filter.attribute === 'name' ? filter.pattern : undefined)),
  ];
  for (const pattern of patterns) if (pattern && pattern.kind !== 'regex') return foldText(pattern.text) || undefined;
  return undefined;
}
