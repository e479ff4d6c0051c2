/**
 * Makes the disk match a state. Each step looks at what is there and fixes only that, so a run that was killed is
 * finished by the next. Nothing is entered before `lstat` has shown a real folder, which is what keeps links out.
 */
import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { chmod, mkdir, open, readFile, rename, rmdir, symlink, unlink } from 'node:fs/promises';
import path from 'node:path';
import type { FileEntry, FileRoot } from '@paneproof/model';
import { Attempts } from '../store/prepared-restore.js';
import { isDenied, joinBytes, look, modeOf, namesIn, newNamesIn, targetOf, typeOf, unlessMissing } from './disk.js';
import { isSamePath, realPathOf } from './named-paths.js';

type Entry<Type> = Extract<FileEntry, { type: Type }>;
/** Called before an entry is made or removed, so that its folder is there and takes writes. */
type OpenParent = () => Promise<unknown>;

const OWNER_ALL = 0o700;
const OWNER_LIST = 0o500;
const OWNER_READ_WRITE = 0o600;
const OWNER_WRITE = 0o200;
const DRAFT_DIGITS = 16;

export async function restoreRoots(roots: readonly FileRoot[], signal: AbortSignal | undefined): Promise<void> {
  const restore = new FileRestore(signal);
  for (const root of roots) await restore.root(root);
  restore.attempts.throwIfAnyFailed();
}

class FileRestore {
  readonly attempts: Attempts;
  readonly #signal: AbortSignal | undefined;

  constructor(signal: AbortSignal | undefined) {
    this.attempts = new Attempts(signal);
    this.#signal = signal;
  }

  root({ realPath, entry }: FileRoot): Promise<void> {
    return this.attempts.attempt(realPath, async () => {
      // The app has run on since the check.
      const now = await realPathOf(realPath);
      if (!isSamePath(now, realPath)) throw new Error(`it now leads to ${now}`);
      // Inside a folder, a killed run's draft goes with all else that appeared.
      if (await look(draftOf(realPath))) await unlink(draftOf(realPath));
      await this.#entry(realPath, entry, () => mkdir(path.dirname(realPath), { recursive: true }));
    });
  }

  async #entry(file: string, entry: FileEntry | null, openParent: OpenParent): Promise<void> {
    let stats = await look(file);
    if (entry?.type === 'special') {
      if (stats && typeOf(stats) === 'special') return;
      throw new Error('a socket, pipe or device cannot be made again');
    }
    if (stats && !(await canStay(file, stats, entry))) {
      await openParent();
      await this.#remove(file, (await look(path.dirname(file)))?.dev);
      stats = undefined;
    }
    if (entry?.type === 'folder') await this.#folder(file, entry, stats, openParent);
    if (entry?.type === 'file') await restoreFile(file, entry, stats, openParent);
    if (entry?.type === 'link' && !stats) {
      await openParent();
      await makeLink(file, entry);
    }
  }

  async #folder(folder: string, entry: Entry<'folder'>, found: Stats | undefined, openParent: OpenParent) {
    if (!found) {
      await openParent();
      await mkdir(folder, OWNER_ALL);
    }
    const stats = found ?? (await look(folder));
    if (!stats) throw new Error('it was removed again at once');
    let mode = modeOf(stats);
    const setMode = async (wanted: number): Promise<void> => {
      if (wanted !== mode) await chmod(folder, wanted);
      mode = wanted;
    };
    const openFolder = () => setMode(mode | OWNER_ALL);
    try {
      // Windows has no bit for entering a folder.
      if (process.platform !== 'win32') await setMode(mode | OWNER_LIST);
      // These go first: where letter case does not count, one of them may stand in a captured entry's place.
      for (const name of await newNamesIn(folder, entry.entries)) {
        await this.attempts.attempt(path.join(folder, name.toString()), async () => {
          await openFolder();
          await this.#remove(joinBytes(folder, name), stats.dev);
        });
      }
      for (const child of entry.entries) {
        const file = path.join(folder, child.name);
        await this.attempts.attempt(file, () => this.#entry(file, child, openFolder));
      }
    } finally {
      await setMode(entry.mode);
    }
  }

  async #remove(file: string | Buffer, device: number | undefined): Promise<void> {
    this.#signal?.throwIfAborted();
    const stats = await look(file);
    if (!stats?.isDirectory()) return unlessMissing(unlink(file));
    if (stats.dev !== device) throw new Error(`another filesystem is mounted on ${file}, and is left alone`);
    if ((stats.mode & OWNER_ALL) !== OWNER_ALL) await chmod(file, modeOf(stats) | OWNER_ALL);
    for (const name of await namesIn(file)) await this.#remove(joinBytes(file, name), device);
    await unlessMissing(rmdir(file));
  }
}

async function canStay(file: string, stats: Stats, entry: FileEntry | null): Promise<boolean> {
  if (typeOf(stats) !== entry?.type) return false;
  return entry.type !== 'link' || (await targetOf(file)) === entry.target;
}

/** Where a file's content is written before it takes the file's place. The same in every run. */
function draftOf(file: string): string {
  const hash = createHash('sha256').update(path.basename(file)).digest('hex').slice(0, DRAFT_DIGITS);
  return path.join(path.dirname(file), `.paneproof-${hash}`);
}

async function restoreFile(file: string, entry: Entry<'file'>, stats: Stats | undefined, openParent: OpenParent) {
  const content = Buffer.from(entry.content, 'base64');
  if (stats?.size === content.length && (await readFile(file).catch(() => undefined))?.equals(content)) {
    if (modeOf(stats) === entry.mode) return;
    // A hard link shares its mode with a file that may lie anywhere.
    if (stats.nlink === 1) return chmod(file, entry.mode);
  }
  await openParent();
  // Renaming leaves no half-written file, and writes neither through a hard link nor under an app that has it mapped.
  const draft = draftOf(file);
  const handle = await open(draft, 'wx', OWNER_READ_WRITE);
  try {
    try {
      await handle.writeFile(content);
    } finally {
      await handle.close();
    }
    await chmod(draft, entry.mode);
    // Windows does not rename over a read-only file.
    if (process.platform === 'win32' && stats && !(stats.mode & OWNER_WRITE)) await unlink(file);
    await rename(draft, file);
  } catch (error) {
    await unlessMissing(unlink(draft));
    throw error;
  }
}

async function makeLink(file: string, { target, toFolder }: Entry<'link'>): Promise<void> {
  try {
    await symlink(target, file, toFolder ? 'dir' : 'file');
  } catch (error) {
    // On Windows only a junction needs no privilege, and it takes only a full path.
    if (!toFolder || !path.isAbsolute(target) || !isDenied(error)) throw error;
    await symlink(target, file, 'junction');
  }
}
