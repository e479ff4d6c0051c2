/** How messages show what came from the app. */
import { type Element, printable, quoted } from '@paneproof/model';

export function quote(text: string): string {
  return printable(quoted(text));
}

/** `button "Save"`, or `an unnamed button`. */
export function mention({ role, name }: Element): string {
  return name ? `${role} ${quote(name)}` : `an unnamed ${role}`;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : /(x|ch)$/.test(noun) ? 'es' : 's'}`;
}
