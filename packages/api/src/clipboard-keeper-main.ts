/**
 * On X11, copied text is lost when the program that copied it ends. This one takes the text on its standard input,
 * prints a line once it serves it, and ends when something else is copied or the desktop goes.
 */
import { setTimeout as delay } from 'node:timers/promises';
import { contextOf } from '@paneproof/engine';
import { openDesktop } from './public.js';

const POLL = 250;

const text = Buffer.concat(await process.stdin.toArray()).toString();
const desktop = await openDesktop({ headless: false });
try {
  const { clipboard, lost } = contextOf(desktop).driver;
  await desktop.clipboard.write(text);
  process.stdout.on('error', () => {}).write('\n');
  while (clipboard.held?.() !== undefined && !lost?.aborted) await delay(POLL);
} finally {
  await desktop.close();
}
