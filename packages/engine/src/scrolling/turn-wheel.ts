import type { LiveElement } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { pause } from '../calls/retry.js';

/** Where the wheel has momentum, notches that come at once fling a list past its rows. At this pace they do not. */
const NOTCH_INTERVAL = 140;

/** Turns the wheel over the element so that more notches go further, by about as much each. */
export async function turnWheelEvenly(call: Call, { input }: LiveElement, dx: number, dy: number): Promise<void> {
  const { driver } = call.desktop;
  if (!input?.wheelHasMomentum) return driver.input.turnWheel(dx, dy, call.signal);
  const notches = Math.max(Math.abs(dx), Math.abs(dy));
  for (let turned = 0; turned < notches && call.remaining > 0; turned++) {
    if (turned > 0) await pause(call, NOTCH_INTERVAL);
    await driver.input.turnWheel(Math.sign(dx), Math.sign(dy), call.signal);
  }
}
