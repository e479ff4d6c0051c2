import type { Rect } from '@paneproof/model';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's codes start with one
const TERMINAL_CODE = /\x1b\[[\d;?]*[a-zA-Z]/g;

export function formatDuration(milliseconds: number): string {
  if (milliseconds < SECOND) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < MINUTE) return `${(milliseconds / SECOND).toFixed(1)} s`;
  return `${Math.floor(milliseconds / MINUTE)} min ${Math.floor((milliseconds % MINUTE) / SECOND)} s`;
}

/** A time since the start of a trace. */
export const formatOffset = (milliseconds: number): string => `${(milliseconds / SECOND).toFixed(2)} s`;

export const formatDate = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const formatRect = ({ x, y, width, height }: Rect): string => `${width}×${height} at ${x}, ${y}`;

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

export const baseName = (file: string): string => file.split(/[\\/]/).at(-1) ?? file;

export const withoutColor = (text: string): string => text.replace(TERMINAL_CODE, '');

export const firstLine = (text: string): string => withoutColor(text).trim().split('\n', 1)[0] ?? '';

/** Whether the text holds every word of a search. */
export function fitsSearch(text: string, search: string): boolean {
  const folded = text.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => folded.includes(word));
}
