/** Whether what a field shows is the value that was entered. Its formatting may differ; the value may not. */

const LETTER = /\p{L}/u;
/** What input masks put around and between the characters, and in the places that are still empty. */
const MASK_SIGNS = /[\s()./:,+_-]/;
/** A currency or a short unit. */
const AFFIX = /[\p{L}\p{Sc}%°]{0,3}\.?/u.source;
const NUMBER = new RegExp(`^([-+(]?)\\s*${AFFIX}\\s*(-?)(\\d[\\d.,'’\\s]*?|[.,]\\d+)\\s*${AFFIX}\\s*(\\)?)$`, 'u');
/** The last group has three digits; in India the others have two. */
const GROUPED = /^[1-9]\d{0,2}(?:([.,'’\s])\d{2,3}(?=\1))*[.,'’\s]\d{3}$/;

/** The digits of a postcode, phone or card may be grouped anew. With fewer, `1/2` and `12` are other values. */
const SHORTEST_CODE = 5;

export const withUnixLines = (text: string): string => text.replace(/\r\n?/g, '\n');

/** `isNew` says that the field showed something else before, and so cannot have ignored the text. */
export function showsValue(entered: string, shown: string, { isNew }: { isNew: boolean }): boolean {
  const [wanted = '', got = ''] = [entered, shown].map((text) => withUnixLines(text).normalize().trim().toLowerCase());
  if (wanted === got) return true;
  const [wantedNumbers, gotNumbers] = [numbersIn(wanted), numbersIn(got)];
  const hasOtherUnit = unitOf(wanted) !== '' && unitOf(wanted) !== unitOf(got);
  if (wantedNumbers.length > 0 && gotNumbers.length > 0 && !hasOtherUnit) {
    // What a test enters has a full stop for its decimal point, unless it cannot be read in that way.
    const isWanted = (number: string): boolean => number === wantedNumbers[0];
    return isNew ? gotNumbers.some(isWanted) : gotNumbers.every(isWanted);
  }
  if (wanted === '') return /^[\s()./:,+_-]*$/.test(got) && (isNew || got.includes('_'));
  return fitsMask(wanted, got) || hasSameDigits(wanted, got);
}

const unitOf = (text: string): string => text.replace(/[^\p{L}%]/gu, '');

/** The numbers that a text may stand for, in digits, since a float would lose those of a long one. `1,234` has two. */
function numbersIn(text: string): string[] {
  const [, lead, minus, digits, bracket] = NUMBER.exec(text.replace('−', '-')) ?? [];
  if (digits === undefined || (lead === '(') !== (bracket === ')')) return [];
  const sign = lead === '-' || minus || bracket ? '-' : '';
  return ['.', ','].flatMap((point) => {
    const [whole = '', fraction = '', more] = digits.trim().split(point);
    if (more !== undefined || !/^\d*$/.test(fraction) || !(/^\d*$/.test(whole) || GROUPED.test(whole))) return [];
    const number = `${whole.replace(/\D/g, '').replace(/^0+/, '')}.${fraction.replace(/0+$/, '')}`;
    return number === '.' ? '0' : sign + number;
  });
}

/** `ab1234` as `AB-12 34__`. */
function fitsMask(wanted: string, got: string): boolean {
  let rest = wanted;
  let added = '';
  for (const character of got) {
    if (rest.startsWith(character)) rest = rest.slice(character.length);
    else if (!MASK_SIGNS.test(character)) return false;
    else if (rest === '') added += character;
  }
  // Punctuation at the end of words is text, unless empty places follow it.
  return rest === '' && (!LETTER.test(wanted) || /^\)?$|_/.test(added));
}

/** `555-123-4567` as `(555) 123 4567`, `1/2/2026` as `01/02/2026`, and `9:30` as `09:30:00`. */
function hasSameDigits(wanted: string, got: string): boolean {
  if (![wanted, got].every((text) => /^\(?\+?\d[\d\s()./:_-]*$/.test(text))) return false;
  const groupsOf = (text: string): string[] => text.match(/\d+/g) ?? [];
  const [wantedGroups, gotGroups] = [groupsOf(wanted), groupsOf(got)];
  if (wantedGroups.length < 2) return false;
  const valuesOf = (groups: string[]): string => `${groups.map(BigInt).join(' ')} `.replace(/( 0)+ $/, ' ');
  const isDate = /[./:]/.test(wanted) && gotGroups.length > 1;
  if (isDate) return valuesOf(wantedGroups) === valuesOf(gotGroups);
  const digits = wantedGroups.join('');
  return digits.length >= SHORTEST_CODE && digits === gotGroups.join('');
}

/** A control may keep its number as a float of single precision. */
export function isSameNumber(wanted: number, held: number): boolean {
  if (Number.isInteger(wanted) && Number.isInteger(held)) return wanted === held;
  return Math.fround(wanted) === held || Math.abs(wanted - held) <= Math.abs(wanted) * 1e-12;
}
