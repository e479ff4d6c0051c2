/** A date or time <input> is drawn as a spin button for each part, in the order of the user's locale. */
import type { Segment } from '@paneproof/model';
import { Accessible } from '../../atspi/accessible.js';
import type { NativeRole } from '../../atspi/protocol.js';
import { rangeOf } from '../../tree/text.js';
import { ownRole } from './ancestry.js';

/** The roles that the engines give such a field. */
const FIELDS = new Set<NativeRole>(['date editor', 'panel', 'entry']);
/** Only Chromium gives a part its range. Elsewhere it is known by its name, if that is in English. */
const BY_RANGE: Record<string, Segment> = {
  '1 12': 'month',
  '1 31': 'day',
  '1 53': 'week',
  '0 23': 'hour',
  '0 59': 'minute',
  '0 999': 'millisecond',
  '1 2': 'period',
};
const BY_NAME = /^(year|month|week|day|hour|minute|second|millisecond)s?$/i;
const FIRST_YEAR_OF_FOUR_DIGITS = 1000;
const HALF_DAY = 12;
/** The parts of each type of <input>, sorted. */
const WHOLE = /^(day )?(hour(12)? (millisecond )?minute )?(month )?(period )?(second )?(week )?(year )?$/;

interface Insides {
  parts: Accessible[];
  /** The button that opens a picker. */
  buttons: Accessible[];
}

/** Nothing for any other object. */
export function insidesOfDate(node: Accessible): Promise<Insides | undefined> {
  return node.once(insidesOfDate, async () => {
    if (!FIELDS.has(await ownRole(node)) || (await node.attributes()).tag !== 'input') return undefined;
    const inside = await descendantsOf(node);
    const roles = await Promise.all(inside.map(ownRole));
    if (!roles.includes('spin button')) return undefined;
    return {
      parts: inside.filter((_, at) => roles[at] === 'spin button' || roles[at] === 'entry'),
      buttons: inside.filter((_, at) => roles[at] === 'push button'),
    };
  });
}

async function descendantsOf(node: Accessible): Promise<Accessible[]> {
  const children = await Accessible.prototype.children.call(node);
  return (await Promise.all(children.map(async (child) => [child, ...(await descendantsOf(child))]))).flat();
}

/** What each part is; nothing if that cannot be told, as where `min` and `max` narrow a part's range. */
export async function segmentsOf(parts: Accessible[]): Promise<Segment[] | undefined> {
  const guesses = await Promise.all(
    parts.map(async (part): Promise<Segment | undefined> => {
      const [range, name] = await Promise.all([rangeOf(part), Accessible.prototype.name.call(part)]);
      const named = segmentNamed(name);
      if (named || !range) return named;
      return range.max >= FIRST_YEAR_OF_FOUR_DIGITS ? 'year' : BY_RANGE[`${range.min} ${range.max}`];
    }),
  );
  const segments = guesses.flatMap((guess, at): Segment | [] => {
    if (guess === 'hour' && guesses.includes('period')) return 'hour12';
    if (guess === 'month' && guesses[at + 1] === 'minute') return 'hour12';
    return guess === 'minute' && guesses[at - 1] === 'minute' ? 'second' : (guess ?? []);
  });
  const has = (segment: Segment): boolean => segments.includes(segment);
  const period = parts[guesses.indexOf('period')];
  if (period && !/^([ap]\.? ?m|$)/i.test(await textOfPart(period))) return undefined;
  const isWhole =
    WHOLE.test(`${segments.toSorted().join(' ')} `) &&
    has('period') === has('hour12') &&
    has('year') === (has('month') || has('week')) &&
    (!has('day') || has('month'));
  return isWhole && segments.length === parts.length ? segments : undefined;
}

function segmentNamed(name: string): Segment | undefined {
  return name === 'AM/PM' ? 'period' : (BY_NAME.exec(name)?.[1]?.toLowerCase() as Segment | undefined);
}

/** As the page has it: `2031-11-27`, `17:45`, or empty while a part is. Where the parts are not known, as it is shown. */
export async function dateValue({ parts }: Insides): Promise<string> {
  const [segments, texts] = await Promise.all([segmentsOf(parts), Promise.all(parts.map(textOfPart))]);
  if (texts.includes('')) return '';
  const value: Partial<Record<Segment, string>> = Object.fromEntries(
    segments?.map((each, at) => [each, texts[at]]) ?? [],
  );
  const { year, month, week, day, hour12, period = '', minute, second, millisecond } = value;
  if (!segments) return texts.join(' ');
  const hour = hour12 && String((Number(hour12) % HALF_DAY) + (/^p/i.test(period) ? HALF_DAY : 0)).padStart(2, '0');
  const joined = (sign: string, ...some: (string | undefined)[]): string => some.filter(Boolean).join(sign);
  const time = joined('.', joined(':', hour ?? value.hour, minute, second), millisecond);
  return joined('T', joined('-', year, month, week && `W${week}`, day), time);
}

/** An empty part shows a pattern such as `mm` or `--`; in WebKit, today's date, while its value is 0. */
async function textOfPart(part: Accessible): Promise<string> {
  const [{ valuetext }, length] = await Promise.all([part.attributes(), part.textLength()]);
  const shown = length ? String((await part.askAll('Text', 'GetText', 'ii', 0, length))?.[0]) : (valuetext ?? '');
  if (/^\d+$/.test(shown)) return shown.length > 1 && Number(shown) === Number(valuetext) ? shown : '';
  return /^(.)\1*$/u.test(shown) || valuetext === '0' ? '' : shown;
}
