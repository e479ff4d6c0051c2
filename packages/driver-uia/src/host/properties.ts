import type { Facet } from '@paneproof/model';
import { PROPERTIES, type PropertyName } from '../bindings/ids.js';
import type { Properties } from '../tree/node.js';

/** Each property costs the app a call for every element, so these are asked for only with their facet. */
const FACET_OF: Partial<Record<PropertyName, Facet>> = {
  LegacyIAccessibleValue: 'text',
  RangeValueValue: 'text',
  RangeValueMinimum: 'text',
  RangeValueMaximum: 'text',
  AcceleratorKey: 'actions',
  AccessKey: 'actions',
  IsInvokePatternAvailable: 'actions',
  LegacyIAccessibleDefaultAction: 'actions',
  AutomationId: 'properties',
  FullDescription: 'properties',
  HelpText: 'properties',
  LegacyIAccessibleDescription: 'properties',
  Level: 'properties',
  LocalizedControlType: 'properties',
};

/** These are asked only of scroll bars, of an event's sender, or for an action. */
const ASKED_SEPARATELY: readonly PropertyName[] = [
  'Orientation',
  'RangeValueLargeChange',
  'ProcessId',
  'SelectionCanSelectMultiple',
];
const ALL = (Object.keys(PROPERTIES) as PropertyName[]).filter((name) => !ASKED_SEPARATELY.includes(name));
const PATTERN_PREFIX =
  /^(ExpandCollapse|GridItem|Grid|LegacyIAccessible|RangeValue|Scroll|SelectionItem|Toggle|Value|Window)/;

/** For a pattern's property, the one that says whether the element has that pattern. */
const AVAILABILITY = new Map(
  ALL.flatMap((name) => {
    const pattern = PATTERN_PREFIX.exec(name)?.[1];
    return pattern ? [[name, `Is${pattern}PatternAvailable` as PropertyName] as const] : [];
  }),
);

export const isOfPattern = (name: PropertyName): boolean => AVAILABILITY.has(name);

/** With the patterns' properties last, so that `isWorthReading` has what it needs. */
export function propertiesFor(facets: readonly Facet[]): PropertyName[] {
  const wanted = ALL.filter((name) => FACET_OF[name] === undefined || facets.includes(FACET_OF[name]));
  return [...wanted.filter((name) => !AVAILABILITY.has(name)), ...wanted.filter((name) => AVAILABILITY.has(name))];
}

/** Given what has been read so far. A password's value is never taken, even where a provider would give it. */
export function isWorthReading(name: PropertyName, known: Properties): boolean {
  if (known.IsPassword && (name === 'ValueValue' || name === 'LegacyIAccessibleValue')) return false;
  const availability = AVAILABILITY.get(name);
  return availability === undefined || known[availability] === true;
}
