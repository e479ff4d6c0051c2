import { type Facet, intersect } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { CONTROL_TYPES } from '../bindings/ids.js';
import { user32 } from '../native/ffi.js';
import { keyOfWindow, type Properties, rectangle, type UiaNode } from '../tree/node.js';
import {
  childrenOf,
  classOf,
  clientRectOf,
  hasStyle,
  isEnabled,
  parentOf,
  rectOf,
  threadStateOf,
  titleOf,
  topLevelOf,
} from '../win32/hwnd.js';
import { controlOf } from './controls.js';
import { idOf } from './messages.js';
import { scrollingOf } from './scrolling.js';
import { staticText } from './text.js';

/** It holds a combo box, and stands where that would beside its label. */
const COMBO_BOX_WRAPPER = 'ComboBoxEx32';

/** One window as Win32 alone shows it: with the items inside it, but not its child windows. */
export function describeWindow(hwnd: number, facets: readonly Facet[]): UiaNode {
  const control = controlOf(hwnd);
  const isTopLevel = topLevelOf(hwnd) === hwnd;
  const {
    type,
    properties,
    children = [],
    ...rest
  } = control?.describe(hwnd, facets) ?? { type: isTopLevel ? 'Window' : 'Pane' };
  const isVisible = user32.IsWindowVisible(hwnd) !== 0;
  const label = control?.takesLabel ? labelOf(hwnd) : undefined;
  const id = isTopLevel ? 0 : idOf(hwnd);
  const own: Properties = {
    ControlType: CONTROL_TYPES[type],
    Name: label ? staticText.describe(label, []).properties?.Name : control ? '' : titleOf(hwnd),
    LabeledBy: label ? keyOfWindow(label) : undefined,
    AutomationId: id > 0 ? String(id) : undefined,
    ClassName: classOf(hwnd),
    FrameworkId: 'Win32',
    NativeWindowHandle: hwnd,
    BoundingRectangle: isVisible ? rectangle(rectOf(hwnd)) : undefined,
    IsOffscreen: !isVisible || (!isTopLevel && !intersect(rectOf(hwnd), clientRectOf(parentOf(hwnd)))),
    IsEnabled: isEnabledInWindow(hwnd),
    IsKeyboardFocusable: !isTopLevel && hasStyle(hwnd, C.WS_TABSTOP),
    HasKeyboardFocus: threadStateOf(hwnd).focus === hwnd,
    ...scrollingOf(hwnd, facets),
    ...properties,
  };
  if (!own.IsEnabled) for (const item of children) item.properties.IsEnabled = false;
  return { key: keyOfWindow(hwnd), classic: { hwnd }, properties: own, children, ...rest };
}

/** The child windows that are controls of their own. */
export function controlsIn(hwnd: number, hidden: boolean): number[] {
  if (controlOf(hwnd)?.ownsChildren) return [];
  return childrenOf(hwnd).filter((child) => hidden || user32.IsWindowVisible(child));
}

/** A window and all in it, without UI Automation. */
export function readThroughWin32(hwnd: number, facets: readonly Facet[], hidden: boolean): UiaNode {
  const node = describeWindow(hwnd, facets);
  node.children.push(...controlsIn(hwnd, hidden).map((child) => readThroughWin32(child, facets, hidden)));
  return node;
}

/** Marks what holds a control that Win32 cannot describe. Returns whether the node is such a control or holds one. */
export function markIncomplete(node: UiaNode): boolean {
  const { hwnd, item } = node.classic ?? {};
  if (!hwnd || item !== undefined) return false;
  const control = controlOf(hwnd);
  const drawsItself = !control && node.children.length === 0;
  if (node.children.filter(markIncomplete).length > 0 || drawsItself) node.incomplete = true;
  return node.incomplete ?? control?.hidesKind?.(hwnd) ?? false;
}

/** A modal dialog disables the top-level window behind it. That is the engine's to report, as what it is. */
export function isEnabledInWindow(hwnd: number): boolean {
  const top = topLevelOf(hwnd);
  for (let at = hwnd; at && at !== top; at = parentOf(at)) if (!isEnabled(at)) return false;
  return true;
}

function labelOf(hwnd: number): number | undefined {
  const parent = parentOf(hwnd);
  const before = user32.GetWindow(classOf(parent) === COMBO_BOX_WRAPPER ? parent : hwnd, C.GW_HWNDPREV);
  const isShownWithIt = user32.IsWindowVisible(before) === user32.IsWindowVisible(hwnd);
  return before && topLevelOf(hwnd) !== hwnd && isShownWithIt && controlOf(before) === staticText ? before : undefined;
}
