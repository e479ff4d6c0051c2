import { flatten, type Key, parseChord } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, pause, retry } from '../calls/retry.js';
import { type Resolved, refresh, windowOf } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { type Find, waitOut } from './actionability.js';
import { sendInput, withRealInput } from './delivery.js';
import { takeFocus } from './focus.js';
import { noteKeys, noteText } from './passwords.js';
import { disabledProblem } from './problems.js';
import { withUnixLines } from './same-value.js';
import { mayOpenSuggestions } from './suggestions.js';

/** The deadline is checked between runs of this many characters. */
const TYPING_RUN = 64;

/** Focuses the element, then presses a chord there, or types a text. */
export function sendKeys(call: Call, find: Find, keys: readonly Key[] | string, delay = 0): Promise<void> {
  return retry(call, async () => {
    const found = await find();
    if (typeof keys !== 'string' && isEnter(keys)) await letDialogCheck(call, found);
    await withRealInput(call, windowOf(found), async () => {
      await takeFocus(call, found);
      const afterKeys = await (typeof keys === 'string' ? noteText(call, keys, found) : noteKeys(call, keys, found));
      const send = (): Promise<void> =>
        sendInput(call, found.app, () =>
          typeof keys === 'string' ? typeText(call, keys, delay) : pressChord(call, keys, delay),
        );
      const isText = typeof keys === 'string' || keys.every((key) => !('name' in key));
      await (isText ? mayOpenSuggestions(found, send) : send()).finally(afterKeys);
    });
  });
}

function isEnter([key, more]: readonly Key[]): boolean {
  return key !== undefined && !more && 'name' in key && key.name.endsWith('Enter');
}

/** A dialog may check what was just entered before it enables its default button, and ignores Enter until then. */
async function letDialogCheck(call: Call, found: Resolved): Promise<void> {
  const dialog = { ...found, element: found.index.topLevel(found.element) };
  if (dialog.element.window?.kind !== 'dialog' || dialog.element.opaque) return;
  const attempt = async (): Promise<void> => {
    const button = flatten(await refresh(call, dialog, { facets: [], deep: true })).find(({ isDefault }) => isDefault);
    if (button) waitOut(disabledProblem(button));
  };
  await keepTrying(call, attempt, Math.min(TIMEOUTS.defaultButton, call.remaining / 2));
}

export function pressChord(call: Call, chord: string | readonly Key[], delay = 0): Promise<void> {
  const keys = typeof chord === 'string' ? parseChord(chord) : chord;
  return call.desktop.inputLock.holding(keys, call.signal, () => pause(call, delay));
}

/** Selects a field's text by moving the caret over it. */
export async function selectFromEndToStart(call: Call, singleLine: boolean): Promise<void> {
  await pressChord(call, singleLine ? 'End' : 'Control+End');
  await pressChord(call, singleLine ? 'Shift+Home' : 'Control+Shift+Home');
}

export async function typeText(call: Call, text: string, delay = 0): Promise<void> {
  const characters = [...withUnixLines(text)];
  const run = delay ? 1 : TYPING_RUN;
  for (let at = 0; at < characters.length; at += run) {
    if (at > 0) await pause(call, delay);
    call.checkTime();
    await call.desktop.driver.input.typeText(characters.slice(at, at + run).join(''), call.signal);
  }
}

/** A character, or text that is no key at all, may be part of a password, so a step's title does not show it. */
export function describeChord(chord: string): string {
  try {
    const keys = parseChord(chord);
    return keys.some((key) => 'name' in key && !key.name.startsWith('Shift')) ? chord : 'a key';
  } catch {
    return 'a key';
  }
}

/** One try at giving the element the focus and pressing a key there. */
export function pressOn(call: Call, found: Resolved, key: string): Promise<boolean> {
  return call.desktop.inputLock.take(call.signal, async () => {
    await takeFocus(call, found);
    await sendInput(call, found.app, () => pressChord(call, key));
    return true;
  });
}
