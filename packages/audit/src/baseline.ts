/** The file of known findings. Its format is promised: tests/samples/ has one of each version. */

import { readFile } from 'node:fs/promises';
import { saveFile } from '@paneproof/engine';
import {
  decodeText,
  describeElement,
  type Element,
  groupBy,
  invalidFile,
  isRecord,
  looseName,
  messageOf,
  normalizeText,
  type PaneproofError,
  parseWith,
  printable,
} from '@paneproof/model';
import type { Finding } from './finding.js';
import { isItem } from './kinds.js';
import type { AuditTree } from './tree.js';

const FORMAT = 'paneproof-audit-baseline';
const VERSION = 1;

/** A finding as it is known again: by what its element is and where it belongs, not by its position or pixels. */
export interface Entry {
  rule: string;
  role: string;
  name: string;
  /** The named containers around it, the outermost first. */
  within: string[];
  review?: true;
  /** Only to choose among entries that are otherwise the same. */
  selector: string;
}

export function entryOf(
  { rule, role, name, selector }: Finding,
  element: Element,
  tree: AuditTree,
  isReview: boolean,
): Entry {
  const within: string[] = [];
  for (let outer = tree.container(element); outer; outer = tree.container(outer)) {
    // A main window's title and a row's name follow the user's data.
    if (outer.name && outer.role !== 'window' && !isItem(outer)) within.unshift(describeElement(outer));
  }
  return { rule, role, name: role === 'window' ? '' : name, within, ...(isReview && { review: true }), selector };
}

export function identityOf({ rule, role, name, within, review }: Entry): string {
  return JSON.stringify([rule, role, looseName(name), within.map(looseName), Boolean(review)]);
}

/** Each entry excuses one finding, so one more of a known kind is new. */
export function splitByBaseline<T extends { entry: Entry }>(
  all: readonly T[],
  baseline: readonly Entry[],
): { known: T[]; fresh: T[] } {
  const known = new Set<T>();
  let unused = baseline;
  for (const keyOf of [(entry: Entry) => identityOf(entry) + entry.selector, identityOf]) {
    const waiting = groupBy(unused, keyOf);
    for (const each of all) if (!known.has(each) && waiting.get(keyOf(each.entry))?.pop()) known.add(each);
    unused = [...waiting.values()].flat();
  }
  return { known: all.filter((each) => known.has(each)), fresh: all.filter((each) => !known.has(each)) };
}

/** Nothing if there is no such file. */
export async function readBaseline(file: string): Promise<Entry[] | undefined> {
  const invalid = (problem: string, cause?: unknown): PaneproofError =>
    invalidFile(`the baseline ${file} ${problem}`, { cause });
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw invalid(`cannot be read: ${error.code === 'EISDIR' ? 'it is a folder' : error.message}`, error);
  });
  if (!bytes) return undefined;
  const text = decodeText(bytes, `the baseline ${file}`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    if (bytes.length === 0) throw invalid('is empty. Delete it, and write it anew');
    throw invalid(`is damaged or cut short (${normalizeText(messageOf(error))})`, error);
  }
  if (!isRecord(json) || json.format !== FORMAT)
    throw invalid(`is another kind of file: its "format" is not "${FORMAT}"`);
  if (typeof json.version !== 'number') throw invalid('is damaged: its "version" must be a number');
  if (json.version !== VERSION)
    throw invalid(`has version ${json.version}, and this paneproof reads version ${VERSION}`);
  const { z } = await import('zod');
  const word = z.string();
  const review = z
    .boolean()
    .nullish()
    .transform((is) => is || undefined);
  const entry = z.object({ rule: word, role: word, name: word, within: word.array(), review, selector: word });
  return parseWith(entry.array(), json.findings, 'findings', (problem) => invalid(`is damaged: ${problem}`));
}

/** A finding a line, by rule, so that a change reads well in version control. */
export function writeBaseline(file: string, entries: readonly Entry[]): Promise<void> {
  const lines = entries
    .toSorted((a, b) => Number(a.rule > b.rule) - Number(a.rule < b.rule))
    .map((entry) => `\n    ${printable(JSON.stringify(entry))}`);
  const text = `{\n  "format": "${FORMAT}",\n  "version": ${VERSION},\n  "findings": [${lines.join(',')}\n  ]\n}\n`;
  return saveFile(file, text, 'the baseline');
}
