import { normalizeText, quoted } from '@paneproof/model';

export type ExpectedText = string | RegExp;

const LONGEST_QUOTE = 1000;
const MOST_QUOTED = 30;

export function quote(text: ExpectedText | readonly ExpectedText[]): string {
  if (typeof text === 'string') return quoted(text, LONGEST_QUOTE);
  if (!Array.isArray(text)) return String(text);
  return `[${[...text.slice(0, MOST_QUOTED).map(quote), ...(text.length > MOST_QUOTED ? ['…'] : [])].join(', ')}]`;
}

export interface Comparison {
  ignoreCase?: boolean;
  substring?: boolean;
  /** Compares strings as they are, where otherwise runs of space count as one. */
  verbatim?: boolean;
}

/** As in Playwright, a regular expression sees the text as it is. */
export function matchesText(
  actual: string,
  expected: ExpectedText,
  { ignoreCase, substring, verbatim }: Comparison,
): boolean {
  if (typeof expected !== 'string') {
    const flags = expected.flags.replace(ignoreCase === undefined ? /[gy]/g : /[giy]/g, '');
    return new RegExp(expected.source, ignoreCase ? `${flags}i` : flags).test(actual);
  }
  const [a = '', b = ''] = [actual, expected]
    .map((text) => (verbatim ? text.replaceAll('\r\n', '\n') : normalizeText(text)))
    .map((text) => (ignoreCase ? text.toLowerCase() : text));
  return substring ? a.includes(b) : a === b;
}

/** Each text in turn; for substrings, as in Playwright, other elements may lie between. */
export function matchesTexts(
  actual: readonly string[],
  expected: readonly ExpectedText[],
  comparison: Comparison,
): boolean {
  if (!comparison.substring && actual.length !== expected.length) return false;
  let next = 0;
  for (const text of actual) {
    const wanted = expected[next];
    if (wanted !== undefined && matchesText(text, wanted, comparison)) next++;
  }
  return next === expected.length;
}
