import type { Call } from '../calls/call.js';
import { keepTrying, NotYet } from '../calls/retry.js';
import type { Resolved } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { realClick } from './click.js';
import { sendCommand, sendInput } from './delivery.js';
import { takeFocus } from './focus.js';
import { pressChord } from './keys.js';
import { readBetweenKeys } from './read-between-keys.js';
import { isSameNumber } from './same-value.js';

/** Clicks or focuses the control, then steps it with keys for as long as that brings it nearer. */
export async function slide(call: Call, found: Resolved, wanted: number): Promise<boolean> {
  if (call.input === 'auto' && (await slideByLastStep(call, found, wanted))) return true;
  const keys = found.element.input?.step;
  if (keys) await call.desktop.inputLock.take(call.signal, () => takeFocus(call, found));
  else if (!(await realClick(call, found))) return false;
  const [up, down] = keys ?? ['ArrowRight', 'ArrowLeft'];
  const gap = async (): Promise<number> => {
    const now = (await readBetweenKeys(call, found))?.range?.now ?? wanted;
    // Steps of a tenth do not add up exactly.
    return isSameNumber(wanted, now) ? 0 : wanted - now;
  };
  const gapOtherThan = async (old: number): Promise<number> => {
    const now = await gap();
    if (now === old) throw new NotYet('the slider has not moved');
    return now;
  };
  const step = (key: string): Promise<void> => sendInput(call, found.app, () => pressChord(call, key));
  await call.desktop.inputLock.take(call.signal, async () => {
    // Which arrow raises the value depends on the slider's direction, so each is tried.
    for (const key of [up, down, up]) {
      for (let before = await gap(); before !== 0; ) {
        await step(key);
        // An app may answer a question before it takes the key that was sent earlier.
        const after = await keepTrying(call, () => gapOtherThan(before), TIMEOUTS.sliderKey);
        if (after instanceof NotYet || Math.abs(after) >= Math.abs(before)) break;
        before = after;
      }
    }
  });
  return true;
}

/** Sets the slider one step short, and presses the key for that step. */
async function slideByLastStep(call: Call, found: Resolved, wanted: number): Promise<boolean> {
  const { range, input: { lastStep } = {} } = found.element;
  if (!range || !lastStep) return false;
  const [below, above] = [wanted - lastStep.size, wanted + lastStep.size];
  const comesFromAbove = above <= range.max && (below < range.min || range.now > wanted);
  const [up, down] = lastStep.keys;
  return call.desktop.inputLock.take(call.signal, async () => {
    await takeFocus(call, found);
    await sendCommand(call, found, { type: 'setRange', value: comesFromAbove ? above : below });
    await sendInput(call, found.app, () => pressChord(call, comesFromAbove ? down : up));
    return true;
  });
}
