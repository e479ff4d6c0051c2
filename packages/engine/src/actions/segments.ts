/** Typing into a date or time field that has a part for each number, in the order of the user's locale. */
import { describeElement, invalid, type LiveElement, quoted, type Segment, unsupported } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { Resolved } from '../lookup.js';
import { sendInput } from './delivery.js';
import { takeFocus } from './focus.js';
import { pressChord, typeText } from './keys.js';

const VALUE =
  /^(?:(?<year>\d{4,6})-(?:W(?<week>\d\d)|(?<month>\d\d)(?:-(?<day>\d\d))?))?(?:(?:^|T)(?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d)(?:\.(?<millisecond>\d{3}))?)?)?$/;
const HALF_DAY = 12;

/** The keys for each part, from a value as HTML writes it. Nothing for a part that is to be emptied. */
function keysFor(element: LiveElement, segments: readonly Segment[], text: string): string[] {
  if (segments.length === 0)
    throw unsupported(`the parts of ${describeElement(element)} cannot be told apart. Use pressSequentially().`);
  if (text === '') return segments.map(() => '');
  const given = VALUE.exec(text)?.groups ?? {};
  const hour = Number(given.hour);
  const parts: Record<string, string | undefined> = {
    ...given,
    hour12: given.hour && String(hour % HALF_DAY || HALF_DAY).padStart(2, '0'),
    period: hour < HALF_DAY ? 'A' : 'P',
    second: given.second ?? '00',
    millisecond: given.millisecond ?? '000',
  };
  const has = (name: string): boolean => segments.some((segment) => segment.startsWith(name));
  if (segments.every((segment) => parts[segment]) && Object.keys(given).every((name) => !given[name] || has(name)))
    return segments.map((segment) => parts[segment] ?? '');
  const example = [
    has('year') && (has('week') ? '2031-W48' : has('day') ? '2031-11-27' : '2031-11'),
    has('hour') && '17:45',
  ];
  throw invalid(
    `${describeElement(element)} takes a value such as ${example.filter(Boolean).join('T')}, not ${quoted(text)}`,
  );
}

export function typeSegments(
  call: Call,
  found: Resolved,
  segments: readonly Segment[],
  text: string,
): Promise<boolean> {
  const keys = keysFor(found.element, segments, text);
  const repeat = async (key: string, times: number): Promise<void> => {
    for (let count = 0; count < times; count++) await pressChord(call, key);
  };
  return call.desktop.inputLock.take(call.signal, async () => {
    await takeFocus(call, found);
    await sendInput(call, found.app, async () => {
      for (const [at, own] of keys.entries()) {
        // Some parts pass the focus on once they are full and some do not, so each is reached from the first.
        await repeat('ArrowLeft', keys.length);
        await repeat('ArrowRight', at);
        await (own ? typeText(call, own) : pressChord(call, 'Backspace'));
      }
    });
    return true;
  });
}
