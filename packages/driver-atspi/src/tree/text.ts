import { cutText, type Element, TEXT_LIMIT } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';

/** Stands in a text for a child that has its own. */
export const EMBEDDED_OBJECT = '\ufffc';

/** Nothing for an object without text, and for a password. */
export async function wholeText(node: Accessible): Promise<string | undefined> {
  // Not every toolkit takes -1 for the end.
  const length = await readableLength(node);
  if (length === undefined) return undefined;
  return length ? textBetween(node, 0, length) : '';
}

export async function selectedText(node: Accessible): Promise<string | undefined> {
  if (!(await readableLength(node)) || !(await node.ask<number>('Text', 'GetNSelections'))) return undefined;
  const [from = 0, to = 0] = ((await node.askAll('Text', 'GetSelection', 'i', 0)) ?? []) as number[];
  return from === to ? undefined : textBetween(node, Math.min(from, to), Math.max(from, to));
}

/** One character past the limit shows that there is more. A reply that is too large would end the connection. */
async function textBetween(node: Accessible, from: number, to: number): Promise<string | undefined> {
  return cutText(await node.ask<string>('Text', 'GetText', 'ii', from, Math.min(to, from + TEXT_LIMIT + 1)));
}

async function readableLength(node: Accessible): Promise<number | undefined> {
  return (await node.role()) === 'password text' ? undefined : node.textLength();
}

export async function rangeOf(node: Accessible): Promise<Element['range']> {
  if (!(await node.implements('Value'))) return undefined;
  const [min, max, now] = await Promise.all(
    ['MinimumValue', 'MaximumValue', 'CurrentValue'].map((name) => node.property<number>('Value', name)),
  );
  return min === undefined || max === undefined || now === undefined ? undefined : { min, max, now };
}

/** Nothing for a spin button that holds a date or another value that is no number, and gives 0 for all three. */
export async function numberRangeOf(node: Accessible): Promise<Element['range']> {
  const range = await rangeOf(node);
  return range && (range.min !== 0 || range.max !== 0 || range.now !== 0) ? range : undefined;
}
