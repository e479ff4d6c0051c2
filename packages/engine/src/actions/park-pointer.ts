import { contains, ignoreError, type Point, type Rect } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';
import { TIMEOUTS } from '../timeouts.js';
import { realInputRefusal } from './delivery.js';

/**
 * A click leaves the pointer on a control, which lights up and later shows its tooltip. This runs `body` with such a
 * pointer out of the way. One that the test placed on purpose, as with `hover`, stays.
 */
export async function withPointerParked<T>(call: Call, app: AppContext, body: () => Promise<T>): Promise<T> {
  const { inputLock, driver } = call.desktop;
  const left = inputLock.leftBehind;
  if (!left || (await realInputRefusal(call))) return body();
  const [now, windows, displays] = await Promise.all([
    driver.input.pointerPosition(call.signal),
    app.driver.windows(call.signal),
    driver.displays(call.signal),
  ]);
  const spots = displays.flatMap(({ bounds }) => edgesOf(bounds));
  const spot = spots.find((each) => !windows.some(({ bounds }) => contains(bounds, each))) ?? spots[0];
  if (!spot || now.x !== left.x || now.y !== left.y) return body();

  await inputLock.take(call.signal, () => driver.input.movePointer(spot, call.signal));
  try {
    return await body();
  } finally {
    const signal = AbortSignal.timeout(TIMEOUTS.release);
    if (!call.desktop.closed.aborted)
      await driver.input.movePointer(now, signal).catch(ignoreError('moving the pointer back'));
  }
}

/** The middles of the sides, since desktops act on a pointer in a corner. The first is a maximised window's title. */
function edgesOf({ x, y, width, height }: Rect): Point[] {
  const middle = { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) };
  return [
    { ...middle, y },
    { ...middle, x },
    { ...middle, x: x + width - 1 },
    { ...middle, y: y + height - 1 },
  ];
}
