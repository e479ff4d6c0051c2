/** Text that OCR found. The engine adds it to a read as elements, which only the `ocr=` part that asked for it sees. */
import { type Element, PAINTED } from '../element.js';
import { type Rect, union } from '../geometry.js';
import { normalizeText } from '../names.js';
import type { OcrPart, Pattern, Selector } from './syntax.js';

export interface PaintedWord {
  text: string;
  bounds: Rect;
}

/** Words that stand close together on one line, such as a label. */
export type Phrase = readonly PaintedWord[];

export function phraseText(phrase: Phrase): string {
  return phrase.map(({ text }) => text).join(' ');
}

export function usesOcr(selector: Selector): boolean {
  return selector.some((part) => part.kind === 'ocr' || ('selector' in part && usesOcr(part.selector)));
}

/** What marks an element as found by this part. */
export function paintedClass({ pattern, language }: OcrPart): string {
  return JSON.stringify([language, pattern]);
}

export function isFoundBy(part: OcrPart, element: Element): boolean {
  return element.nativeRole === PAINTED && element.className === paintedClass(part);
}

/** Where the words are that the pattern matches, as `getByText` would, but for what pixels cannot tell. */
export function matchPhrase(pattern: Pattern, phrase: Phrase): Rect | undefined {
  const words = pattern.kind === 'regex' ? matchRegex(pattern, phrase) : matchText(pattern, phrase);
  return words?.length ? words.map(({ bounds }) => bounds).reduce(union) : undefined;
}

function matchRegex({ source, flags }: Pattern & { kind: 'regex' }, phrase: Phrase): Phrase | undefined {
  const match = new RegExp(source, flags).exec(phraseText(phrase));
  if (!match) return undefined;
  return match[0].trim() ? wordsAt(phrase, match.index, match[0].length) : phrase;
}

function matchText({ kind, text }: Pattern & { kind: 'loose' | 'exact' }, phrase: Phrase): Phrase | undefined {
  const wanted = normalizeText(text);
  if (kind === 'exact') return unspaced(byShape(phraseText(phrase))) === unspaced(byShape(wanted)) ? phrase : undefined;
  if (!wanted) return phrase;
  for (const fold of [(each: string) => each.toLowerCase(), (each: string) => byShape(each).toLowerCase()]) {
    const folded = phrase.map((word) => ({ ...word, text: fold(word.text) }));
    const at = phraseText(folded).indexOf(fold(wanted));
    const words = at >= 0 ? wordsAt(folded, at, fold(wanted).length) : wholeWords(folded, unspaced(fold(wanted)));
    if (words) return words;
  }
  return undefined;
}

/** Characters that many fonts draw alike become one. */
function byShape(text: string): string {
  return text.replace(/[I|]/g, 'l').replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replaceAll('…', '...');
}

function unspaced(text: string): string {
  return text.replaceAll(' ', '');
}

const PUNCTUATION_AROUND = /^\p{P}+|\p{P}+$/gu;

/** OCR drops and invents narrow spaces. Only whole words may differ so, or "one" would be found in "go next". */
function wholeWords(phrase: Phrase, wanted: string): Phrase | undefined {
  for (let start = 0; start < phrase.length; start++) {
    for (let end = start + 1; end <= phrase.length; end++) {
      const words = phrase.slice(start, end);
      const read = unspaced(phraseText(words));
      if (read === wanted || read.replace(PUNCTUATION_AROUND, '') === wanted) return words;
    }
  }
  return undefined;
}

function wordsAt(phrase: Phrase, start: number, length: number): Phrase {
  let next = 0;
  return phrase.filter(({ text }) => {
    const from = next;
    next += text.length + 1;
    return from < start + length && from + text.length > start;
  });
}
