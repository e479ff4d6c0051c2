import path from 'node:path';
import type { FileEntry, FileRoot, FilesState } from '@paneproof/model';
import { Allowance } from '../store/allowance.js';
import { asBase64, asList, asRecord, asText, asWholeNumber, checkUnique, damaged } from '../store/untrusted.js';
import { FILE_MODE_BITS, FOLDER_MODE_BITS } from './disk.js';

const LONGEST_NAME = 255;
/** Separators, drives and streams; what Windows would strip from the end; and its devices. */
const NOT_PLAIN_ON_WINDOWS = /[\\:*?"<>|]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** Whether the name can only mean one entry, directly inside its folder. On Linux a backslash is a letter like any. */
export function isPlainName(name: string, platform = process.platform): boolean {
  if (['', '.', '..'].includes(name) || name.includes('/') || name.length > LONGEST_NAME) return false;
  return platform !== 'win32' || !NOT_PLAIN_ON_WINDOWS.test(name);
}

/** A copy of JSON from elsewhere, if it is sound. Throws `INVALID_FILE` or `LIMIT_EXCEEDED`. */
export function checkFilesState(json: unknown): FilesState {
  const allowance = new Allowance();
  const roots = asList(asRecord(json, 'files').roots, 'files.roots').map((each): FileRoot => {
    const root = asRecord(each, 'an item of files.roots');
    const file = asAbsolutePath(root.path);
    const entry = root.entry === null ? null : checkEntry(root.entry, file, 0, allowance);
    return { path: file, realPath: asAbsolutePath(root.realPath), entry };
  });
  checkUnique(
    roots.map(({ realPath }) => folded(realPath)),
    'files.roots',
  );
  const { home } = asRecord(json, 'files');
  return home === undefined ? { roots } : { home: asAbsolutePath(home), roots };
}

function folded(name: string): string {
  return process.platform === 'win32' ? name.toLowerCase() : name;
}

function asAbsolutePath(value: unknown): string {
  const file = asText(value, 'a path in files');
  if (path.resolve(file) !== file) throw damaged(`${JSON.stringify(file)} is not a full path on this system`);
  return file;
}

function checkEntry(json: unknown, file: string, depth: number, allowance: Allowance): FileEntry {
  const entry = asRecord(json, file);
  const { type, content } = entry;
  allowance.take(file, depth, typeof content === 'string' ? Buffer.byteLength(content, 'base64') : 0);
  switch (type) {
    case 'special':
      return { type };
    case 'file': {
      const mode = asWholeNumber(entry.mode, FILE_MODE_BITS, `the mode of ${file}`);
      return { type, mode, content: asBase64(content, `the content of ${file}`) };
    }
    case 'link': {
      const target = asText(entry.target, `the target of ${file}`);
      if (target === '') throw damaged(`the link ${file} has no target`);
      return { type, target, toFolder: entry.toFolder === true };
    }
    case 'folder': {
      const entries = asList(entry.entries, `the inside of ${file}`).map((each) => {
        const name = asText(asRecord(each, `an entry of ${file}`).name, `a name in ${file}`);
        if (!isPlainName(name)) throw damaged(`${JSON.stringify(name)} in ${file} is not a plain file name`);
        return { name, ...checkEntry(each, path.join(file, name), depth + 1, allowance) };
      });
      checkUnique(
        entries.map(({ name }) => folded(name)),
        file,
      );
      return { type, mode: asWholeNumber(entry.mode, FOLDER_MODE_BITS, `the mode of ${file}`), entries };
    }
    default:
      throw damaged(`${file} has the unknown type ${JSON.stringify(type)}`);
  }
}
