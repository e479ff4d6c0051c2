import { createHash } from 'node:crypto';
import { type Bitmap, intersect, normalizeText, type Phrase, type Rect } from '@paneproof/model';
import { findTextLines } from './layout.js';
import { type Ink, inkOf, MARGIN, scanOf } from './scan.js';
import { type Mode, type RecognizedWord, Tesseract } from './tesseract.js';

/** Ways to read a line, by the height in pixels that it is enlarged to. Most lines need only the first. */
const TRIES: readonly { height: number; mode: Mode }[] = [
  { height: 36, mode: 'line' },
  { height: 26, mode: 'line' },
  { height: 30, mode: 'raw' },
];
const SURE = 85;
/** Below this confidence a reading is of an icon or an ornament. */
const DOUBTFUL = 35;
const REMEMBERED_LINES = 5000;

/** A locator reads its window on every try, and between two tries few labels change. */
const remembered = new Map<string, Phrase>();

export interface ReadOptions {
  /** Tesseract's code for it. Defaults to `eng`. */
  language?: string;
  /** Reads only the lines that touch this part of the screen. */
  near?: Rect;
  signal?: AbortSignal;
}

/** The text in a picture, in reading order, placed on the screen as the picture is. */
export async function readPhrases(picture: Bitmap & Rect, options: ReadOptions = {}): Promise<Phrase[]> {
  const { language = 'eng', near, signal } = options;
  const tesseract = await Tesseract.of(language);
  const phrases: Phrase[] = [];
  for (const line of findTextLines(picture)) {
    const onScreen = { ...line, x: picture.x + line.x, y: picture.y + line.y };
    if (near && !intersect(near, onScreen)) continue;
    signal?.throwIfAborted();
    const ink = inkOf(picture, line);
    const key = createHash('sha1').update(`${language} ${ink.width} `).update(ink.data).digest('base64');
    const phrase = remembered.get(key) ?? (await readLine(tesseract, ink));
    if (remembered.size >= REMEMBERED_LINES) remembered.clear();
    remembered.set(key, phrase);
    const words = phrase.map(({ text, bounds }) => ({
      text,
      bounds: { ...onScreen, x: onScreen.x + bounds.x, width: bounds.width },
    }));
    if (words.length > 0) phrases.push(words);
  }
  return phrases;
}

async function readLine(tesseract: Tesseract, ink: Ink): Promise<Phrase> {
  let best = { confidence: DOUBTFUL, phrase: [] as Phrase };
  for (const { height, mode } of TRIES) {
    const scale = height / ink.height;
    const words = (await tesseract.recognize(scanOf(ink, scale), mode)).filter(({ text }) => text.trim());
    const confidence = words.reduce((sum, word) => sum + word.confidence / words.length, 0);
    if (confidence > best.confidence) best = { confidence, phrase: words.map((word) => unscaled(word, scale, ink)) };
    if (best.confidence >= SURE) break;
  }
  return best.phrase;
}

function unscaled({ text, bounds }: RecognizedWord, scale: number, { width, height }: Ink): Phrase[number] {
  const line = { x: 0, y: 0, width, height };
  const x = Math.floor((bounds.x - MARGIN) / scale);
  const word = { ...line, x, width: Math.ceil((bounds.x + bounds.width - MARGIN) / scale) - x };
  return { text: normalizeText(text), bounds: intersect(word, line) ?? line };
}
