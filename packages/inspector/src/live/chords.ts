import type { KeyInput } from '@paneproof/model';

/** As `press` takes it. */
export function chordOf({ key, modifiers }: KeyInput): string {
  const name = key && ('name' in key ? key.name : key.character === ' ' ? 'Space' : key.character);
  return [...modifiers, name].join('+');
}

/** Nothing for a named key or a shortcut. */
export function characterOf({ key, modifiers }: KeyInput): string | undefined {
  return key && 'character' in key && modifiers.length === 0 ? key.character : undefined;
}

export function keysOf(text: string): KeyInput[] {
  return [...text.replace(/\r\n?/g, '\n')].map((character) => ({
    type: 'key',
    key: character === '\n' ? { name: 'Enter' } : character === '\t' ? { name: 'Tab' } : { character },
    modifiers: [],
  }));
}
