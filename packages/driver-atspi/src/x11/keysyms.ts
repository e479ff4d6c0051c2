import type { Key, NamedKey } from '@paneproof/model';

const F1 = 0xffbe;
const KEYPAD_0 = 0xffb0;
const UNICODE = 0x1000000;

const numbered = <Name extends string>(prefix: string, first: number, count: number, keysym: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${prefix}${first + at}`, keysym + at])) as Record<
    Name,
    number
  >;

/** From X11's keysymdef.h. */
export const KEYSYMS: Record<NamedKey, number> = {
  Shift: 0xffe1,
  ShiftRight: 0xffe2,
  Control: 0xffe3,
  ControlRight: 0xffe4,
  Alt: 0xffe9,
  AltRight: 0xffea,
  Meta: 0xffeb,
  MetaRight: 0xffec,
  Enter: 0xff0d,
  Tab: 0xff09,
  Escape: 0xff1b,
  Backspace: 0xff08,
  Delete: 0xffff,
  Insert: 0xff63,
  Home: 0xff50,
  End: 0xff57,
  PageUp: 0xff55,
  PageDown: 0xff56,
  ArrowLeft: 0xff51,
  ArrowUp: 0xff52,
  ArrowRight: 0xff53,
  ArrowDown: 0xff54,
  CapsLock: 0xffe5,
  NumLock: 0xff7f,
  ScrollLock: 0xff14,
  PrintScreen: 0xff61,
  Pause: 0xff13,
  ContextMenu: 0xff67,
  NumpadAdd: 0xffab,
  NumpadSubtract: 0xffad,
  NumpadMultiply: 0xffaa,
  NumpadDivide: 0xffaf,
  NumpadDecimal: 0xffae,
  NumpadEnter: 0xff8d,
  ...numbered<Extract<NamedKey, `F${number}`>>('F', 1, 12, F1),
  ...numbered<Extract<NamedKey, `Numpad${number}`>>('Numpad', 0, 10, KEYPAD_0),
};

export function keysymOf(key: Key): number {
  if ('name' in key) return KEYSYMS[key.name];
  if (key.character === '\n') return KEYSYMS.Enter;
  if (key.character === '\t') return KEYSYMS.Tab;
  const code = key.character.codePointAt(0) ?? 0;
  const isLatin1 = (code >= 0x20 && code <= 0x7e) || (code >= 0xa0 && code <= 0xff);
  return isLatin1 ? code : UNICODE + code;
}

/** Whether the keysym stands for a character, and so depends on the layout, as the named keys do not. */
export function isCharacter(keysym: number): boolean {
  return keysym < 0xff00 || keysym > 0xffff;
}

/** The keypad's digits and point depend on Num Lock. */
export function dependsOnNumLock(keysym: number): boolean {
  return (keysym >= KEYPAD_0 && keysym < KEYPAD_0 + 10) || keysym === KEYSYMS.NumpadDecimal;
}
