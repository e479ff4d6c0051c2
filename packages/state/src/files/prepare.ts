import path from 'node:path';
import { type FileEntry, type FileRoot, type FilesState, invalid } from '@paneproof/model';
import type { PreparedRestore } from '../store/prepared-restore.js';
import { diffFiles } from './diff.js';
import { reading } from './disk.js';
import { absolutePaths, isSamePath, outermost, realPathOf, refuseTooWide, stepsInto } from './named-paths.js';
import { restoreRoots } from './restore.js';

/**
 * Checks a restore of `namedPaths`, and writes nothing. Each must have been captured, or lie inside a folder that was.
 * The state says only what they held: where to write comes from the caller and the disk.
 */
export function prepareFileRestore(
  state: FilesState | undefined,
  namedPaths: readonly string[],
): Promise<PreparedRestore> {
  return reading(async () => {
    const { checkFilesState } = await import('./check.js');
    const { roots } = checkFilesState(state ?? { roots: [] });
    const chosen: FileRoot[] = [];
    // Outer paths come first, so that one inside them is not looked up through a link that the restore will undo.
    for (const file of absolutePaths(namedPaths).sort((first, second) => first.length - second.length)) {
      if (chosen.some((outer) => isRestoredWith(outer, file))) continue;
      const place = { path: file, realPath: await realPathOf(file) };
      await refuseTooWide(place);
      chosen.push({ ...place, entry: capturedAt(roots, place) });
    }
    const restored = outermost(chosen);
    return {
      diff: (signal) => diffFiles({ roots: restored }, signal),
      run: (signal) => restoreRoots(restored, signal),
    };
  });
}

/** What the state holds that far down; nothing if the way there leads through a link, behind which it holds nothing. */
function descend(start: FileEntry | null, steps: readonly string[] | undefined): FileEntry | null | undefined {
  if (!steps) return undefined;
  let entry = start;
  for (const step of steps) {
    if (entry?.type === 'link') return undefined;
    const inside = entry?.type === 'folder' ? entry.entries : [];
    entry = inside.find(({ name }) => isSamePath(path.sep + name, path.sep + step)) ?? null;
  }
  return entry;
}

function isRestoredWith(outer: FileRoot, file: string): boolean {
  return descend(outer.entry, stepsInto(outer.path, file)) !== undefined;
}

function capturedAt(roots: readonly FileRoot[], place: Omit<FileRoot, 'entry'>): FileEntry | null {
  for (const root of roots) {
    const entry = descend(root.entry, stepsInto(root.realPath, place.realPath));
    if (entry !== undefined) return entry;
  }
  if (roots.some((root) => isRestoredWith(root, place.path))) {
    const message = `${place.path} now leads to ${place.realPath}, which is not where it was captured`;
    throw invalid(`${message}: a folder above it is a link that has changed`);
  }
  const held = roots.map((root) => root.path).join(', ') || 'no files';
  throw invalid(`${place.path} was not captured. The state holds ${held}.`);
}
