import type { Rect } from '@paneproof/model';
import { CONTROL_TYPES, type ControlType, PROPERTIES, type PropertyName } from '../bindings/ids.js';

interface ValueTypes {
  boolean: boolean;
  number: number;
  numbers: number[];
  string: string;
  element: string;
}

/** A property that the element does not support is absent. */
export type Properties = { [Name in PropertyName]?: ValueTypes[(typeof PROPERTIES)[Name][1]] };

/** An element in UI Automation's terms. The live app, classic controls and saved trees are all read into these. */
export interface UiaNode {
  key: string;
  properties: Properties;
  children: UiaNode[];
  /** What the Text pattern holds; for a combo box, the name of what is selected. */
  text?: string;
  selectedText?: string;
  /** Set on a combo box that has a choice, and does not tell what that shows. */
  hasUnknownValue?: true;
  /** The properties whose getter failed in the app. */
  failed?: PropertyName[];
  /** Set on a classic edit control of one line. UI Automation has no property for it. */
  singleLine?: true;
  passwordLength?: number;
  /** Set on a container of which only some rows were read, with the number of all where that is known. */
  partial?: { total?: number };
  /** Set where Win32 alone was read, and a toolkit draws controls of its own inside. */
  incomplete?: true;
  /** A row's place among all rows of such a container. */
  index?: number;
  /** Set where the node was read with control messages: the control, and the item inside it. */
  classic?: { hwnd: number; item?: number };
}

const FITS: Record<keyof ValueTypes, (value: unknown) => boolean> = {
  boolean: (value) => typeof value === 'boolean',
  number: Number.isFinite,
  numbers: (value) => Array.isArray(value) && value.every(Number.isFinite),
  string: (value) => typeof value === 'string',
  element: (value) => typeof value === 'string',
};

/** A value of the wrong type, from a faulty provider or an older file, counts as not supported. */
export function setProperty(properties: Properties, name: PropertyName, value: unknown): void {
  if (FITS[PROPERTIES[name][1]](value)) (properties as Record<string, unknown>)[name] = value;
}

const TYPE_NAMES = new Map(Object.entries(CONTROL_TYPES).map(([name, id]) => [id as number, name as ControlType]));

/** `Custom` is UI Automation's default. */
export function typeOf({ properties }: UiaNode): ControlType {
  return TYPE_NAMES.get(properties.ControlType ?? 0) ?? 'Custom';
}

export function isType(node: UiaNode | undefined, ...types: ControlType[]): boolean {
  return node !== undefined && types.includes(typeOf(node));
}

/** An element that is not on screen has an empty rectangle. */
export function boundsOf({ properties }: UiaNode): Rect | undefined {
  const [x = 0, y = 0, width = 0, height = 0] = (properties.BoundingRectangle ?? []).map(Math.round);
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function rectangle({ x, y, width, height }: Rect): number[] {
  return [x, y, width, height];
}

/** A copy with other properties. Nodes are shared between reads, so none is changed while it is mapped. */
export function withProperties(node: UiaNode, properties: Properties): UiaNode {
  return { ...node, properties: { ...node.properties, ...properties } };
}

/** One of the `name=value;` pairs that browsers put in AriaProperties. */
export function ariaProperty({ properties }: UiaNode, name: string): string | undefined {
  const pair = properties.AriaProperties?.split(/(?<!\\);/).find((each) => each.startsWith(`${name}=`));
  return pair?.slice(name.length + 1).replace(/\\(.)/g, '$1');
}

/** The first number of a window's runtime id; the second is its handle. */
const WINDOW_RUNTIME_ID = 42;

/** The same whether UI Automation or Win32 has read the window. */
export function keyOfWindow(hwnd: number): string {
  return `${WINDOW_RUNTIME_ID}.${hwnd | 0}`;
}
