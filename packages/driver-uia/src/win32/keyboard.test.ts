/** Wine has one layout. This one has what others bring: the dead keys of US-International, and German's AltGr. */
import { beforeEach, expect, test, vi } from 'vitest';
import * as C from '../bindings/constants.js';
import { Keyboard } from './keyboard.js';
import type { InputEvent } from './send-input.js';

const ENGLISH = 0x0409_0409;
const JAPANESE = 0x0411_0411;
const DEAD = '^';
/** By key: what it gives alone, with Shift and with AltGr. */
const LAYOUT: Record<string, string> = { A: 'aA', 6: '6^', Q: 'qQ@' };
const MODIFIER_BITS = [0, 0x100, 0x600];
const machine = { layout: ENGLISH, capsLock: false, heldByUser: 0 };

vi.mock('./hwnd.js', () => ({ focusedWindow: () => 1, threadOf: () => 1 }));
vi.mock('../native/ffi.js', () => ({
  user32: {
    GetKeyboardLayout: () => machine.layout,
    GetKeyState: () => Number(machine.capsLock),
    GetAsyncKeyState: (code: number) => (code === machine.heldByUser ? -1 : 0),
    MapVirtualKeyExW: () => 1,
    VkKeyScanExW(unit: number) {
      const character = String.fromCharCode(unit);
      const [key, levels = ''] = Object.entries(LAYOUT).find(([, each]) => each.includes(character)) ?? [];
      return key ? key.charCodeAt(0) | (MODIFIER_BITS[levels.indexOf(character)] ?? 0) : -1;
    },
    ToUnicodeEx(code: number, _: number, state: Buffer, text: Buffer) {
      const key = String.fromCharCode(code);
      const isShifted = Boolean(state[C.VK_SHIFT]) !== (Boolean(state[C.VK_CAPITAL]) && /[A-Z]/.test(key));
      const character = LAYOUT[key]?.[state[C.VK_MENU] ? 2 : Number(isShifted)] ?? '';
      text.write(character, 'utf16le');
      return character === DEAD ? -1 : character.length;
    },
  },
}));

beforeEach(() => {
  Object.assign(machine, { layout: ENGLISH, capsLock: false, heldByUser: 0 });
});

/** `+A -A` for a key, and `+u61 -u61` for a UTF-16 unit. */
function print(events: InputEvent[]): string {
  const nameOf = (event: InputEvent): string => {
    const code = event.get('ki.wVk');
    if (event.get('ki.dwFlags') & C.KEYEVENTF_UNICODE) return `u${event.get('ki.wScan').toString(16)}`;
    return { [C.VK_LSHIFT]: 'Shift', [C.VK_RETURN]: 'Enter' }[code] ?? String.fromCharCode(code);
  };
  return events.map((event) => (event.get('ki.dwFlags') & C.KEYEVENTF_KEYUP ? '-' : '+') + nameOf(event)).join(' ');
}

test.each([
  ['a letter', 'a', {}, '+A -A'],
  ['a capital', 'A', {}, '+Shift +A -A -Shift'],
  ['a letter under Caps Lock', 'a', { capsLock: true }, '+Shift +A -A -Shift'],
  ['a capital under Caps Lock', 'A', { capsLock: true }, '+A -A'],
  ['a digit under Caps Lock', '6', { capsLock: true }, '+6 -6'],
  ['a line break', '\n', {}, '+Enter -Enter'],
  ['the character of a dead key', '^', {}, '+u5e -u5e'],
  ['a character under AltGr', '@', {}, '+u40 -u40'],
  ['a character that the layout lacks', 'é', {}, '+ue9 -ue9'],
  ['a surrogate pair', '🙂', {}, '+ud83d -ud83d +ude42 -ude42'],
  ['a letter while the user holds Control', 'a', { heldByUser: C.VK_LCONTROL }, '+u61 -u61'],
  ['a letter that an input method would take', 'a', { layout: JAPANESE }, '+u61 -u61'],
  ['a letter where the layout is unknown', 'a', { layout: 0 }, '+u61 -u61'],
])('typing %s', (_, character, state, events) => {
  Object.assign(machine, state);
  expect(print(new Keyboard().eventsOfCharacter(character))).toBe(events);
});

test('a key that the test holds does not change typed text, and stays down', () => {
  const keyboard = new Keyboard();
  keyboard.eventsOf({ name: 'Shift' }, true);
  expect(print(['a', 'A'].flatMap((each) => keyboard.eventsOfCharacter(each)))).toBe('+u61 -u61 +u41 -u41');
  expect(print(keyboard.releaseAll())).toBe('-Shift');
});

test('pressing the character of a dead key under Shift types it', () => {
  expect(print(new Keyboard().eventsOf({ character: '^' }, true))).toBe('+u5e');
});
