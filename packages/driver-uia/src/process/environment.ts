export type Variables = Readonly<Record<string, string | undefined>>;

/** Environment variables, whose names Windows compares without letter case. */
export class Environment {
  readonly #entries = new Map<string, readonly [name: string, value: string]>();

  /** Later layers win, and `undefined` removes a variable. */
  constructor(...layers: Variables[]) {
    for (const [name, value] of layers.flatMap((layer) => Object.entries(layer))) {
      if (value === undefined) this.#entries.delete(name.toUpperCase());
      else this.#entries.set(name.toUpperCase(), [name, value]);
    }
  }

  get(name: string): string | undefined {
    return this.#entries.get(name.toUpperCase())?.[1];
  }

  /** As CreateProcess takes it: sorted by name, with a zero after each variable and one more at the end. */
  toBlock(): Buffer {
    const sorted = [...this.#entries].sort(([a], [b]) => (a < b ? -1 : 1));
    return Buffer.from(`${sorted.map(([, [name, value]]) => `${name}=${value}`).join('\0')}\0\0`, 'utf16le');
  }
}
