/**
 * Whether a drag is over something that would not take it. Inside one app, toolkits send no XDND message that could be
 * overheard, but all of them show the user the answer with the cursor.
 */
import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import type { XConnection } from './connection.js';
import type { Cursor } from './library.js';

/** The last is Xcursor's name for the bitmap that Java draws. */
const REFUSING = ['dnd-none', 'dnd-no-drop', 'no-drop', 'not-allowed', 'forbidden', '03b6e0fcb3499374a867c041f52298f0'];
const ACCEPTING = ['dnd-move', 'dnd-copy', 'dnd-link', 'dnd-ask', 'move', 'copy', 'alias', 'default', 'left_ptr'];
const THEME_FOLDERS = ['/usr/share/icons', path.join(homedir(), '.icons'), path.join(homedir(), '.local/share/icons')];

export async function refusesDrop(x: XConnection, signal: AbortSignal): Promise<boolean> {
  const { fixes } = x.extensions;
  const source = await x.request('GetSelectionOwner', [x.atoms.XdndSelection], signal);
  if (!fixes || !source) return false;
  const { cursorName, cursorImage } = await x.ask<Cursor>((_, reply) => fixes.GetCursorImageAndName(reply), signal);
  if (cursorName) return REFUSING.includes(cursorName);
  // Chromium gives its cursors no name. Some themes have one picture for both answers, which then tells nothing.
  return (await isInTheme(cursorImage, REFUSING)) && !(await isInTheme(cursorImage, ACCEPTING));
}

/** A cursor's file holds its pixels as the server gives them. */
async function isInTheme(pixels: Buffer, names: string[]): Promise<boolean> {
  if (pixels.every((byte) => byte === 0)) return false;
  for (const folder of THEME_FOLDERS) {
    for (const theme of await readdir(folder).catch(() => [])) {
      const files = names.map((name) => readFile(path.join(folder, theme, 'cursors', name)).catch(() => undefined));
      if ((await Promise.all(files)).some((file) => file?.includes(pixels))) return true;
    }
  }
  return false;
}
