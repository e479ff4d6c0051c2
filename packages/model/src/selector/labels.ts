import { hasState, textOf } from '../element.js';
import type { Rect } from '../geometry.js';
import { isField, type Role } from '../roles.js';
import { Bands } from './bands.js';
import type { Matchable, TreeIndex } from './tree-index.js';

/** Controls whose name stands where a web page would have a label. */
const SELF_LABELLED = new Set<Role>([
  'checkbox',
  'radio',
  'switch',
  'list',
  'table',
  'tree',
  'treegrid',
  'progressbar',
  'meter',
]);

/** How far from its field a label may stand, in heights of that label. */
const REACH_LEFT = 15;
const REACH_ABOVE = 1.5;
/** Neighbouring widgets may overlap by their borders. */
const OVERLAP = 4;

/** The texts that label an element: by relation and by name, and for a field without a relation, by position. */
export function labelsOf<T extends Matchable<T>>(element: T, index: TreeIndex<T>): string[] {
  const named = isField(element.role) || SELF_LABELLED.has(element.role);
  // The field inside a combo box is not a second control with that label.
  const byPosition = isField(element.role) && !element.label && index.ancestors(element)[0]?.role !== 'combobox';
  const nearby = byPosition ? labelByPosition(element, index) : undefined;
  return [element.label, named && element.name, nearby].filter((text): text is string => Boolean(text));
}

function labelByPosition<T extends Matchable<T>>(field: T, index: TreeIndex<T>): string | undefined {
  const box = field.bounds;
  if (!box) return undefined;
  const around = (area: Rect): T[] =>
    placedIn(index, index.topLevel(field))
      .near(area)
      .filter((other) => other !== field && !index.isInside(other, field) && !index.isInside(field, other));
  const neighbours = around(box);
  for (const gapTo of [gapOnTheLeft, gapAbove]) {
    let nearest: { element: T; gap: number } | undefined;
    for (const element of neighbours) {
      const gap = element.bounds && gapTo(element.bounds, box);
      if (gap !== undefined && (!nearest || gap < nearest.gap)) nearest = { element, gap };
    }
    // Where another field is nearer, any text beyond it is that field's label.
    const text = nearest?.element.role === 'text' ? nearest.element : undefined;
    if (!text?.bounds) continue;
    if (gapTo === gapOnTheLeft || !around(text.bounds).some((other) => standsBefore(text, other))) return textOf(text);
  }
  return undefined;
}

/** Each window's shown texts and fields. Going through all of them for each field would take minutes in a large form. */
const placed = new WeakMap<object, Map<object, unknown>>();

function placedIn<T extends Matchable<T>>(index: TreeIndex<T>, window: T): Bands<T> {
  const windows = placed.get(index) ?? new Map<object, unknown>();
  placed.set(index, windows);
  if (!windows.has(window)) {
    const shown = index.descendants(window).filter((each) => !hasState(each, 'hidden'));
    const parts = shown.filter(({ role }) => role === 'text' || isField(role));
    windows.set(window, new Bands(parts, REACH_ABOVE));
  }
  return windows.get(window) as Bands<T>;
}

/** Whether the text is right before a field of one line, and so is not the label of the one below. */
function standsBefore<T extends Matchable<T>>({ bounds: label }: T, { role, bounds: field }: T): boolean {
  if (!label || !field || !isField(role) || field.height > 2 * label.height) return false;
  return (gapOnTheLeft(label, field) ?? Number.POSITIVE_INFINITY) <= label.height;
}

function gapOnTheLeft(label: Rect, field: Rect): number | undefined {
  const middle = label.y + label.height / 2;
  const gap = field.x - (label.x + label.width);
  const sameLine = middle >= field.y && middle <= field.y + field.height;
  return sameLine && gap >= -OVERLAP && gap <= REACH_LEFT * label.height ? gap : undefined;
}

function gapAbove(label: Rect, field: Rect): number | undefined {
  const gap = field.y - (label.y + label.height);
  const sameColumn = label.x < field.x + field.width && field.x < label.x + label.width;
  return sameColumn && gap >= -OVERLAP && gap <= REACH_ABOVE * label.height ? gap : undefined;
}
