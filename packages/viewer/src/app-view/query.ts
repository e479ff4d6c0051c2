/** Runs a selector on a tree, with the matcher that tests use. */
import {
  explainMatches,
  explainMiss,
  matchSelector,
  messageOf,
  needsOf,
  parseSelector,
  type TraceElement,
  unlessFails,
  usesOcr,
} from '@paneproof/model';
import type { Tree } from './app-snapshot.js';

export interface Candidate {
  selector: string;
  /** Such as `(not checked)`. */
  remark: string;
  element: TraceElement;
}

export interface Answer {
  kind: 'matched' | 'missed' | 'invalid' | 'unknowable';
  matches: TraceElement[];
  /** What an error would say, with the elements that it names. */
  lines: (string | Candidate)[];
}

/** A listed element: indented, perhaps numbered, and perhaps with a remark after two spaces. */
const LISTED = /^ {2}(?:\d+\) )?(.+?)(?: {2}(\(.*\)))?$/;

export function runSelector(source: string, tree: Tree): Answer {
  try {
    const selector = parseSelector(source);
    if (usesOcr(selector))
      return { kind: 'unknowable', matches: [], lines: ['Text that OCR reads from pixels is not in the tree.'] };
    const matches = matchSelector(selector, tree);
    if (matches.length === 1) return { kind: 'matched', matches, lines: [] };
    if (matches.length > 1) return { kind: 'matched', matches, lines: linked(explainMatches(matches, tree), tree) };
    const note = needsOf(selector).hidden ? ['This tree holds only what was shown.'] : [];
    return { kind: 'missed', matches, lines: [...note, ...linked(explainMiss(selector, tree), tree)] };
  } catch (error) {
    return { kind: 'invalid', matches: [], lines: [messageOf(error)] };
  }
}

function linked(lines: string[], tree: Tree): Answer['lines'] {
  return lines.map((line) => {
    const [, selector, remark = ''] = LISTED.exec(line) ?? [];
    const element = selector && onlyMatch(selector, tree);
    return element ? { selector, remark, element } : line.trim();
  });
}

function onlyMatch(selector: string, tree: Tree): TraceElement | undefined {
  const matches = unlessFails('matching a selector', () => matchSelector(parseSelector(selector), tree));
  return matches?.length === 1 ? matches[0] : undefined;
}
