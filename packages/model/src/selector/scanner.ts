import { shorten } from '../element.js';
import { messageOf, PaneproofError } from '../errors.js';
import { type Pattern, REGEX_FORM, SEPARATOR, toPattern } from './syntax.js';

const STRING = /"(?:[^"\\]|\\.)*"/sy;
const REGEX_LITERAL = /\/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+\/[imsu]*/sy;
const PART_END = /\s*$|\s+>> |\s*\)/y;
const CONTEXT = 60;

/** A position in a selector's text, and the tokens that can be read there. */
export class Scanner {
  position = 0;
  /** How many parentheses are open. */
  depth = 0;

  constructor(readonly source: string) {}

  fail(problem: string, { at = this.position, advice = '' } = {}): never {
    const start = Math.max(0, at - CONTEXT);
    const excerpt = shorten(this.source.slice(start), 2 * CONTEXT).replace(/\s/g, ' ');
    const lines = [
      `Invalid selector: ${problem} at position ${at}.${advice}`,
      `  ${excerpt}`,
      `  ${' '.repeat(at - start)}^`,
    ];
    throw new PaneproofError('INVALID_SELECTOR', lines.join('\n'));
  }

  /** The text that a sticky expression matches here. */
  peek(token: RegExp): string | undefined {
    token.lastIndex = this.position;
    return token.exec(this.source)?.[0];
  }

  take(token: RegExp): string | undefined {
    const text = this.peek(token);
    this.position += text?.length ?? 0;
    return text;
  }

  expect(token: RegExp, what: string): string {
    return this.take(token) ?? this.fail(`expected ${what}`);
  }

  /** A JSON string, if one starts here. */
  string(): string | undefined {
    const at = this.position;
    if (this.source[at] !== '"') return undefined;
    const literal = this.take(STRING) ?? this.fail('a string without its closing quote');
    try {
      return JSON.parse(literal) as string;
    } catch {
      return this.fail('a string that is not valid JSON', { at, advice: ' Write a backslash as \\\\.' });
    }
  }

  /** A regular expression in slashes, if one starts here. */
  regex(): Pattern | undefined {
    const at = this.position;
    const literal = this.take(REGEX_LITERAL);
    return literal === undefined ? undefined : this.#compile(literal, at);
  }

  /** A name or text: quoted, a regular expression, or bare up to the end of the part. */
  pattern(what: string): Pattern {
    this.take(/\s*(?=")/y);
    const text = this.string();
    if (text !== undefined) return { kind: this.take(/i/y) ? 'loose' : 'exact', text };
    const at = this.position;
    // Inside parentheses, an expression's own parentheses need not be balanced.
    const literal = this.depth > 0 ? this.take(REGEX_LITERAL) : undefined;
    if (literal !== undefined && this.peek(PART_END) !== undefined) return this.#compile(literal, at);
    this.position = at;
    const bare = this.bare();
    if (!bare) this.fail(`expected ${what}`, { at, advice: ' Write "" for an empty one.' });
    return REGEX_FORM.test(bare) ? this.#compile(bare, at) : { kind: 'loose', text: bare };
  }

  /** All up to the next separator, or to the parenthesis that closes the enclosing part. */
  bare(): string {
    const start = this.position;
    let open = 0;
    for (; this.position < this.source.length && !this.source.startsWith(SEPARATOR, this.position); this.position++) {
      const character = this.source[this.position];
      if (character === '(') open++;
      if (character === ')' && open-- === 0 && this.depth > 0) break;
    }
    return this.source.slice(start, this.position).trim();
  }

  #compile(literal: string, at: number): Pattern {
    const [, source = '', flags] = REGEX_FORM.exec(literal) ?? [];
    try {
      return toPattern(new RegExp(source, flags));
    } catch (error) {
      const reason = messageOf(error).split(': ').at(-1)?.toLowerCase();
      return this.fail(`a bad regular expression (${reason})`, { at, advice: ' If it is plain text, quote it.' });
    }
  }
}
