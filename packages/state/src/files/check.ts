import path from 'node:path';
import type { FileEntry, FilesState } from '@paneproof/model';
import { z } from 'zod';
import { Allowance } from '../store/allowance.js';
import { base64, checkUnique, damaged, parse, systemText } from '../store/untrusted.js';
import { FILE_MODE_BITS, FOLDER_MODE_BITS } from './disk.js';
import { isPlainName } from './plain-name.js';

const fullPath = systemText.refine((file) => path.resolve(file) === file, 'is not a full path on this system');
const mode = (most: number) => z.int().min(0).max(most);

const FILES = z.object({
  home: fullPath.optional(),
  roots: z.object({ path: fullPath, realPath: fullPath, entry: z.unknown() }).array(),
});
/** One level of it, since the depth must be limited on the way down. */
const ENTRY = z.discriminatedUnion('type', [
  z.object({ type: z.literal('special') }),
  z.object({ type: z.literal('file'), mode: mode(FILE_MODE_BITS), content: base64 }),
  z.object({ type: z.literal('link'), target: systemText.min(1), toFolder: z.boolean().catch(false) }),
  z.object({
    type: z.literal('folder'),
    mode: mode(FOLDER_MODE_BITS),
    entries: z.looseObject({ name: systemText }).array(),
  }),
]);

/** A copy of JSON from elsewhere, if it is sound. Throws `INVALID_FILE` or `LIMIT_EXCEEDED`. */
export function checkFilesState(json: unknown): FilesState {
  const allowance = new Allowance();
  const files = parse(FILES, json, 'files');
  checkUnique(
    files.roots.map(({ realPath }) => folded(realPath)),
    'files.roots',
  );
  const entryOf = (entry: unknown, file: string) => (entry === null ? null : checkEntry(entry, file, 0, allowance));
  return { ...files, roots: files.roots.map((root) => ({ ...root, entry: entryOf(root.entry, root.path) })) };
}

function folded(name: string): string {
  return process.platform === 'win32' ? name.toLowerCase() : name;
}

function checkEntry(json: unknown, file: string, depth: number, allowance: Allowance): FileEntry {
  const entry = parse(ENTRY, json, `${file}: entry`);
  allowance.take(file, depth, entry.type === 'file' ? Buffer.byteLength(entry.content, 'base64') : 0);
  if (entry.type !== 'folder') return entry;
  checkUnique(
    entry.entries.map(({ name }) => folded(name)),
    file,
  );
  const entries = entry.entries.map(({ name, ...inner }) => {
    if (!isPlainName(name)) throw damaged(`${JSON.stringify(name)} in ${file} is not a plain file name`);
    return { name, ...checkEntry(inner, path.join(file, name), depth + 1, allowance) };
  });
  return { ...entry, entries };
}
