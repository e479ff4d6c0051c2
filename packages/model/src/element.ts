import { unsupported } from './errors.js';
import type { Point, Rect } from './geometry.js';
import { typedTexts } from './passwords/typed-texts.js';
import { isField, type Role } from './roles.js';

export const STATES = [
  'disabled',
  'hidden',
  'offscreen',
  'focused',
  'focusable',
  'checked',
  'mixed',
  'pressed',
  'selected',
  'expanded',
  'collapsed',
  'editable',
  'readonly',
  'required',
  'invalid',
  'modal',
  'busy',
  'password',
] as const;

/**
 * `hidden`: the user must do something other than scroll to see it; all inside a hidden element is hidden too.
 * `offscreen`: scrolled away inside a shown ancestor.
 */
export type State = (typeof STATES)[number];

export const ACTIONS = [
  'invoke',
  'toggle',
  'select',
  'expand',
  'collapse',
  'setValue',
  'setRange',
  'scroll',
  'focus',
] as const;

/** What an element offers through accessibility, without real input. */
export type Action = (typeof ACTIONS)[number];

/** One element of an app's tree, as plain JSON. It has the same shape on every toolkit. */
export interface Element {
  role: Role;
  /** The accessible name; a field without one takes its label's. */
  name: string;
  /** What a field holds. A password's value is never read. */
  value?: string;
  /** The element's own text, where it is no field. */
  text?: string;
  selectedText?: string;
  description?: string;
  /** The text of the element that labels this one. */
  label?: string;
  placeholder?: string;
  /** Where a link leads. */
  url?: string;
  errorMessage?: string;
  /** AutomationId, accessible id or DOM id. */
  id?: string;
  /** The platform's own name for the role. */
  nativeRole: string;
  roleDescription?: string;
  className?: string;
  framework?: string;
  shortcut?: string;
  accessKey?: string;
  /** The level of a heading or tree item, from 1. */
  level?: number;
  /** The index of a row, or of a cell's row, from 0; headers are not counted. */
  row?: number;
  /** The index of a cell's or header's column, from 0. */
  column?: number;
  /** Absent if unknown. */
  bounds?: Rect;
  range?: { min: number; max: number; now: number };
  /** How far a container is scrolled, each from 0 to 1. */
  scroll?: Point;
  states: State[];
  actions: Action[];
  children: Element[];
  /** Set when `children` holds only a part of the children. */
  truncated?: true;
  /** The true number of children of a truncated element, where it is known. */
  childCount?: number;
}

/** An element whose children are of its own type. */
export type Nested<T> = Omit<Element, 'children'> & { children: T[] };

/** The `nativeRole` of a text that OCR found. No driver knows such an element. */
export const PAINTED = 'ocr';

export function isPainted(element: Pick<Element, 'nativeRole'>): boolean {
  return element.nativeRole === PAINTED;
}

/** Throws where the element may be in this state without saying so. */
export function assertStateKnown(
  element: Pick<Element, 'role' | 'name'> & { unknownStates?: readonly State[] },
  state: State,
): void {
  if (!element.unknownStates?.includes(state)) return;
  const message = `${describeElement(element)} does not tell accessibility whether it is ${state}. Check what it does to the app, or take a screenshot.`;
  throw unsupported(message);
}

/** Throws where the element may have a description without saying so. */
export function descriptionOf(element: Element & { mayHaveDescription?: true }): string {
  if (element.description || !element.mayHaveDescription) return element.description ?? '';
  throw unsupported(`${describeElement(element)} does not tell accessibility whether it has a description.`);
}

export function hasState(element: Pick<Element, 'states'>, state: State): boolean {
  return element.states.includes(state);
}

const ITEMS = ['listitem', 'treeitem', 'row', 'cell'] as const;
/** ARIA's roles for each state, and those that desktop toolkits add. */
const ROLES_WITH: Partial<Record<State, readonly Role[]>> = {
  checked: ['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio', ...ITEMS],
  pressed: ['button'],
  selected: ['tab', 'columnheader', 'rowheader', 'menuitem', 'menuitemcheckbox', 'menuitemradio', ...ITEMS],
};

export function canHaveState(role: Role, state: State): boolean {
  return ROLES_WITH[state]?.includes(role) ?? true;
}

/** The element and all inside it, in tree order. */
export function flatten<T extends { children: T[] }>(root: T): T[] {
  const all: T[] = [];
  const visit = (element: T): void => {
    all.push(element);
    for (const child of element.children) visit(child);
  };
  visit(root);
  return all;
}

/** A field's text is its value. Any other element's is its own text, else its descendants', else its name if that is shown. */
export function textOf(element: Element & { nameIsUnshown?: true; hasTitle?: true }): string {
  if (isField(element.role)) return element.value ?? '';
  if (element.text) return element.text;
  const hidden = hasState(element, 'hidden');
  const inner = element.children
    .filter((child) => !isPainted(child) && (hidden || !hasState(child, 'hidden')))
    .map(textOf);
  if (element.hasTitle) inner.unshift(element.name);
  return inner.filter(Boolean).join(' ') || (element.nameIsUnshown ? '' : element.name);
}

/** `button "Save"`: how messages name an element. */
export function describeElement(element: Pick<Element, 'role' | 'name'>): string {
  return element.name ? `${element.role} ${JSON.stringify(shorten(element.name))}` : element.role;
}

/** Cuts text that is too long for a message. It masks passwords first, since part of one would not be known again. */
export function shorten(whole: string, limit = 80): string {
  const text = whole.length > limit ? typedTexts.redact(whole) : whole;
  const characters = [...text.slice(0, 2 * limit + 1)];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : text;
}

/** Fields that cost extra to read, and are read together. */
export type FieldGroup = 'text' | 'bounds' | 'actions' | 'properties';

/** The public fields, in the order in which they are written, each with its group if it has one. */
const PLAIN_FIELDS: Record<Exclude<keyof Element, 'children'>, FieldGroup | undefined> = {
  role: undefined,
  name: undefined,
  value: 'text',
  text: 'text',
  selectedText: 'text',
  description: 'properties',
  label: 'properties',
  placeholder: 'properties',
  url: 'properties',
  errorMessage: 'properties',
  id: 'properties',
  nativeRole: undefined,
  roleDescription: 'properties',
  className: 'properties',
  framework: 'properties',
  shortcut: 'actions',
  accessKey: 'actions',
  level: 'properties',
  row: undefined,
  column: undefined,
  bounds: 'bounds',
  range: 'text',
  scroll: 'bounds',
  states: undefined,
  actions: undefined,
  truncated: undefined,
  childCount: undefined,
};
const ALL_PLAIN_FIELDS = Object.keys(PLAIN_FIELDS) as (keyof typeof PLAIN_FIELDS)[];

/** A copy that holds the public schema and nothing else. */
export function toPlainElement(element: Element): Element {
  return copyFields(element, ALL_PLAIN_FIELDS, true);
}

/** As `toPlainElement`, with only these groups of fields: a driver may have given more than it was asked for. */
export function withGroups(element: Element, groups: readonly FieldGroup[]): Element {
  const fields = ALL_PLAIN_FIELDS.filter((field) => {
    const group = PLAIN_FIELDS[field];
    return group === undefined || groups.includes(group);
  });
  return copyFields(element, fields, groups.includes('actions'));
}

function copyFields(element: Element, fields: readonly (keyof Element)[], withActions: boolean): Element {
  const plain: Record<string, unknown> = {};
  for (const field of fields) if (element[field] !== undefined) plain[field] = element[field];
  // Where a toolkit gives no limits, a driver keeps the number in a range without any.
  if (element.range?.max === Number.MAX_VALUE && element.range.min === -Number.MAX_VALUE) delete plain.range;
  if (!withActions) plain.actions = [];
  plain.children = element.children.map((child) => copyFields(child, fields, withActions));
  return plain as unknown as Element;
}

/** A text for a message: in quotation marks, and cut if it is long. */
export const quoted = (text: string, longest?: number): string => JSON.stringify(shorten(text, longest));
