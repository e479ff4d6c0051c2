import { readFileSync } from 'node:fs';
import { type Location, redactSourceWarily, shorten, typedTexts, unlessFails } from '@paneproof/model';
import type { Emit } from './timeline.js';

const LINES_AROUND = 12;
const LONGEST_LINE = 500;
const TEST_START = /^\s*(?:test|it)(?:\.(?:only|skip|fixme|fail))?\(\s*(?:['"`]|$)/;
const BLOCK_END = /^[})]/;

interface SourceFile {
  text: string;
  /** The text's lines as they may be shown, and the version of the typed texts then. */
  lines: string[];
  known: number;
  /** What the trace has of each line, by its index. */
  written: Map<number, string>;
}

/** Puts the user's source around a place into the trace, each line once. */
export class Excerpts {
  readonly #emit: Emit;
  readonly #files = new Map<string, SourceFile>();

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  add(location: Location | undefined): void {
    if (!location) return;
    const { lines, written } = this.#read(location.file);
    const changed = indexesAround(lines, location.line - 1).filter((at) => written.get(at) !== lines[at]);
    const [first] = changed;
    if (first === undefined) return;
    const excerpt = lines.slice(first, (changed.at(-1) ?? first) + 1);
    for (const [offset, line] of excerpt.entries()) written.set(first + offset, line);
    this.#emit({ type: 'source', file: location.file, firstLine: first + 1, lines: excerpt });
  }

  #read(file: string): SourceFile {
    const source = this.#files.get(file) ?? { text: readText(file), lines: [], known: -1, written: new Map() };
    this.#files.set(file, source);
    if (source.text !== '' && source.known !== typedTexts.version) {
      const lines = redactSourceWarily(source.text, typedTexts).split('\n');
      Object.assign(source, { lines: lines.map((line) => shorten(line, LONGEST_LINE)), known: typedTexts.version });
    }
    return source;
  }
}

/** It stops short of other tests, whose passwords this process may never learn. */
function indexesAround(lines: string[], at: number): number[] {
  if (at >= lines.length) return [];
  const is = (pattern: RegExp, index: number): boolean => pattern.test(lines[index] ?? '');
  let [first, last] = [at, at];
  while (first > Math.max(0, at - LINES_AROUND) && !is(TEST_START, first) && !is(BLOCK_END, first - 1)) first--;
  while (last < Math.min(lines.length - 1, at + LINES_AROUND) && !is(BLOCK_END, last) && !is(TEST_START, last + 1))
    last++;
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}

/** Code that was never a file, or is one no longer, has no excerpt. */
function readText(file: string): string {
  return (
    unlessFails('reading a source file', () => new TextDecoder().decode(readFileSync(file)).replaceAll('\r\n', '\n')) ??
    ''
  );
}
