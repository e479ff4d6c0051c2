/** Prints, as JSON, where a process that starts with this environment finds the user's known folders. */
import { KF_FLAG_DONT_VERIFY } from './bindings/constants.js';
import { KNOWN_FOLDERS } from './bindings/known-folders.js';
import { guidBytes } from './native/com.js';
import { kernel32, ole32, outValue, readMemory, shell32 } from './native/ffi.js';

function pathOf(id: string): string | undefined {
  const address = outValue((target) => shell32.SHGetKnownFolderPath(guidBytes(id), KF_FLAG_DONT_VERIFY, 0, target));
  if (!address) return undefined;
  const bytes = readMemory(address, kernel32.lstrlenW(address) * Uint16Array.BYTES_PER_ELEMENT);
  ole32.CoTaskMemFree(address);
  return bytes.toString('utf16le');
}

console.log(JSON.stringify(Object.fromEntries(Object.entries(KNOWN_FOLDERS).map(([name, id]) => [name, pathOf(id)]))));
