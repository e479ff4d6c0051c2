/** Each of these can wait on the app that owns the clipboard, and gives nothing while another program has it open. */
import type { ClipboardEntry } from '@paneproof/model';
import {
  CF_BITMAP,
  CF_ENHMETAFILE,
  CF_GDIOBJLAST,
  CF_METAFILEPICT,
  CF_OWNERDISPLAY,
  CF_PALETTE,
  CF_UNICODETEXT,
  GMEM_MOVEABLE,
  HWND_MESSAGE,
} from '../bindings/constants.js';
import { gdi32, kernel32, readMemory, user32, writeMemory } from '../native/ffi.js';
import { textIn } from '../native/struct.js';
import { succeeded } from './handle.js';

/** With these OLE finds the object that was copied, which a copy of its data does not have. */
const OWNER_FORMATS = ['DataObject', 'Ole Private Data'];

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
    const bytes = bytesOf(CF_UNICODETEXT);
    return bytes ? textIn(bytes).replaceAll('\r\n', '\n') : '';
  });
}

/** An entry's format is its number, which stays the same for as long as the user is signed in. */
export function readWholeClipboard(): ClipboardEntry[] | undefined {
  return withClipboard(() => {
    const ofOwner = OWNER_FORMATS.map((name) => user32.RegisterClipboardFormatW(name));
    const entries: ClipboardEntry[] = [];
    for (let format = user32.EnumClipboardFormats(0); format; format = user32.EnumClipboardFormats(format)) {
      const data = isHandle(format) || ofOwner.includes(format) ? undefined : bytesOf(format);
      if (data) entries.push({ format: String(format), data });
    }
    return entries;
  });
}

export function writeClipboard(content: string | readonly ClipboardEntry[]): true | undefined {
  return withClipboard(() => {
    succeeded('EmptyClipboard', user32.EmptyClipboard());
    // The format ends its lines with CR LF.
    if (typeof content === 'string')
      put(CF_UNICODETEXT, Buffer.from(`${content.replace(/\r?\n/g, '\r\n')}\0`, 'utf16le'));
    else for (const { format, data } of content) put(Number(format), Buffer.from(data));
    return true;
  });
}

/** Windows makes a bitmap and its palette from `CF_DIB`, and an old metafile from an enhanced one. */
function isHandle(format: number): boolean {
  return (
    [CF_BITMAP, CF_METAFILEPICT, CF_PALETTE].includes(format) || (format >= CF_OWNERDISPLAY && format <= CF_GDIOBJLAST)
  );
}

function bytesOf(format: number): Buffer | undefined {
  const handle = user32.GetClipboardData(format);
  if (!handle) return undefined;
  if (format === CF_ENHMETAFILE) {
    const bytes = Buffer.alloc(gdi32.GetEnhMetaFileBits(handle, 0, 0));
    return gdi32.GetEnhMetaFileBits(handle, bytes.length, bytes) ? bytes : undefined;
  }
  const address = kernel32.GlobalLock(handle);
  if (!address) return undefined;
  const bytes = readMemory(address, kernel32.GlobalSize(handle));
  kernel32.GlobalUnlock(handle);
  return bytes;
}

function put(format: number, bytes: Buffer): void {
  if (format === CF_ENHMETAFILE) {
    const picture = succeeded('SetEnhMetaFileBits', gdi32.SetEnhMetaFileBits(bytes.length, bytes));
    succeeded('SetClipboardData', user32.SetClipboardData(format, picture));
    return;
  }
  const memory = succeeded('GlobalAlloc', kernel32.GlobalAlloc(GMEM_MOVEABLE, bytes.length));
  writeMemory(kernel32.GlobalLock(memory), bytes);
  kernel32.GlobalUnlock(memory);
  try {
    succeeded('SetClipboardData', user32.SetClipboardData(format, memory));
  } catch (error) {
    // The memory is the system's only once it has taken it.
    kernel32.GlobalFree(memory);
    throw error;
  }
}
