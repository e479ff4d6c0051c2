/** Gives the app what a person does on the page's picture, as real input. */
import { type AppContext, contextOf, type Desktop } from '@paneproof/engine';
import { ignoreError, within } from '@paneproof/model';
import { limited } from '@paneproof/trace';
import type { PageInput } from '@paneproof/viewer';
import { characterOf, chordOf } from './chords.js';

const TIMEOUT = 10_000;
/** Any longer, and a menu that has opened at the press would take the release for a choice. */
const LONGEST_HOLD = 150;

export async function forward(desktop: Desktop, app: AppContext, input: Exclude<PageInput, { type: 'text' }>) {
  if (input.type === 'key') {
    // The keyboard's own methods note a password, so that no trace or message will hold it.
    const character = characterOf(input);
    if (character !== undefined) await desktop.keyboard.type(character);
    else if (input.key) await desktop.keyboard.press(chordOf(input));
    return;
  }
  // The mouse's own methods would wait for the app each time, and stretch a click into a long press.
  const { driver, inputLock } = contextOf(desktop);
  await limited(TIMEOUT, async (signal) => {
    const { x, y } = await driver.input.pointerPosition(signal);
    if (x !== input.point.x || y !== input.point.y) await driver.input.movePointer(input.point, signal);
    if (input.type === 'move') return;
    if (input.type === 'wheel') return driver.input.turnWheel(input.dx, input.dy, signal);
    const held = input.modifiers.map((name) => ({ name }));
    await inputLock.holding(held, signal, () => inputLock.setButton(input.button, input.type === 'press', signal));
    const holding = input.type === 'press' && app.driver.holdPress?.(signal).catch(ignoreError('holding a press'));
    if (holding) await within(LONGEST_HOLD, holding);
  });
}
