import { ignoreError, type MouseButton, type Point, within } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { pause } from '../calls/retry.js';
import { TIMEOUTS } from '../timeouts.js';
import type { WhileDown } from './press-check.js';

/** Presses and releases a button where the pointer is. */
export async function pressButton(
  call: Call,
  point: Point,
  {
    button = 'left',
    clickCount = 1,
    delay = 0,
    whileDown,
  }: { button?: MouseButton; clickCount?: number; delay?: number } & WhileDown,
): Promise<void> {
  const { inputLock } = call.desktop;
  const app = call.app ?? (await call.desktop.activeApp(call.signal));
  for (let count = 0; count < clickCount; count++) {
    if (count > 0) call.checkTime();
    const longest = count + 1 < clickCount ? TIMEOUTS.pressInDoubleClick : TIMEOUTS.press;
    await inputLock.pressing(button, call.signal, async () => {
      const held = app?.driver.holdPress?.(call.signal).catch(ignoreError('holding a press'));
      await Promise.all([pause(call, delay), held && within(longest, held), count === 0 && whileDown?.()]);
    });
    inputLock.lastPress = { ...point, time: performance.now() };
    inputLock.leftBehind = point;
  }
}
