/** Keeps passwords out of the lines of source that traces and reports quote. */
import { MASK, type TypedTexts } from './typed-texts.js';

const LITERAL = /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\]|\\[\s\S])*`/.source;
const TYPED = new RegExp(`(\\.(fill|pressSequentially|type|press|down|up)\\(\\s*)(${LITERAL})`, 'g');
const NAMED_AS_SECRET = new RegExp(
  `((?:password|passwd|passphrase|\\bpass|pwd|secret)\\w{0,40}['"]?\\s*(?::\\s*string\\s*)?[:=]\\s*)(${LITERAL})`,
  'gi',
);
const KEY_METHODS = new Set(['press', 'down', 'up']);

/** Masks what is known to be a password. */
export function redactSource(source: string, texts: TypedTexts): string {
  return maskTyped(texts.redact(source), (text) => texts.isPassword(text));
}

/**
 * Also masks what may be one, since a test that has not got that far, or one in another process, may type it: a literal
 * that a call types, until it has gone into a plain field, and a literal that is named as a password.
 */
export function redactSourceWarily(source: string, texts: TypedTexts): string {
  const masked = maskTyped(texts.redact(source), (text, method) => {
    const isNamedKey = KEY_METHODS.has(method) && [...text].length > 1;
    return text !== '' && !isNamedKey && !texts.isPlain(text);
  });
  return masked.replace(NAMED_AS_SECRET, (_, name: string, literal: string) => name + mask(literal));
}

function maskTyped(source: string, isSecret: (text: string, method: string) => boolean): string {
  return source.replace(TYPED, (whole, call: string, method: string, literal: string) =>
    isSecret(textOf(literal), method) ? call + mask(literal) : whole,
  );
}

function mask(literal: string): string {
  return literal.charAt(0) + MASK + literal.replace(/[^\n]/g, '') + literal.charAt(0);
}

/** It knows the common escapes. A literal with another equals no typed text, so it stays masked. */
function textOf(literal: string): string {
  const escapes: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
  return literal.slice(1, -1).replace(/\\([nrt'"`\\])/g, (_, letter: string) => escapes[letter] ?? letter);
}
