import { hasState, intersect, printSelector, type Rect, visiblePart } from '@paneproof/model';
import { BOUNDS } from './actions/view.js';
import type { Call } from './calls/call.js';
import { retry } from './calls/retry.js';
import type { AppContext, Target } from './context.js';
import { lookUp, refresh, windowOf } from './lookup.js';

/** Outlines that are on screen. Dispose of it, or hold it with `await using`. */
export interface Highlight extends AsyncDisposable {
  /** Removes the outlines. */
  dispose(): Promise<void>;
}

/** No toolkit's own focus ring has this colour, and it shows on light and dark. */
const COLOUR = 0xff1493;
/** In logical pixels. The line lies half outside the element, so that one at the edge of the screen shows too. */
const HALF_LINE = 2;

/** How to remove each outline of an app, by the selector that it was drawn for. */
const drawn = new WeakMap<AppContext, Map<string, () => Promise<void>>>();

export async function highlight(call: Call, target: Target): Promise<Highlight> {
  const { app } = target;
  const { driver } = call.desktop;
  const [areas, displays] = await Promise.all([
    retry(call, () => shownAreas(call, target)),
    driver.displays(call.signal),
  ]);
  const half = Math.round(HALF_LINE * Math.max(1, ...displays.map(({ scale }) => scale)));
  const [first, ...rest] = areas.flatMap((area) => edgesOf(area, half));
  const ids = first && (await driver.showOverlay([first, ...rest], COLOUR, call.signal));

  const selector = printSelector(target.selector);
  const outlines = drawn.get(app) ?? new Map<string, () => Promise<void>>();
  let erasing: Promise<void> | undefined;
  const dispose = async (): Promise<void> => {
    if (outlines.get(selector) === dispose) outlines.delete(selector);
    call.desktop.closed.removeEventListener('abort', dispose);
    erasing ??= ids && driver.hideOverlay(ids);
    await erasing;
  };
  const earlier = outlines.get(selector);
  drawn.set(app, outlines.set(selector, dispose));
  call.desktop.closed.addEventListener('abort', dispose);
  void app.run.exited.then(dispose);
  // Nobody will be given the means to remove what a call drew after it had failed.
  await Promise.all([earlier?.(), call.signal.aborted && dispose()]);
  return { dispose, [Symbol.asyncDispose]: dispose };
}

export async function hideHighlight({ app, selector }: Target): Promise<void> {
  await drawn.get(app)?.get(printSelector(selector))?.();
}

async function shownAreas(call: Call, target: Target): Promise<Rect[]> {
  const { matches, index } = await lookUp(call, target);
  const shown = matches.filter((element) => !hasState(element, 'hidden'));
  const areas = shown.map(async (element) => {
    const found = { app: target.app, element, index };
    const part = visiblePart(element.bounds ? element : await refresh(call, found, BOUNDS));
    const window = windowOf(found);
    return part && window && intersect(part, window.bounds);
  });
  return (await Promise.all(areas)).filter((area) => area !== undefined);
}

function edgesOf({ x, y, width, height }: Rect, half: number): Rect[] {
  const line = 2 * half;
  return [
    ...[y, y + height].map((top) => ({ x: x - half, y: top - half, width: width + line, height: line })),
    ...[x, x + width].map((left) => ({ x: left - half, y: y - half, width: line, height: height + line })),
  ];
}
