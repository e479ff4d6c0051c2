import { isField, printable, quoted, type Rect, type State } from '@paneproof/model';
import type { Entry } from './entries.js';
import { hintOf } from './kinds.js';

const SAID_STATES = new Set<State>([
  'disabled',
  'focused',
  'checked',
  'mixed',
  'pressed',
  'selected',
  'expanded',
  'collapsed',
  'readonly',
  'invalid',
  'modal',
  'password',
]);
const LONGEST_TEXT = 200;

export const quote = (text: string): string => quoted(text, LONGEST_TEXT);

export const printRect = ({ x, y, width, height }: Rect): string => `${width} × ${height} at ${x},${y}`;

/** `textbox "Name"  # value "Ada", focused` */
export function describeEntry({ element, caption, ocrText }: Entry, more: string[] = []): string {
  const hint = caption ? undefined : hintOf(element);
  const facts = [
    ...(hint ? [`hint ${quote(hint)}`] : []),
    ...(isField(element.role) && element.value ? [`value ${quote(element.value)}`] : []),
    ...(ocrText ? [`ocr ${quote(ocrText)}`] : []),
    ...element.states.filter((state) => SAID_STATES.has(state)),
    ...more,
  ];
  const head = caption ? `${element.role} ${quote(caption)}` : element.role;
  return printable(facts.length > 0 ? `${head}  # ${facts.join(', ')}` : head);
}
