/** Parsers for the values of options. */
import type { Size } from '@paneproof/model';
import { InvalidArgumentError } from 'commander';

const HIGHEST_PORT = 65_535;

export function parseSize(text: string): Size {
  const [, width, height] = /^(\d+)[x×](\d+)$/i.exec(text) ?? [];
  if (!width || !height) throw new InvalidArgumentError('Write it as 1280x720.');
  return { width: Number(width), height: Number(height) };
}

export function parseWholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > HIGHEST_PORT)
    throw new InvalidArgumentError(`It must be a whole number up to ${HIGHEST_PORT}.`);
  return Number(text);
}

/** For an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
