import type { Call, Picture } from '@paneproof/engine';
import { hasCode, type NativeWindow, phraseText, within } from '@paneproof/model';
import { compose, readPhrases } from '@paneproof/vision';
import type { Entry } from './entries.js';
import { partIn } from './screen.js';
import { firstLineOf } from './survey.js';

/** No letter fits into less. */
const SMALLEST_SIDE = 8;
const WORDS = /[\p{L}\p{N}]/u;

/** Sets `ocrText` on the entries that have no text, as far as the call's time goes. Resolves to what was skipped. */
export async function readMuteEntries(call: Call, entries: Entry[], language: string | undefined): Promise<string[]> {
  const skipped: string[] = [];
  const jobs = entries.flatMap((entry) => {
    const area = entry.isMute ? partIn(entry.element, entry.window) : undefined;
    return area && Math.min(area.width, area.height) >= SMALLEST_SIDE ? [{ entry, area }] : [];
  });
  const pictures = new Map<number, Picture | undefined>();
  const capture = async (window: NativeWindow): Promise<Picture | undefined> => {
    try {
      return { ...window.bounds, ...(await call.desktop.driver.capture(window.bounds, window, call.signal)) };
    } catch (error) {
      skipped.push(`OCR of ${JSON.stringify(window.title)}: ${firstLineOf(error)}`);
      return undefined;
    }
  };
  let done = 0;
  let isOver = false;
  const readAll = async (): Promise<true> => {
    for (const { entry, area } of jobs) {
      if (!pictures.has(entry.window.id)) pictures.set(entry.window.id, await capture(entry.window));
      const picture = pictures.get(entry.window.id);
      const crop = picture && { ...area, ...compose(area, [picture]) };
      const lines = crop ? (await readPhrases(crop, { language, signal: call.signal })).map(phraseText) : [];
      if (isOver) break;
      // What is read of an icon is mostly punctuation.
      entry.ocrText = lines.filter((line) => WORDS.test(line)).join('\n') || undefined;
      done++;
    }
    return true;
  };
  try {
    const isWhole = await (Number.isFinite(call.remaining) ? within(call.remaining, readAll()) : readAll());
    if (!isWhole) skipped.push(`OCR of ${jobs.length - done} of ${jobs.length} elements: out of time (see timeout)`);
  } catch (error) {
    if (hasCode(error, 'DESKTOP_UNAVAILABLE')) throw error;
    skipped.push(`OCR: ${firstLineOf(error)}`);
  }
  isOver = true;
  return skipped;
}
