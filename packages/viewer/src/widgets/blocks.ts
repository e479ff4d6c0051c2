/** The data that lies in the page itself. */
import { type ComponentChild, render } from 'preact';
import { DATA_BLOCK } from '../data/page.js';

export function readBlock(id: string): string | undefined {
  return document.getElementById(id)?.textContent ?? undefined;
}

/** Draws the page from its data. */
export function startPage<Data>(view: (data: Data) => ComponentChild): void {
  const root = document.getElementById('root') ?? document.body;
  let data: Data;
  try {
    data = JSON.parse(readBlock(DATA_BLOCK) ?? '');
  } catch {
    root.replaceChildren('This page is damaged or cut short.');
    return;
  }
  root.replaceChildren();
  render(view(data), root);
}
