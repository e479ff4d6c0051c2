/** Regular expressions that find a password as it is, and as source, JSON, a URL, XML or Base64 would spell it. */

/** Where source joins two literals. */
const JOINT = /(?:['"`]\s*\+\s*['"`])?/.source;
/** A message that quotes JSON escapes its escapes. */
const ESCAPE = /\\{1,2}/.source;
const SHORT_ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't', '\b': 'b', '\f': 'f' };
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
const BASE64_SIGNS: Record<string, string> = { '+': '(?:[+-]|%2[bB])', '/': '(?:\\\\?/|_|%2[fF])' };
/** Fewer digits of Base64 turn up by chance. */
const FEWEST_BASE64_DIGITS = 4;

/** Anywhere in a text. */
export function wholePattern(password: string): RegExp {
  return new RegExp(
    eitherWay(password, (characters) => characters.join(JOINT)),
    'g',
  );
}

/**
 * In Base64, alone or inside a longer text such as `user:password`. Its digits depend on where in a group of three bytes
 * it starts, and the digit at each end also on its neighbours.
 */
export function base64Pattern(password: string): RegExp | undefined {
  const bytes = String.fromCharCode(...new TextEncoder().encode(password));
  const ways = [0, 1, 2].flatMap((offset) => {
    const [first, end] = [Math.ceil((offset * 4) / 3), ((offset + bytes.length) * 4) / 3];
    const digits = [...btoa('\0'.repeat(offset) + bytes).slice(first, Math.floor(end))];
    if (digits.length < FEWEST_BASE64_DIGITS) return [];
    const shared = '[\\w+/-]?';
    const own = digits.map((digit) => BASE64_SIGNS[digit] ?? digit).join('(?:\\r?\\n)?');
    return (offset > 0 ? shared : '') + own + (Number.isInteger(end) ? '' : shared);
  });
  return ways.length > 0 ? new RegExp(ways.join('|'), 'g') : undefined;
}

/** For a password that may yet grow: not inside a longer word, and with any punctuation that might be its rest. */
export function unfinishedPattern(password: string): RegExp {
  return new RegExp(`(?<!\\w)${wholePattern(password).source}(?!\\w)[^\\s'"\`]*`, 'g');
}

/** Each start of it that has at least so many characters, where that is no part of a longer word. */
export function startsPattern(password: string, shortest: number): RegExp {
  const starts = (characters: string[]): string =>
    characters.reduceRight(
      (rest, character, at) => (at < shortest ? character + rest : `(?:${character}${rest})?`),
      '',
    );
  return new RegExp(`(?<!\\w)${eitherWay(password, starts)}(?!\\w)`, 'g');
}

/** One expression for all ways would take exponential time over a run of backslashes. */
function eitherWay(password: string, join: (characters: string[]) => string): string {
  const twice = (character: string): string => (character === '\\' ? '\\\\{4}' : escaped(character));
  const ways = password.includes('\\') ? [twice, escaped, literally] : [escaped];
  return `(?:${ways.map((spell) => join([...password].map(spell))).join('|')})`;
}

function literally(character: string): string {
  return unitsOf(character)
    .map((unit) => `\\u${hex(unit, 4)}`)
    .join('');
}

/** A character as it is, after a backslash, by its number, percent-encoded or as an entity. */
function escaped(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const short = SHORT_ESCAPES[character];
  const spellings = [
    unitsOf(character)
      .map((unit) => `${ESCAPE}u${anyCase(hex(unit, 4))}`)
      .join(''),
    `${ESCAPE}u\\{0*${anyCase(hex(code, 1))}\\}`,
    `${ESCAPE}x${anyCase(hex(code, 2))}`,
    [...new TextEncoder().encode(character)].map((byte) => `%(?:25)?${anyCase(hex(byte, 2))}`).join(''),
    `&(?:#${code}|#x${anyCase(hex(code, 1))}${character in ENTITIES ? `|${ENTITIES[character]}` : ''});`,
    ...(character === ' ' ? ['\\+'] : []),
    ...(short ? [ESCAPE + short] : []),
    `\\\\${character === '\\' ? '' : '{0,3}'}${literally(character)}`,
  ];
  return `(?:${spellings.join('|')})`;
}

function unitsOf(character: string): number[] {
  return character.split('').map((unit) => unit.charCodeAt(0));
}

function hex(code: number, digits: number): string {
  return code.toString(16).padStart(digits, '0');
}

function anyCase(digits: string): string {
  return digits.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}
