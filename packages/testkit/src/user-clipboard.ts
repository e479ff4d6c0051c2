import { isDeepStrictEqual } from 'node:util';
import { keepClipboard } from '@paneproof/api';
import { contextOf, type Desktop } from '@paneproof/engine';
import { type ClipboardDriver, type ClipboardEntry, ignoreError } from '@paneproof/model';

/** The clipboard's owner answers for it, and may be frozen. */
const CLIPBOARD_TIMEOUT = 5000;

/** Reads all that is on the user's own clipboard, and returns what puts it back. A private desktop has none to lose. */
export async function saveUserClipboard(screen: () => Promise<Desktop>): Promise<() => Promise<void>> {
  const { clipboard, isPrivate } = contextOf(await screen()).driver;
  const saved = isPrivate ? undefined : await contentsOf(clipboard);
  return async () => {
    if (!saved) return;
    // After a teardown that hung, this is a new one.
    const desktop = await screen();
    const now = contextOf(desktop).driver.clipboard;
    // The app that copied can do more with its own data than with our copy of it.
    if (!isDeepStrictEqual(await contentsOf(now), saved))
      await now.writeAll(saved, AbortSignal.timeout(CLIPBOARD_TIMEOUT));
    await keepClipboard(desktop);
  };
}

function contentsOf(clipboard: ClipboardDriver): Promise<ClipboardEntry[] | undefined> {
  return clipboard.readAll(AbortSignal.timeout(CLIPBOARD_TIMEOUT)).catch(ignoreError('saving the clipboard'));
}
