/** What a terminal would obey, or nobody could see: controls, bidi and zero-width marks, and an icon font's glyphs. */
const UNPRINTABLE = /[\p{Cc}\p{Co}\p{Cs}\p{Zl}\p{Zp}\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu;
const HEX = 16;
const ESCAPE_DIGITS = 4;

/** One line that holds only what can be read. The rest is escaped as in JSON. */
export function printable(text: string): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(HEX).padStart(ESCAPE_DIGITS, '0')}`;
  return text.replace(UNPRINTABLE, (character) => character.split('').map(escapeUnit).join(''));
}
