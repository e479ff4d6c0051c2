/** Regular expressions that find a password as it is, and as source or JSON would spell it. */

/** Where source joins two literals. */
const JOINT = /(?:['"`]\s*\+\s*['"`])?/.source;
const SHORT_ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't', '\b': 'b', '\f': 'f' };

/** Anywhere in a text. */
export function wholePattern(password: string): RegExp {
  return new RegExp(
    eitherWay(password, (characters) => characters.join(JOINT)),
    'g',
  );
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

/** One expression for both ways would take exponential time over a run of backslashes. */
function eitherWay(password: string, join: (characters: string[]) => string): string {
  const ways = password.includes('\\') ? [escaped, literally] : [escaped];
  return `(?:${ways.map((spell) => join([...password].map(spell))).join('|')})`;
}

function literally(character: string): string {
  return unitsOf(character)
    .map((unit) => `\\u${hex(unit, 4)}`)
    .join('');
}

/** A character as it is, after a backslash, or by its number. */
function escaped(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const short = SHORT_ESCAPES[character];
  const spellings = [
    unitsOf(character)
      .map((unit) => `\\\\u${anyCase(hex(unit, 4))}`)
      .join(''),
    `\\\\u\\{0*${anyCase(hex(code, 1))}\\}`,
    `\\\\x${anyCase(hex(code, 2))}`,
    ...(short ? [`\\\\${short}`] : []),
    `\\\\${character === '\\' ? '' : '?'}${literally(character)}`,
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
