/** What stands in a password's place. */
export const MASK = '•••';

/** A shorter password is part of too many other texts, so it is masked only where it is a call's whole argument. */
const SHORTEST = 3;
/** Of a longer one, only the exact text is looked for. */
const LONGEST_PATTERN = 256;
/** Where source joins two literals. */
const JOINT = /(?:['"`]\s*\+\s*['"`])?/.source;
const TEXT_TYPE = /^text\/|^application\/(json|xml|x-ndjson|yaml)|\+(json|xml)\b/;
const SHORT_ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };

/** What has been typed, by whether it went into a password field. Whatever writes a file passes its text through this. */
export class TypedTexts {
  readonly #passwords = new Map<string, RegExp | undefined>();
  /** Those that are masked wherever they stand. One may be the start of another. */
  #longestFirst: string[] = [];
  readonly #plain = new Set<string>();
  readonly #listeners = new Set<(password: string) => void>();

  /** It grows with each new text, so that what was masked earlier can be masked anew. */
  get size(): number {
    return this.#passwords.size + this.#plain.size;
  }

  addPassword(text: string): void {
    if (text === '' || this.#passwords.has(text)) return;
    this.#passwords.set(text, text.length > LONGEST_PATTERN ? undefined : patternOf(text));
    if (text.length >= SHORTEST) this.#longestFirst = [...this.#longestFirst, text].sort((a, b) => b.length - a.length);
    for (const listener of this.#listeners) listener(text);
  }

  /** Only its use in source matters, so a long text, which is seldom a literal, is not kept. */
  addPlain(text: string): void {
    if (text.length <= LONGEST_PATTERN) this.#plain.add(text);
  }

  isPassword(text: string): boolean {
    return this.#passwords.has(text);
  }

  /** Whether it has been typed, and never into a password field. */
  isPlain(text: string): boolean {
    return this.#plain.has(text) && !this.isPassword(text);
  }

  /** Calls the listener with each new password before it is typed, until the returned function is called. */
  onPassword(listener: (password: string) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Masks each password, also where it is escaped as in source or JSON. The text keeps its number of lines. */
  redact(text: string): string {
    return this.#longestFirst.reduce(
      (rest, password) => rest.replaceAll(this.#passwords.get(password) ?? password, maskKeepingLines),
      text,
    );
  }

  /** As `redact`, and also masks the start of a password: an app that logs each change prints it a key at a time. */
  redactOutput(text: string): string {
    return this.#longestFirst.reduce(maskStarts, this.redact(text));
  }

  /** The same bytes, unless they are text that holds a password. */
  redactContent(content: Uint8Array, contentType: string): Uint8Array {
    if (!TEXT_TYPE.test(contentType)) return content;
    const text = new TextDecoder().decode(content);
    const redacted = this.redactOutput(text);
    return redacted === text ? content : new TextEncoder().encode(redacted);
  }

  /** A copy of plain data with each text redacted, but for the fields that are named, which hold no text of an app's. */
  redactData<T>(data: T, except: ReadonlySet<string>): T {
    const copy = (value: unknown): unknown => {
      if (typeof value === 'string') return this.redact(value);
      if (Array.isArray(value)) return value.map(copy);
      if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return value;
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, except.has(key) ? each : copy(each)]));
    };
    return this.#longestFirst.length > 0 ? (copy(data) as T) : data;
  }
}

/** One for the process: a password that one test typed may stand in the source of the next. */
export const typedTexts = new TypedTexts();

function maskKeepingLines(match: string): string {
  return MASK + match.replace(/[^\n]/g, '');
}

function patternOf(password: string): RegExp {
  return new RegExp([...password].map(spellingsOf).join(JOINT), 'g');
}

/** A character as it is, after a backslash, or by its number. */
function spellingsOf(character: string): string {
  const units = character.split('').map((unit) => unit.charCodeAt(0));
  const anyCase = (code: number, digits: number): string =>
    hex(code, digits).replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  const code = character.codePointAt(0) ?? 0;
  const short = SHORT_ESCAPES[character];
  const spellings = [
    `\\\\?${units.map((unit) => `\\u${hex(unit, 4)}`).join('')}`,
    units.map((unit) => `\\\\u${anyCase(unit, 4)}`).join(''),
    `\\\\u\\{0*${anyCase(code, 1)}\\}`,
    `\\\\x${anyCase(code, 2)}`,
    ...(short ? [`\\\\${short}`] : []),
  ];
  return `(?:${spellings.join('|')})`;
}

function hex(code: number, digits: number): string {
  return code.toString(16).padStart(digits, '0');
}

function maskStarts(text: string, password: string): string {
  const characters = [...password].slice(0, LONGEST_PATTERN).map(spellingsOf);
  const rest = characters.slice(SHORTEST).reduceRight((inner, spelling) => `(?:${spelling}${inner})?`, '');
  return text.replace(
    new RegExp(`(?<!\\w)${characters.slice(0, SHORTEST).join('')}${rest}(?!\\w)`, 'g'),
    maskKeepingLines,
  );
}
