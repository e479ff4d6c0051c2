import {
  areaOf,
  type DisplayInfo,
  type Driver,
  hasState,
  intersect,
  type LiveElement,
  type NativeWindow,
  type Rect,
  union,
  visiblePart,
} from '@paneproof/model';

/** Less than this many pixels of an element that is mostly covered are too few to know it by. */
const SLIVER = 16;

/** The monitors, and how the windows lie on them. */
export class Screen {
  readonly displays: DisplayInfo[];
  /** Those that show, the topmost first. */
  readonly windows: NativeWindow[];

  static async read(driver: Driver, signal: AbortSignal): Promise<Screen> {
    const [displays, windows, stacking] = await Promise.all([
      driver.displays(signal),
      driver.windows(signal),
      driver.stacking(signal),
    ]);
    const shown = windows.filter(({ state }) => state !== 'minimized');
    // One that the stack leaves out is a menu of the shell's, above all others.
    return new Screen(
      displays,
      shown.sort((a, b) => stacking.indexOf(a.id) - stacking.indexOf(b.id)),
    );
  }

  constructor(displays: DisplayInfo[], windows: NativeWindow[]) {
    this.displays = displays;
    this.windows = windows;
  }

  get bounds(): Rect {
    return this.displays.map(({ bounds }) => bounds).reduce(union);
  }

  /** The largest piece of it that the user can see; nothing if that is only a sliver. */
  seenPart(element: LiveElement, window: NativeWindow): Rect | undefined {
    const whole = partIn(element, window);
    const at = this.windows.findIndex(({ id }) => id === (window.host ?? window.id));
    let part = whole && at >= 0 ? intersect(whole, this.bounds) : undefined;
    for (const { bounds } of this.windows.slice(0, at)) part &&= largestOutside(part, bounds);
    return whole && part && (areaOf(part) >= areaOf(whole) / 2 || Math.min(part.width, part.height) >= SLIVER)
      ? part
      : undefined;
  }
}

function largestOutside(rect: Rect, cover: Rect): Rect | undefined {
  const hidden = intersect(rect, cover);
  if (!hidden) return rect;
  const [right, bottom] = [hidden.x + hidden.width, hidden.y + hidden.height];
  const [largest] = [
    { ...rect, width: hidden.x - rect.x },
    { ...rect, height: hidden.y - rect.y },
    { ...rect, x: right, width: rect.x + rect.width - right },
    { ...rect, y: bottom, height: rect.y + rect.height - bottom },
  ].sort((a, b) => areaOf(b) - areaOf(a));
  return largest && areaOf(largest) > 0 ? largest : undefined;
}

/** What its window draws of it, covered or not. */
export function partIn(element: LiveElement, window: NativeWindow): Rect | undefined {
  if (hasState(element, 'hidden') || hasState(element, 'offscreen')) return undefined;
  const part = visiblePart(element);
  return part && intersect(part, window.bounds);
}
