/** UI Automation's IsOffscreen covers scrolled away, collapsed and minimised alike. This tells them apart. */
import { intersect, type Rect, type Role, sameRect } from '@paneproof/model';
import { boundsOf, isType, type UiaNode } from './node.js';
import { expansionOf } from './states.js';

export type Visibility = 'shown' | 'offscreen' | 'hidden';

/** What an element's ancestors mean for it. */
export interface Surroundings {
  visibility: Visibility;
  /** The area that scrolling ancestors leave visible. */
  viewport?: Rect;
  /** The area of the nearest window, top-level or child, which cuts off what is in it. */
  frame?: Rect;
  /** Whether the parent has folded its items away. */
  collapsed: boolean;
}

const FOLDED_AWAY = new Set<Role>([
  'list',
  'listitem',
  'menu',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'treeitem',
]);

export function scrolls({ properties }: UiaNode): boolean {
  return Boolean(properties.ScrollHorizontallyScrollable || properties.ScrollVerticallyScrollable);
}

export function visibilityOf(node: UiaNode, role: Role, around: Surroundings): Visibility {
  if (around.visibility === 'hidden' || (around.collapsed && FOLDED_AWAY.has(role))) return 'hidden';
  const { IsOffscreen, IsScrollItemPatternAvailable, IsVirtualizedItemPatternAvailable } = node.properties;
  const bounds = boundsOf(node);
  if (bounds) {
    // WPF does not call an element offscreen that is only scrolled away.
    if (around.viewport && !intersect(bounds, around.viewport)) return 'offscreen';
    // A cell is read again without its row, which may have come into view since.
    const isCellInView = role === 'cell' && IsOffscreen === false && around.viewport !== undefined;
    if (around.visibility === 'offscreen' && !isCellInView) return 'offscreen';
    if (!IsOffscreen) return 'shown';
    // What lies wholly in view and is offscreen all the same has been hidden. A border may cover the rest of it.
    const isCutOff = [around.viewport, around.frame].some((area) => area && !sameRect(intersect(bounds, area), bounds));
    return isCutOff ? 'offscreen' : 'hidden';
  }
  if (!IsOffscreen) return around.visibility;
  // Win32 gives no rectangle for what is scrolled away, and neither does WPF for what is collapsed.
  const { FrameworkId, IsKeyboardFocusable } = node.properties;
  const isRealizedWpfItem =
    FrameworkId === 'WPF' && isType(node, 'ListItem', 'TreeItem', 'DataItem') && !IsVirtualizedItemPatternAvailable;
  // One that only waits for its layout can take the focus.
  if (isRealizedWpfItem && !IsKeyboardFocusable) return 'hidden';
  const isItem =
    IsScrollItemPatternAvailable || IsVirtualizedItemPatternAvailable || node.index !== undefined || role === 'row';
  const isPart = role === 'cell' || role === 'rowheader' || isType(node, 'Text', 'Image');
  if (isPart && around.visibility === 'offscreen') return 'offscreen';
  return isItem || role === 'cell' || role === 'columnheader' ? 'offscreen' : 'hidden';
}

/** The surroundings of the element's children. */
export function inside(node: UiaNode, visibility: Visibility, around: Surroundings): Surroundings {
  const bounds = boundsOf(node);
  const clip = (outer: Rect | undefined): Rect | undefined =>
    bounds && outer ? (intersect(bounds, outer) ?? outer) : (bounds ?? outer);
  // An open list or menu hangs outside what it belongs to.
  const floats = isType(node, 'ComboBox', 'MenuItem');
  return {
    visibility,
    viewport: floats ? undefined : scrolls(node) ? clip(around.viewport) : around.viewport,
    frame: node.properties.NativeWindowHandle ? clip(around.frame) : around.frame,
    collapsed: expansionOf(node) === 'collapsed',
  };
}
