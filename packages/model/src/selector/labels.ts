import { type Element, hasState, textOf } from '../element.js';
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

/** Without a name, these go by the text on either side. */
const BOXES = new Set<Role>(['checkbox', 'radio', 'switch']);
/** A text inside one of these labels nothing outside it. */
const PANES = new Set<Role>([
  'button',
  'complementary',
  'document',
  'group',
  'list',
  'navigation',
  'status',
  'table',
  'tablist',
  'tabpanel',
  'toolbar',
  'tree',
  'treegrid',
]);

/** How far from its field a label may stand, in heights of that label. */
const REACH_LEFT = 15;
const REACH_ABOVE = 1.5;
const REACH_RIGHT = 1.5;
/** Neighbouring widgets may overlap by their borders. */
const OVERLAP = 4;

/** The texts that label an element: by relation and by name, and for a field or nameless box, by position. */
export function labelsOf<T extends Matchable<T>>(element: T, index: TreeIndex<T>): string[] {
  const named = isField(element.role) || SELF_LABELLED.has(element.role);
  // The field inside a combo box is not a second control with that label.
  const byPosition = isField(element.role) && !element.label && index.ancestors(element)[0]?.role !== 'combobox';
  const beside = byPosition ? labelByPosition(element, index) : labelBeside(element, index);
  const title = byPosition || isNamelessBox(element) ? titleOfRow(element, index) : undefined;
  return [element.label, named && element.name, beside, title].filter((text): text is string => Boolean(text));
}

function labelByPosition<T extends Matchable<T>>(field: T, index: TreeIndex<T>): string | undefined {
  const box = field.bounds;
  if (!box) return undefined;
  const around = (area: Rect): T[] => neighboursOf(field, area, index).filter((other) => !isNamelessBox(other));
  const neighbours = around(box);
  for (const gapTo of [gapOnTheLeft, gapAbove]) {
    const text = nearestText(field, neighbours, (other) => gapTo(other, box), index)?.text;
    if (!text?.bounds) continue;
    if (gapTo === gapOnTheLeft || !around(text.bounds).some((other) => standsBefore(text, other))) return textOf(text);
  }
  return undefined;
}

/** GTK 3 gives a switch the role of a toggle button. */
function isNamelessBox({ role, nativeRole, name, label }: Element): boolean {
  return (BOXES.has(role) || nativeRole === 'toggle button') && !name && !label;
}

/** In a list of settings, a row's title stands at one end and its only control at the other, however far that is. */
function titleOfRow<T extends Matchable<T>>(control: T, index: TreeIndex<T>): string | undefined {
  const row = control.name ? undefined : index.ancestors(control).find(({ role }) => role === 'listitem');
  if (!row) return undefined;
  const others = index
    .descendants(row)
    .filter((each) => !hasState(each, 'hidden') && each !== control && !index.isInside(each, control));
  if (others.some((each) => isField(each.role) || BOXES.has(each.role) || isNamelessBox(each))) return undefined;
  return others.map((each) => (each.role === 'text' ? textOf(each) : '')).find(Boolean);
}

/** The nearer of the texts on its two sides. Between two that are as near, it has none. */
function labelBeside<T extends Matchable<T>>(element: T, index: TreeIndex<T>): string | undefined {
  const box = isNamelessBox(element) ? element.bounds : undefined;
  if (!box) return undefined;
  const neighbours = neighboursOf(element, box, index);
  const left = nearestText(element, neighbours, (other) => gapOnTheLeft(other, box), index);
  const right = nearestText(element, neighbours, (other) => gapOnTheRight(other, box), index);
  if (left && right && Math.abs(left.gap - right.gap) <= OVERLAP) return undefined;
  const nearer = left && (!right || left.gap < right.gap) ? left : right;
  if (!nearer) return undefined;
  // In a row of box, text and field, the text is the field's.
  return neighbours.some((other) => standsBefore(nearer.text, other)) ? undefined : textOf(nearer.text);
}

function neighboursOf<T extends Matchable<T>>(control: T, area: Rect, index: TreeIndex<T>): T[] {
  return placedIn(index, index.topLevel(control))
    .near(area)
    .filter((other) => other !== control && !index.isInside(other, control) && !index.isInside(control, other));
}

/** Where another control is nearer, any text beyond it is that control's label. */
function nearestText<T extends Matchable<T>>(
  control: T,
  neighbours: T[],
  gapTo: (other: Rect) => number | undefined,
  index: TreeIndex<T>,
): { text: T; gap: number } | undefined {
  let nearest: { text: T; gap: number } | undefined;
  for (const text of neighbours) {
    const gap = text.bounds && gapTo(text.bounds);
    if (gap !== undefined && (!nearest || gap < nearest.gap)) nearest = { text, gap };
  }
  if (nearest?.text.role !== 'text') return undefined;
  const pane = index.ancestors(nearest.text).find((each) => PANES.has(each.role) || each.nativeRole === 'scroll pane');
  return !pane || index.isInside(control, pane) ? nearest : undefined;
}

/** Each window's shown texts and controls. Going through all of them for each field would take minutes in a large form. */
const placed = new WeakMap<object, Map<object, unknown>>();

function placedIn<T extends Matchable<T>>(index: TreeIndex<T>, window: T): Bands<T> {
  const windows = placed.get(index) ?? new Map<object, unknown>();
  placed.set(index, windows);
  if (!windows.has(window)) {
    const shown = index.descendants(window).filter((each) => !hasState(each, 'hidden'));
    const parts = shown.filter(
      (each) => (each.role === 'text' && textOf(each)) || isField(each.role) || isNamelessBox(each),
    );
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

function gapOnTheRight(label: Rect, box: Rect): number | undefined {
  const gap = gapOnTheLeft(box, label);
  return gap !== undefined && gap <= REACH_RIGHT * label.height ? gap : undefined;
}

function gapAbove(label: Rect, field: Rect): number | undefined {
  const gap = field.y - (label.y + label.height);
  const sameColumn = label.x < field.x + field.width && field.x < label.x + label.width;
  return sameColumn && gap >= -OVERLAP && gap <= REACH_ABOVE * label.height ? gap : undefined;
}
