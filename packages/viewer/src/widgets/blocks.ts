/** The data that lies in the page itself. */
import { type ComponentChild, render } from 'preact';
import { DATA_BLOCK } from '../data/page.js';
import { restoreTheme } from './buttons.js';

/** In milliseconds. An observer would be called for each of thousands of blocks. */
const POLL_INTERVAL = 10;

/** A long page is drawn before all of it has loaded, so this waits for the block. Undefined if there is none. */
export async function readBlock(id: string): Promise<string | undefined> {
  while (document.readyState === 'loading' && !document.getElementById(id)?.nextSibling)
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
  return document.getElementById(id)?.textContent ?? undefined;
}

/** Draws the page from its data. */
export async function startPage<Data>(view: (data: Data) => ComponentChild): Promise<void> {
  restoreTheme();
  const text = await readBlock(DATA_BLOCK);
  const root = document.getElementById('root') ?? document.body;
  let data: Data;
  try {
    data = JSON.parse(text ?? '');
  } catch {
    root.replaceChildren('This page is damaged or cut short.');
    return;
  }
  root.replaceChildren();
  render(view(data), root);
}

export function blobFromBase64(base64: string): Blob {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes]);
}
