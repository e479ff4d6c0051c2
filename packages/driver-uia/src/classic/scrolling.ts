/** A window's scroll bars, as the properties of the Scroll pattern. */
import type { Facet } from '@paneproof/model';
import { WS_HSCROLL, WS_VSCROLL } from '../bindings/constants.js';
import { NO_SCROLL } from '../bindings/ids.js';
import * as M from '../bindings/messages.js';
import { STRUCTS } from '../bindings/structs.js';
import { user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import type { Properties } from '../tree/node.js';
import { baseClassOf, childrenOf, hasStyle } from '../win32/hwnd.js';

const PERCENT = 100;

function measure(hwnd: number, bar: number): { position: number; viewSize: number } {
  const info = new Struct('SCROLLINFO', { cbSize: STRUCTS.SCROLLINFO.size, fMask: M.SIF_ALL });
  user32.GetScrollInfo(hwnd, bar, info.bytes);
  const [whole, page] = [info.get('nMax') - info.get('nMin') + 1, Math.max(1, info.get('nPage'))];
  if (whole <= page) return { position: NO_SCROLL, viewSize: PERCENT };
  return {
    position: (PERCENT * (info.get('nPos') - info.get('nMin'))) / (whole - page),
    viewSize: (PERCENT * page) / whole,
  };
}

/** From the bars in the window's frame. */
export function scrollingOf(hwnd: number, facets: readonly Facet[]): Properties {
  const [horizontal, vertical] = [hasStyle(hwnd, WS_HSCROLL), hasStyle(hwnd, WS_VSCROLL)];
  if (!horizontal && !vertical) return {};
  const position = (bar: number, isThere: boolean): number =>
    isThere && facets.includes('bounds') ? measure(hwnd, bar).position : NO_SCROLL;
  return {
    IsScrollPatternAvailable: true,
    ScrollHorizontallyScrollable: horizontal,
    ScrollVerticallyScrollable: vertical,
    ScrollHorizontalScrollPercent: position(M.SB_HORZ, horizontal),
    ScrollVerticalScrollPercent: position(M.SB_VERT, vertical),
  };
}

/** From a scroll bar control inside the window. A WinForms DataGridView has that, and no Scroll pattern. */
export function scrollingByBar(hwnd: number): Properties {
  const bar = childrenOf(hwnd).find(
    (child) => /scrollbar/i.test(baseClassOf(child)) && hasStyle(child, M.SBS_VERT) && user32.IsWindowVisible(child),
  );
  if (bar === undefined) return {};
  const { position, viewSize } = measure(bar, M.SB_CTL);
  return { ScrollVerticallyScrollable: true, ScrollVerticalScrollPercent: position, ScrollVerticalViewSize: viewSize };
}
