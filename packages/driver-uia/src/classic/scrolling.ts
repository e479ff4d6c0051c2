/** A window's scroll bars, as the properties of the Scroll pattern. */
import type { Facet } from '@paneproof/model';
import { WS_HSCROLL, WS_VSCROLL } from '../bindings/constants.js';
import { NO_SCROLL } from '../bindings/ids.js';
import * as M from '../bindings/messages.js';
import { STRUCTS } from '../bindings/structs.js';
import { user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';
import type { Properties } from '../tree/node.js';
import { childrenOf, classOf, hasStyle } from '../win32/hwnd.js';

const PERCENT = 100;
const AXES = [
  { axis: 'x', style: WS_HSCROLL, kind: M.SB_HORZ, message: M.WM_HSCROLL },
  { axis: 'y', style: WS_VSCROLL, kind: M.SB_VERT, message: M.WM_VSCROLL },
] as const;

export interface Bar {
  axis: 'x' | 'y';
  /** The window that it scrolls, and the message that tells it to. */
  owner: number;
  message: number;
  /** The bar's own window, or 0 for one in the owner's frame. */
  control: number;
  kind: number;
}

/** In the bar's own units. `position` runs from 0 to `travel`. */
export interface Extent {
  min: number;
  position: number;
  travel: number;
  page: number;
}

function frameBarsOf(owner: number): Bar[] {
  return AXES.filter(({ style }) => hasStyle(owner, style)).map((axis) => ({ ...axis, owner, control: 0 }));
}

/** Those in the window's frame. A WinForms DataGridView has scroll bar controls inside it instead. */
export function barsOf(owner: number): Bar[] {
  const inFrame = frameBarsOf(owner);
  if (inFrame.length > 0) return inFrame;
  const controls = childrenOf(owner).filter(
    (child) => /scrollbar/i.test(classOf(child)) && user32.IsWindowVisible(child),
  );
  return controls.map((control) => ({
    ...AXES[hasStyle(control, M.SBS_VERT) ? 1 : 0],
    owner,
    control,
    kind: M.SB_CTL,
  }));
}

export function extentOf({ owner, control, kind }: Bar): Extent | undefined {
  const info = new Struct('SCROLLINFO', { cbSize: STRUCTS.SCROLLINFO.size, fMask: M.SIF_ALL });
  if (!user32.GetScrollInfo(control || owner, kind, info.bytes)) return undefined;
  const [min, page] = [info.get('nMin'), Math.max(1, info.get('nPage'))];
  return { min, page, position: info.get('nPos') - min, travel: Math.max(0, info.get('nMax') - min + 1 - page) };
}

export function scrollProperties(bars: readonly Bar[], measure: (bar: Bar) => Extent | undefined): Properties {
  if (bars.length === 0) return {};
  const [x, y] = AXES.map(({ axis }) => {
    const bar = bars.find((each) => each.axis === axis);
    const extent = bar && measure(bar);
    return {
      isThere: bar !== undefined,
      percent: extent?.travel ? (PERCENT * extent.position) / extent.travel : NO_SCROLL,
      viewSize: extent && (PERCENT * extent.page) / (extent.travel + extent.page),
    };
  });
  return {
    ScrollHorizontallyScrollable: x?.isThere,
    ScrollVerticallyScrollable: y?.isThere,
    ScrollHorizontalScrollPercent: x?.percent,
    ScrollVerticalScrollPercent: y?.percent,
    ScrollHorizontalViewSize: x?.viewSize,
    ScrollVerticalViewSize: y?.viewSize,
  };
}

/** From the bars in the window's frame. */
export function scrollingOf(hwnd: number, facets: readonly Facet[]): Properties {
  const bars = frameBarsOf(hwnd);
  const properties = scrollProperties(bars, (bar) => (facets.includes('bounds') ? extentOf(bar) : undefined));
  return bars.length > 0 ? { IsScrollPatternAvailable: true, ...properties } : {};
}
