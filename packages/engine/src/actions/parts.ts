/** Dates and times, which take keys for one part at a time. */
import { describeElement, invalid, type LiveElement, quoted } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { type Resolved, refresh } from '../lookup.js';
import { realClick } from './click.js';
import { sendInput } from './delivery.js';
import { pressChord, typeText } from './keys.js';
import { BOUNDS } from './view.js';

export const hasParts = ({ input, range, value = '' }: LiveElement): boolean =>
  input?.mayHaveParts === true && !range && /[\p{L}\d][^\p{L}\d]+[\p{L}\d]/u.test(value);

const partsOf = (text: string): string[] => text.match(/\p{L}+|\d+/gu) ?? [];

/** Digits for the wrong part would store another date. */
export function assertHasSameParts(element: LiveElement, text: string): void {
  const shown = element.value ?? '';
  const shapeOf = (each: string): string => each.replace(/\p{Cf}/gu, '').replace(/\d+/g, '0');
  if (shapeOf(text) === shapeOf(shown)) return;
  const example = `only the digits of ${quoted(shown)} can be changed`;
  throw invalid(`${describeElement(element)} cannot take ${quoted(text)}: ${example}`);
}

export async function typeParts(call: Call, found: Resolved, text: string, nextKey: string): Promise<boolean> {
  const { bounds } = await refresh(call, found, BOUNDS);
  // The month that was there may have cut the day short, so the parts are gone through twice.
  for (const isFirst of [true, false]) {
    const shown = partsOf((await refresh(call, found, { facets: ['text'] })).value ?? '');
    const wanted = partsOf(text);
    if (!isFirst && wanted.every((part, at) => Number(part) === Number(shown[at]) || part === shown[at])) break;
    if (!bounds || !(await realClick(call, found, { position: { x: bounds.height / 3, y: bounds.height / 2 } })))
      return false;
    const type = async (): Promise<void> => {
      for (const part of wanted) {
        if (/\d/.test(part)) await typeText(call, part);
        await pressChord(call, nextKey);
      }
    };
    await call.desktop.inputLock.take(call.signal, () => sendInput(call, found.app, type));
  }
  return true;
}
