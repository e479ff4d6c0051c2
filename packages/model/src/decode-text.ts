import { invalidFile } from './errors.js';

/** UTF-8, unless a byte-order mark names UTF-16, which Windows PowerShell writes when text passes through `>`. */
export function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** The text of a file. `name` is what the error calls that file if it is not valid in its encoding. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const decoder = new TextDecoder(encodingOf(bytes), { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch (cause) {
    const message = `${name} is not valid ${decoder.encoding.toUpperCase()}. Save it again as UTF-8.`;
    throw invalidFile(message, { cause });
  }
}
