/** Each of these can wait on the app that owns the clipboard, and gives nothing while another program has it open. */
import { CF_UNICODETEXT, GMEM_MOVEABLE, HWND_MESSAGE } from '../bindings/constants.js';
import { kernel32, readMemory, user32, writeMemory } from '../native/ffi.js';
import { textIn } from '../native/struct.js';
import { succeeded } from './handle.js';

function withClipboard<T>(work: () => T): T | undefined {
  // Setting data needs a window as the owner. It must not outlive the call: this thread would never answer its messages.
  const owner = user32.CreateWindowExW(0, 'Static', '', 0, 0, 0, 0, 0, HWND_MESSAGE, 0, 0, 0);
  try {
    if (!user32.OpenClipboard(owner)) return undefined;
    try {
      return work();
    } finally {
      user32.CloseClipboard();
    }
  } finally {
    user32.DestroyWindow(owner);
  }
}

export function readClipboard(): string | undefined {
  return withClipboard(() => {
    const memory = user32.GetClipboardData(CF_UNICODETEXT);
    const address = memory && kernel32.GlobalLock(memory);
    if (!address) return '';
    const text = textIn(readMemory(address, kernel32.GlobalSize(memory)));
    kernel32.GlobalUnlock(memory);
    return text.replaceAll('\r\n', '\n');
  });
}

/** Without text, leaves it empty. */
export function writeClipboard(text: string | undefined): true | undefined {
  return withClipboard(() => {
    succeeded('EmptyClipboard', user32.EmptyClipboard());
    if (text === undefined) return true;
    // The format ends its lines with CR LF.
    const bytes = Buffer.from(`${text.replace(/\r?\n/g, '\r\n')}\0`, 'utf16le');
    const memory = succeeded('GlobalAlloc', kernel32.GlobalAlloc(GMEM_MOVEABLE, bytes.length));
    writeMemory(kernel32.GlobalLock(memory), bytes);
    kernel32.GlobalUnlock(memory);
    try {
      succeeded('SetClipboardData', user32.SetClipboardData(CF_UNICODETEXT, memory));
    } catch (error) {
      // The memory is the system's only once it has taken it.
      kernel32.GlobalFree(memory);
      throw error;
    }
    return true;
  });
}
