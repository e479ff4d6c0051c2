/** Colours, and text that is safe to print. */
import { stripVTControlCharacters, styleText } from 'node:util';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
/** Every control character but a tab or a line feed, and the colour codes that are let through. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it is for
const CONTROL = /\x1b\[[\d;]*m|[^\P{Cc}\t\n]/gu;

type Style = 'red' | 'green' | 'yellow' | 'cyan' | 'dim';

export function hasColor(): boolean {
  const { FORCE_COLOR: forced } = process.env;
  if (forced !== undefined) return forced !== '0' && forced !== 'false';
  return process.stdout.isTTY === true && process.stdout.hasColors();
}

export function paint(style: Style, text: string): string {
  return hasColor() ? styleText(style, text, { validateStream: false }) : text;
}

export const withoutColor = stripVTControlCharacters;

/** Writes a character as `\x1b`. */
export function escapeCharacter(character: string): string {
  const code = character.charCodeAt(0).toString(16);
  return code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u${code.padStart(4, '0')}`;
}

/** Keeps lines and colours, and spells out whatever else a terminal would act on. */
export function printable(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(CONTROL, (found) => (found.length === 1 ? escapeCharacter(found) : hasColor() ? found : ''));
}

/** Spells out every control character, so that a title stays one plain line. */
export function oneLine(text: string): string {
  return text.replace(/\p{Cc}/gu, escapeCharacter);
}

export function indent(text: string, spaces: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}

export function formatTime(milliseconds: number): string {
  if (milliseconds < SECOND) return `${Math.round(milliseconds)}ms`;
  return milliseconds < MINUTE ? `${(milliseconds / SECOND).toFixed(1)}s` : `${(milliseconds / MINUTE).toFixed(1)}m`;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
