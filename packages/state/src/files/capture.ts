import { isUtf8 } from 'node:buffer';
import { readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import {
  type FileEntry,
  type FileRoot,
  type FilesState,
  invalid,
  type NamedFileEntry,
  unsupported,
} from '@paneproof/model';
import { Allowance } from '../store/allowance.js';
import { look, modeOf, namesIn, reading, targetOf, typeOf, unlessMissing } from './disk.js';
import { absolutePaths, outermost, type Place, realPathOf, refuseTooWide, stepsInto } from './named-paths.js';
import { isPlainName } from './plain-name.js';

/** Reads the named files and folders, with their content, into plain JSON. A path need not exist. */
export function captureFiles(paths: readonly string[], signal?: AbortSignal): Promise<FilesState> {
  return reading(async () => {
    const places: Place[] = [];
    for (const file of absolutePaths(paths)) places.push({ path: file, realPath: await realPathOf(file) });
    for (const place of places) {
      await refuseTooWide(place);
      await refuseLinkOut(place, places);
      await refusePattern(place);
    }
    const allowance = new Allowance();
    const roots: FileRoot[] = [];
    for (const place of outermost(places)) {
      roots.push({ ...place, entry: (await captureEntry(place.realPath, 0, allowance, signal)) ?? null });
    }
    return { roots };
  });
}

/** A path need not exist, so a pattern would pass for one and guard nothing. */
async function refusePattern(place: Place): Promise<void> {
  if (/[*?]/.test(place.path) && !(await look(place.realPath)))
    throw invalid(`${place.path} is not expanded as a pattern. Name its folder.`);
}

/** Whoever names a link means what is behind it, and would get a state that guards none of that. */
async function refuseLinkOut(place: Place, places: readonly Place[]): Promise<void> {
  if (!(await look(place.realPath))?.isSymbolicLink()) return;
  const target = await unlessMissing(realpath(place.realPath));
  if (target === undefined) return;
  await refuseTooWide({ path: place.path, realPath: target });
  if (places.some((other) => stepsInto(other.realPath, target))) return;
  throw invalid(`${place.path} is a link, and no link is followed. Name ${target} too.`);
}

async function captureEntry(
  file: string,
  depth: number,
  allowance: Allowance,
  signal: AbortSignal | undefined,
): Promise<FileEntry | undefined> {
  signal?.throwIfAborted();
  const stats = await look(file);
  if (!stats) return undefined;
  const type = typeOf(stats);
  allowance.take(file, depth, type === 'file' ? stats.size : 0);
  switch (type) {
    case 'special':
      return { type };
    case 'file': {
      const content = await unlessMissing(readFile(file, 'base64'));
      return content === undefined ? undefined : { type, mode: modeOf(stats), content };
    }
    case 'link': {
      const target = await unlessMissing(targetOf(file));
      const behind = await stat(file).catch(() => undefined);
      return target === undefined ? undefined : { type, target, toFolder: behind?.isDirectory() ?? false };
    }
    case 'folder': {
      const entries: NamedFileEntry[] = [];
      for (const bytes of await namesIn(file)) {
        const name = bytes.toString();
        if (!isUtf8(bytes) || !isPlainName(name)) {
          throw unsupported(`a state cannot hold the name ${JSON.stringify(name)} in ${file}`);
        }
        const entry = await captureEntry(path.join(file, name), depth + 1, allowance, signal);
        if (entry) entries.push({ name, ...entry });
      }
      return { type, mode: modeOf(stats), entries };
    }
  }
}
