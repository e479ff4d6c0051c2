import { type Point, parseKey } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { retry } from '../calls/retry.js';
import { type Resolved, windowOf } from '../lookup.js';
import type { HoverOptions } from '../options.js';
import type { Find } from './actionability.js';
import { type AimOptions, aim } from './aim.js';
import { noPlace } from './click.js';
import { notOffered, realInputRefusal, sendCommand, sendInput, withRealInput } from './delivery.js';
import { reveal } from './scroll.js';

export async function aimOrFail(call: Call, found: Resolved, options?: AimOptions): Promise<Point> {
  const point = await aim(call, found, options);
  if (!point) throw noPlace(found);
  return point;
}

export function hover(call: Call, find: Find, { position, force, modifiers = [] }: HoverOptions = {}): Promise<void> {
  return retry(call, async () => {
    const found = await find();
    await withRealInput(call, windowOf(found), () =>
      call.desktop.inputLock.holding(modifiers.map(parseKey), call.signal, async () => {
        await aimOrFail(call, found, { position, force });
        call.delivery = 'physical';
        call.desktop.inputLock.leftBehind = undefined;
      }),
    );
  });
}

export function scroll(call: Call, find: Find, dx: number, dy: number): Promise<void> {
  return retry(call, async () => {
    const found = await find();
    const refusal = await realInputRefusal(call, windowOf(found));
    if (call.input !== 'physical' && refusal) {
      if (await sendCommand(call, found, { type: 'scroll', dx, dy })) return;
      throw notOffered(call, found, 'scroll it', refusal);
    }
    await withRealInput(call, windowOf(found), async () => {
      await aimOrFail(call, found);
      await sendInput(call, found.app, () => call.desktop.driver.input.turnWheel(dx, dy, call.signal));
    });
  });
}

export function scrollIntoView(call: Call, find: Find): Promise<void> {
  return retry(call, async () => {
    const found = await find();
    await call.desktop.inputLock.take(call.signal, () => reveal(call, found));
  });
}

/** Evenly spaced points after `from`, the last of them `to`. */
export function path(from: Point, to: Point, steps: number): Point[] {
  return Array.from({ length: steps }, (_, step) => ({
    x: Math.round(from.x + ((to.x - from.x) * (step + 1)) / steps),
    y: Math.round(from.y + ((to.y - from.y) * (step + 1)) / steps),
  }));
}
