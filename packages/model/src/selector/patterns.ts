import { isCut, keptPart } from '../limits.js';
import { foldText, looseName, normalizeText } from '../names.js';
import type { Pattern } from './syntax.js';

export type TextTest = (text: string) => boolean;

/** Tests text as Playwright's `getByText` does: a loose pattern is a substring in any letter case. */
export function textTest(pattern: Pattern): TextTest {
  if (pattern.kind === 'regex') {
    const regex = new RegExp(pattern.source, pattern.flags);
    return (text) => regex.test(normalizeText(text));
  }
  if (pattern.kind === 'exact') {
    const wanted = normalizeText(pattern.text);
    return (text) => normalizeText(text) === wanted;
  }
  const wanted = foldText(pattern.text);
  return (text) => foldText(text).includes(wanted);
}

/** As `textTest`, but it gives nothing where a text was cut, and what is left does not settle the answer. */
export function provenTextTest(pattern: Pattern): (text: string) => boolean | undefined {
  const test = textTest(pattern);
  return (text) => {
    if (!isCut(text)) return test(text);
    if (pattern.kind === 'regex') return undefined;
    if (pattern.kind === 'loose') return test(keptPart(text)) || undefined;
    return normalizeText(keptPart(text)).length > normalizeText(pattern.text).length ? false : undefined;
  };
}

/** Tests a name: a loose pattern is the whole name, with little differences ignored. */
export function nameTest(pattern: Pattern): TextTest {
  if (pattern.kind !== 'loose') return textTest(pattern);
  const wanted = looseName(pattern.text);
  return (name) => looseName(name) === wanted;
}
