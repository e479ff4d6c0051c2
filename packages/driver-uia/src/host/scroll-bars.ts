/** Scrolling for windows that have scroll bars and no Scroll pattern, as WinForms' panels, lists and grids do. */
import type { Point } from '@paneproof/model';
import { TreeScope_Children, TreeScope_Element } from '../bindings/constants.js';
import { CONTROL_TYPES } from '../bindings/ids.js';
import * as M from '../bindings/messages.js';
import { makeLong, send } from '../classic/messages.js';
import { type Bar, barsOf, type Extent, extentOf, scrollProperties } from '../classic/scrolling.js';
import { user32 } from '../native/ffi.js';
import type { Properties } from '../tree/node.js';
import type { UiaElement } from './automation.js';
import type { Reading } from './reading.js';

const RANGE = ['RangeValueValue', 'RangeValueMinimum', 'RangeValueMaximum', 'RangeValueLargeChange'] as const;
const ORIENTATIONS = { x: 1, y: 2 };
const REDRAW = 1;

/** Wine does not tell one process of the bars in another's frame, but their elements do. */
function measure(reading: Reading, element: UiaElement | undefined, bar: Bar): Extent | undefined {
  const direct = extentOf(bar);
  if (direct || !element || !reading.automation.cachesSubtrees) return direct;
  const { automation } = reading;
  using isBar = automation.and(
    automation.is('ControlType', CONTROL_TYPES.ScrollBar),
    automation.is('Orientation', ORIENTATIONS[bar.axis]),
  );
  using found = element.find(
    'FindFirstBuildCache',
    TreeScope_Children,
    isBar,
    automation.request(RANGE, TreeScope_Element).com,
  );
  if (!found) return undefined;
  const [now = 0, min = 0, max = 0, page = 1] = RANGE.map((name) => Number(reading.cached(found, name) ?? 0));
  return { min, travel: max - min, page, position: now - min };
}

/** The properties that the Scroll pattern would have. */
export function scrollingByBars(reading: Reading, element: UiaElement, hwnd: number): Properties {
  return scrollProperties(barsOf(hwnd), (bar) => measure(reading, element, bar));
}

/** Drags the thumbs to these fractions. An axis that is negative stays. False if the window has no bars. */
export function setScrollByBars(reading: Reading, element: UiaElement | undefined, hwnd: number, to: Point): boolean {
  const moved = barsOf(hwnd).map((bar) => {
    const look = (): Extent | undefined => measure(reading, element, bar);
    const extent = to[bar.axis] < 0 ? undefined : look();
    if (extent) moveThumb(bar, extent.min, Math.round(to[bar.axis] * extent.travel), () => look()?.position);
    return extent !== undefined;
  });
  return moved.includes(true);
}

function moveThumb(bar: Bar, min: number, goal: number, look: () => number | undefined): void {
  const request = (code: number, position = 0): void =>
    void send(bar.owner, bar.message, makeLong(code, position), bar.control);
  const gap = (): number => goal - (look() ?? goal);
  if (gap() === 0) return;
  // The message has room for 16 bits only, so most controls ask the bar where its thumb is.
  user32.SetScrollPos(bar.control || bar.owner, bar.kind, min + goal, REDRAW);
  request(M.SB_THUMBTRACK, min + goal);
  request(M.SB_THUMBPOSITION, min + goal);

  // A control that has not followed is stepped there. From the start, the same goal always ends at the same place.
  if (gap() !== 0) request(M.SB_TOP);
  for (const [forward, back] of [
    [M.SB_PAGEDOWN, M.SB_PAGEUP],
    [M.SB_LINEDOWN, M.SB_LINEUP],
  ] as const) {
    for (let before = gap(); before > 0; ) {
      request(forward);
      const after = gap();
      if (after < 0) request(back);
      before = after < before ? after : 0;
    }
  }
  request(M.SB_ENDSCROLL);
}
