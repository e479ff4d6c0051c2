import { contains, type Point } from '@paneproof/model';
import { HTTRANSPARENT } from '../bindings/constants.js';
import { WM_NCHITTEST } from '../bindings/messages.js';
import { user32 } from '../native/ffi.js';
import { childrenOf, clientRectOf, isEnabled, rectOf } from '../win32/hwnd.js';
import { makeLong, sendForInt } from './messages.js';

/**
 * The window inside this one that a click at the point would reach. Group boxes, static texts and a tab control's page
 * area let clicks through, which only asking them tells; WindowFromPoint asks no other process's windows.
 */
export function childWindowAt(hwnd: number, point: Point): number {
  const candidates = contains(clientRectOf(hwnd), point) ? childrenOf(hwnd) : [];
  for (const child of candidates) {
    if (!user32.IsWindowVisible(child) || !isEnabled(child) || !contains(rectOf(child), point)) continue;
    const inner = childWindowAt(child, point);
    if (inner !== child || sendForInt(child, WM_NCHITTEST, 0, makeLong(point.x, point.y)) !== HTTRANSPARENT)
      return inner;
  }
  return hwnd;
}
