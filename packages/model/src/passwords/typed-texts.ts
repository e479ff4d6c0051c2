import { normalizeText } from '../names.js';
import { base64Pattern, startsPattern, unfinishedPattern, wholePattern } from './patterns.js';

/** What stands in a password's place. */
export const MASK = '•••';

/** A shorter password is part of too many other texts, so it is masked only where it is a call's whole argument. */
export const SHORTEST_MASKED = 3;
/** A longer one is looked for as it is, and its other spellings in parts of this length. */
const LONGEST_PATTERN = 256;
/** Enough for a token or a private key. */
const MOST_PARTS = 16;
/** Stands where the start of an app's output was dropped. The rest may begin inside a password. */
export const DROPPED_MARK = /^\[(\d+) earlier characters dropped\]\n/;
const CUT_LINE = new RegExp(`(?<=${DROPPED_MARK.source}).{1,${LONGEST_PATTERN}}`);
const TEXT_TYPE = /^text\/|^application\/(json|xml|x-ndjson|yaml)|\+(json|xml)\b/;

export interface Password {
  text: string;
  /** Set for the keys that have been pressed so far, which more may follow. */
  unfinished?: boolean;
}

/** What has been typed, by whether it went into a password field. Whatever writes a file passes its text through this. */
export class TypedTexts {
  readonly #passwords = new Map<string, Password>();
  readonly #plain = new Set<string>();
  readonly #listeners = new Set<(password: Password) => void>();
  /** The longest first, since one password may be the start of another. */
  readonly #patterns: { length: number; whole: (RegExp | string)[]; starts: RegExp }[] = [];
  #version = 0;

  /** It changes with each new text, so that what was masked earlier can be masked anew. */
  get version(): number {
    return this.#version;
  }

  get passwordCount(): number {
    return this.#passwords.size;
  }

  addPassword(password: Password): void {
    const { text, unfinished } = password;
    const known = this.#passwords.get(text);
    if (text === '' || (known && (unfinished || !known.unfinished))) return;
    this.#passwords.set(text, password);
    this.#version++;
    // Names and messages have their white space collapsed.
    for (const spelling of new Set([text, normalizeText(text)])) this.#addPatterns(spelling, unfinished);
    for (const listener of this.#listeners) listener(password);
  }

  #addPatterns(text: string, unfinished: boolean | undefined): void {
    if (text.length < SHORTEST_MASKED) return;
    const parts = partsOf(text);
    const whole = [
      ...(text.length > LONGEST_PATTERN ? [text] : []),
      ...parts.map(unfinished ? unfinishedPattern : wholePattern),
      ...parts.flatMap((part) => base64Pattern(part) ?? []),
    ];
    const starts = startsPattern(text.slice(0, LONGEST_PATTERN), SHORTEST_MASKED);
    this.#patterns.push({ length: text.length, whole, starts });
    this.#patterns.sort((a, b) => b.length - a.length);
  }

  /** Only its use in source matters, so a long text, which is seldom a literal, is not kept. */
  addPlain(text: string): void {
    if (text.length > LONGEST_PATTERN || this.#plain.has(text)) return;
    this.#plain.add(text);
    this.#version++;
  }

  isPassword(text: string): boolean {
    return this.#passwords.has(text);
  }

  /** Whether it has been typed, and never into a password field. */
  isPlain(text: string): boolean {
    return this.#plain.has(text) && !this.isPassword(text);
  }

  /** Whether a plain text that was put together from several parts starts with this one. */
  startsPlain(start: string): boolean {
    return [...this.#plain].some((text) => text.startsWith(start) && this.isPlain(text));
  }

  /** Calls the listener with each new password before it is typed, until the returned function is called. */
  onPassword(listener: (password: Password) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Masks each password, also where it is escaped or encoded. The text keeps its number of lines. */
  redact(text: string): string {
    const patterns = this.#patterns.flatMap(({ whole }) => whole);
    return patterns.reduce<string>((rest, pattern) => rest.replaceAll(pattern, maskKeepingLines), text);
  }

  /** As `redact`, and also masks the start of a password: an app that logs each change prints it a key at a time. */
  redactOutput(text: string): string {
    const whole = this.#patterns.length > 0 ? this.redact(text).replace(CUT_LINE, MASK) : text;
    return this.#patterns.reduce((rest, { starts }) => rest.replaceAll(starts, maskKeepingLines), whole);
  }

  /** The same bytes, unless they are text that holds a password. */
  redactContent(content: Uint8Array, contentType: string): Uint8Array {
    if (!TEXT_TYPE.test(contentType)) return content;
    const text = new TextDecoder().decode(content);
    const redacted = this.redactOutput(text);
    return redacted === text ? content : new TextEncoder().encode(redacted);
  }

  /** Plain data with each text redacted, but for the fields that are named, which hold no text of an app's. */
  redactData<T>(data: T, except: ReadonlySet<string>): T {
    const copy = (value: unknown): unknown => {
      if (typeof value === 'string') return this.redact(value);
      if (Array.isArray(value)) return value.map(copy);
      if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return value;
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, except.has(key) ? each : copy(each)]));
    };
    return this.#patterns.length > 0 ? (copy(data) as T) : data;
  }
}

/** One for the process: a password that one test typed may stand in the source of the next. */
export const typedTexts = new TypedTexts();

/** Of about the same length, so that none is short enough to turn up by chance. */
function partsOf(text: string): string[] {
  const characters = [...text.slice(0, LONGEST_PATTERN * MOST_PARTS)];
  const count = Math.ceil(characters.length / LONGEST_PATTERN);
  const length = Math.ceil(characters.length / count);
  return Array.from({ length: count }, (_, at) => characters.slice(at * length, (at + 1) * length).join(''));
}

function maskKeepingLines(match: string): string {
  return MASK + match.replace(/[^\n]/g, '');
}
