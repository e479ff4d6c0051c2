import { invalid } from './errors.js';
import { didYouMean } from './similarity.js';

/** The keys that are no character, by Playwright's names. Drivers translate each of them. */
export const NAMED_KEYS = [
  'Shift',
  'ShiftRight',
  'Control',
  'ControlRight',
  'Alt',
  'AltRight',
  'Meta',
  'MetaRight',
  'Enter',
  'Tab',
  'Escape',
  'Backspace',
  'Delete',
  'Insert',
  'Home',
  'End',
  'PageUp',
  'PageDown',
  'ArrowLeft',
  'ArrowRight',
  'ArrowUp',
  'ArrowDown',
  'CapsLock',
  'NumLock',
  'ScrollLock',
  'PrintScreen',
  'Pause',
  'ContextMenu',
  ...([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] as const).map((number) => `F${number}` as const),
  ...([0, 1, 2, 3, 4, 5, 6, 7, 8, 9] as const).map((digit) => `Numpad${digit}` as const),
  'NumpadAdd',
  'NumpadSubtract',
  'NumpadMultiply',
  'NumpadDivide',
  'NumpadDecimal',
  'NumpadEnter',
] as const;

export type NamedKey = (typeof NAMED_KEYS)[number];

/** A named key, or the key that gives one character on the keyboard layout in use. */
export type Key = { name: NamedKey } | { character: string };

const CHARACTER_KEYS: Record<string, string> = {
  Space: ' ',
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  Backslash: '\\',
  BracketLeft: '[',
  BracketRight: ']',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
};

const KEYS = new Map<string, Key>([
  ...NAMED_KEYS.map((name): [string, Key] => [name, { name }]),
  ...Object.entries(CHARACTER_KEYS).map(([name, character]): [string, Key] => [name, { character }]),
  ...[...'abcdefghijklmnopqrstuvwxyz'].map((character): [string, Key] => [
    `Key${character.toUpperCase()}`,
    { character },
  ]),
  ...[...'0123456789'].map((character): [string, Key] => [`Digit${character}`, { character }]),
  ...(['Shift', 'Control', 'Alt', 'Meta'] as const).map((name): [string, Key] => [`${name}Left`, { name }]),
  ['ControlOrMeta', { name: 'Control' }],
  ['\n', { name: 'Enter' }],
  ['\r', { name: 'Enter' }],
  ['\t', { name: 'Tab' }],
]);

/** Names from other tools and from keycaps, which are refused with the right one. */
const MISTAKES = new Map(
  Object.entries({
    ctrl: 'Control',
    esc: 'Escape',
    return: 'Enter',
    del: 'Delete',
    win: 'Meta',
    super: 'Meta',
    cmd: 'Meta',
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
  }),
);

export function parseKey(name: string): Key {
  const key = KEYS.get(name);
  if (key) return key;
  if ([...name].length === 1) return { character: name };
  const advice = didYouMean(MISTAKES.get(name.toLowerCase()) ?? name, KEYS.keys());
  // What is like no key is text, and may be a password.
  const problem = advice
    ? `unknown key ${JSON.stringify(name)}.${advice}`
    : 'unknown key. To type text, use pressSequentially().';
  throw invalid(problem);
}

/** `Control+Shift+T` as the keys to hold, in order. As in Playwright, `Control+A` does not hold Shift. */
export function parseChord(chord: string): Key[] {
  const keys = chord.split(/(?<=[^+]|(?:^|\+)\+)\+/).map(parseKey);
  if (keys.length === 1) return keys;
  return keys.map((key) =>
    'character' in key && /^[A-Z]$/.test(key.character) ? { character: key.character.toLowerCase() } : key,
  );
}
