import { keepClipboard } from '@paneproof/api';
import { contextOf, type Desktop } from '@paneproof/engine';

/** The clipboard's owner answers for it, and may be frozen. */
const CLIPBOARD_TIMEOUT = 2000;

/** Reads the text on the user's own clipboard, and returns what puts it back. A private desktop has none to lose. */
export async function saveUserClipboard(screen: Desktop): Promise<() => Promise<void>> {
  const { clipboard, isPrivate } = contextOf(screen).driver;
  const read = (): Promise<string | undefined> =>
    clipboard.read(AbortSignal.timeout(CLIPBOARD_TIMEOUT)).catch(() => undefined);
  const saved = isPrivate ? undefined : await read();
  return async () => {
    if (saved === undefined) return;
    const signal = (): AbortSignal => AbortSignal.timeout(CLIPBOARD_TIMEOUT);
    // Writing the same text again would drop its formatting.
    if ((await read()) !== saved) await (saved ? clipboard.write(saved, signal()) : clipboard.clear(signal()));
    await keepClipboard(screen);
  };
}
