import { type Command, type Facet, intersect, type Rect } from '@paneproof/model';
import { CONTROL_TYPES, type ControlType } from '../bindings/ids.js';
import { keyOfWindow, type Properties, rectangle, type UiaNode } from '../tree/node.js';
import { clientRectOf } from '../win32/hwnd.js';

/** False if nothing was sent. A promise settles when the app's handler has returned, which may be never. */
export type Sent = boolean | Promise<unknown>;

/** What a control's class adds to what any window has. */
export interface Description
  extends Partial<
    Pick<UiaNode, 'children' | 'partial' | 'selectedText' | 'singleLine' | 'passwordLength' | 'hasUnknownValue'>
  > {
  type: ControlType;
  properties?: Properties;
}

/** One class of classic control, read and driven with its own messages, and described as UI Automation would. */
export interface Control {
  /** Its window class, without the prefix and suffix that WinForms adds. */
  classes: RegExp;
  /** Whether the static text before it is its name, which is Windows' rule for controls that draw none. */
  takesLabel?: true;
  /** Whether its child windows are parts of it, and not controls of their own. */
  ownsChildren?: true;
  describe(hwnd: number, facets: readonly Facet[]): Description;
  /** Whether it may be another kind of control than `describe` says. */
  hidesKind?(hwnd: number): boolean;
  /** For a control that may be too large to describe whole. */
  count?(hwnd: number): number;
  rows?(hwnd: number, start: number, count: number): UiaNode[];
  selected?(hwnd: number, most: number): number[];
  perform?(hwnd: number, item: number | undefined, command: Command): Sent;
  /** Whether a message does this better than the control's pattern would. */
  prefersMessage?(hwnd: number, command: Command): boolean;
}

/** Something inside a control that has no window of its own. */
export function itemNode(
  hwnd: number,
  item: number,
  type: ControlType,
  bounds: Rect | undefined,
  properties: Properties,
): UiaNode {
  return {
    key: `${keyOfWindow(hwnd)}:${type}:${item}`,
    classic: { hwnd, item },
    properties: {
      ControlType: CONTROL_TYPES[type],
      BoundingRectangle: bounds && rectangle(bounds),
      IsOffscreen: !bounds || !intersect(bounds, clientRectOf(hwnd)),
      ...properties,
    },
    children: [],
  };
}

export function selectable(isSelected: boolean): Properties {
  return { IsSelectionItemPatternAvailable: true, SelectionItemIsSelected: isSelected };
}

/** The whole numbers from `start`, at most `count` of them, below `end`. */
export function indices(start: number, count: number, end = count): number[] {
  return Array.from({ length: Math.max(0, Math.min(count, end - start)) }, (_, at) => start + at);
}

/** `&Save && close` is drawn as "Save & close", and Alt+S presses it. */
export function caption(text: string): Properties {
  const key = /&([^&])/.exec(text.replaceAll('&&', ''))?.[1];
  return { Name: text.replace(/&(.?)/gs, '$1'), AccessKey: key && `Alt+${key.toLowerCase()}` };
}
