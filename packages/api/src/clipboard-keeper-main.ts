/**
 * On X11, what was copied is lost when the program that copied it ends. This one takes the entries on its standard input,
 * prints a line once it serves them, and ends when something else is copied or the desktop goes.
 */
import { setTimeout as delay } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { contextOf } from '@paneproof/engine';
import type { ClipboardEntry } from '@paneproof/model';
import { openDesktop } from './public.js';

const POLL = 250;
const WRITE_TIMEOUT = 5000;

const entries: ClipboardEntry[] = deserialize(Buffer.concat(await process.stdin.toArray()));
const desktop = await openDesktop({ headless: false });
try {
  const {
    driver: { clipboard },
    lost,
  } = contextOf(desktop).connection;
  await clipboard.writeAll(entries, AbortSignal.timeout(WRITE_TIMEOUT));
  process.stdout.on('error', () => {}).write('\n');
  while ((await clipboard.held?.()) && !lost.aborted) await delay(POLL);
} finally {
  await desktop.close();
}
