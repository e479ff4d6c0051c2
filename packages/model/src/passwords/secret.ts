import { invalid } from '../errors.js';
import { SHORTEST_MASKED, typedTexts } from './typed-texts.js';

/**
 * Returns the text, and from now on masks it in all that paneproof writes: messages, steps, attachments, traces and
 * reports. Use it for a token, or for a password that a test has not typed yet.
 */
export function secret(text: string): string {
  if (typeof text !== 'string') throw invalid(`secret: the text must be a string, not ${typeof text}`);
  if (text !== '' && text.length < SHORTEST_MASKED) {
    const message = `secret: a text of under ${SHORTEST_MASKED} characters is part of too many others to be masked`;
    throw invalid(message);
  }
  typedTexts.addPassword({ text });
  return text;
}
