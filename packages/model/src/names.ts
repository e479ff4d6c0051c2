const INVISIBLE_MARKS = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const TRAILING_PUNCTUATION = /\s?(?:[:：…]|\.\.\.)$/;
/** Most names are, and a lookup goes through thousands. */
const PLAIN_WORDS = /^(?:[!-~]{1,40}(?: [!-~]{1,40}){0,9})?$/;

/** Text as it reads: one Unicode form, no bidi marks, single spaces. */
export function normalizeText(text: string): string {
  if (PLAIN_WORDS.test(text)) return text;
  return text.normalize('NFC').replace(INVISIBLE_MARKS, '').replace(/\s+/g, ' ').trim();
}

/** As `normalizeText`, and without letter case. */
export function foldText(text: string): string {
  return normalizeText(text).toLowerCase();
}

/** What is left of a name for a bare selector to compare. Nothing is ignored if that would empty the name. */
export function looseName(name: string): string {
  const tab = name.indexOf('\t');
  const folded = (tab > 0 && foldText(name.slice(0, tab))) || foldText(name);
  return folded.replace(TRAILING_PUNCTUATION, '') || folded;
}
