/** Changes as text. */
import { inspect } from 'node:util';
import { quoted, type StateChange, type StateValue, shorten, typedTexts } from '@paneproof/model';

const SIGNS = { changed: '~', added: '+', removed: '-' } as const;
/** Of two long texts, this much is shown before the place where they part. */
const LEAD = 20;
const UNMASKED_FIELDS = new Set(['kind', 'property']);

/** One line, such as `~ textbox:Name value: "" → "Ada"`. */
export function printChange(change: StateChange): string {
  const { kind, target, property, before, after } = withoutPasswords(change);
  const subject = [SIGNS[kind], target, property].filter(Boolean).join(' ');
  const values = fromWhereTheyPart(before, after).filter((value) => value !== undefined);
  const line = values.length > 0 ? `${subject}: ${values.map(printValue).join(' → ')}` : subject;
  // A file's name may hold a line break or an escape sequence.
  return line.replace(/\p{Cc}/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function withoutPasswords(change: StateChange): StateChange {
  return typedTexts.redactData(change, UNMASKED_FIELDS);
}

function printValue(value: StateValue): string {
  return typeof value === 'string' ? quoted(value) : shorten(JSON.stringify(value));
}

function fromWhereTheyPart(before?: StateValue, after?: StateValue): (StateValue | undefined)[] {
  if (typeof before !== 'string' || typeof after !== 'string') return [before, after];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const isLong = shorten(before) !== before || shorten(after) !== after;
  return isLong && same > LEAD ? [before, after].map((text) => `…${text.slice(same - LEAD)}`) : [before, after];
}

/** The changes without passwords, in an array that equals a plain one, but prints as a change a line. */
export function printable(found: StateChange[]): StateChange[] {
  const changes = found.map(withoutPasswords);
  const value = (): string => changes.map(printChange).join('\n') || 'no changes';
  return Object.defineProperties(changes, { toString: { value }, [inspect.custom]: { value } });
}

/** The clipboard may hold a password, so a diff tells only how much text there is. */
export function clipboardChanges(before: string, after: string): StateChange[] {
  const redacted = (text: string): string => (text ? `(text of length ${text.length})` : '(empty)');
  if (before === after) return [];
  return [{ kind: 'changed', target: 'clipboard', property: 'text', before: redacted(before), after: redacted(after) }];
}
