/** From a key that a hook has caught to what was typed. */
import { type KeyInput, MODIFIERS, type Modifier, NAMED_KEYS } from '@paneproof/model';
import * as C from '../bindings/constants.js';
import { user32 } from '../native/ffi.js';
import { textBuffer } from '../native/struct.js';
import { threadOf } from './hwnd.js';
import { virtualKeyOf } from './virtual-keys.js';

const CODES: Record<Modifier, number[]> = {
  Control: [C.VK_CONTROL, C.VK_LCONTROL, C.VK_RCONTROL],
  Alt: [C.VK_MENU, C.VK_LMENU, C.VK_RMENU],
  Meta: [C.VK_LWIN, C.VK_RWIN],
  Shift: [C.VK_SHIFT, C.VK_LSHIFT, C.VK_RSHIFT],
};
const SILENT = new Set([...Object.values(CODES).flat(), C.VK_CAPITAL, C.VK_NUMLOCK]);
/** The keypad's keys are taken for the characters that they type. */
const NAMES = new Map(
  NAMED_KEYS.filter((name) => !name.startsWith('Numpad')).map((name) => [virtualKeyOf(name).code, name]),
);
const KEY_COUNT = 256;
const [DOWN, TOGGLED] = [0x80, 1];
/** Without this flag, asking would use up a dead key that the app is about to get. */
const KEEP_STATE = 4;
const LONGEST_TEXT = 8;
const FIRST_HALF = /^[\ud800-\udbff]$/;

export function heldModifiers(): Modifier[] {
  return MODIFIERS.filter((name) => CODES[name].some((code) => user32.GetAsyncKeyState(code) < 0));
}

export class KeyReader {
  /** Text that passes by the layout comes in UTF-16 units. */
  #firstHalf = '';

  /** Nothing for a modifier. */
  read(code: number, scanCode: number, window: number): KeyInput | undefined {
    if (SILENT.has(code)) return undefined;
    if (code === C.VK_PACKET) {
      const character = this.#firstHalf + String.fromCharCode(scanCode);
      this.#firstHalf = FIRST_HALF.test(character) ? character : '';
      return this.#firstHalf ? undefined : { type: 'key', key: { character }, modifiers: [] };
    }
    const modifiers = heldModifiers();
    const name = NAMES.get(code);
    if (name) return { type: 'key', key: { name }, modifiers };

    const layout = user32.GetKeyboardLayout(threadOf(window));
    const isShortcut = modifiers.some((each) => each !== 'Shift');
    // Control with Alt is AltGr, where the key types something under that.
    const mayType = !isShortcut || (modifiers.includes('Control') && modifiers.includes('Alt'));
    const typed = mayType ? characterOf(code, scanCode, modifiers, layout) : undefined;
    if (typed || !isShortcut) return { type: 'key', key: typed ? { character: typed } : undefined, modifiers: [] };
    // A letter's or digit's code is its capital's, under any layout.
    const own = /[A-Z\d]/.exec(String.fromCharCode(code))?.[0].toLowerCase();
    const character = own ?? characterOf(code, scanCode, [], layout);
    return { type: 'key', key: character ? { character } : undefined, modifiers };
  }
}

/** What the key types, given Caps Lock as it is now. Nothing for a dead key. */
export function characterOf(
  code: number,
  scanCode: number,
  modifiers: readonly Modifier[],
  layout: number,
): string | undefined {
  const state = Buffer.alloc(KEY_COUNT);
  for (const held of modifiers.flatMap((name) => CODES[name])) state[held] = DOWN;
  state[C.VK_CAPITAL] = user32.GetKeyState(C.VK_CAPITAL) & TOGGLED;
  const buffer = textBuffer(LONGEST_TEXT);
  const length = user32.ToUnicodeEx(code, scanCode, state, buffer, LONGEST_TEXT, KEEP_STATE, layout);
  const text = buffer.toString('utf16le').slice(0, Math.max(0, length));
  return /^\P{Cc}+$/u.test(text) ? text : undefined;
}
