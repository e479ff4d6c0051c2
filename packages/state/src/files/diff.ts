import type { Stats } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { FileEntry, FilesState, StateChange, StateValue } from '@paneproof/model';
import { MAX_BYTES } from '../store/allowance.js';
import { fingerprint } from '../store/fingerprint.js';
import { isDenied, joinBytes, look, modeOf, newNamesIn, reading, targetOf, typeOf, unlessMissing } from './disk.js';

const OCTAL = 8;
const MODE_DIGITS = 3;

/** How the disk differs from the state. A folder that was added or removed is one change. No content is shown. */
export function diffFiles(state: FilesState, signal?: AbortSignal): Promise<StateChange[]> {
  return reading(async () => {
    const changes: StateChange[] = [];
    for (const root of state.roots) {
      for await (const change of differences(root.path, root.entry, signal)) changes.push(change);
    }
    return changes;
  });
}

function changed(target: string, property: string, before: StateValue, after: StateValue): StateChange {
  return { kind: 'changed', target, property, before, after };
}

function printMode(mode: number): string {
  return mode.toString(OCTAL).padStart(MODE_DIGITS, '0');
}

async function* differences(file: string, entry: FileEntry | null, signal?: AbortSignal): AsyncGenerator<StateChange> {
  signal?.throwIfAborted();
  const stats = await look(file);
  if (!stats || !entry) {
    if (stats) yield { kind: 'added', target: file, after: typeOf(stats) };
    if (entry) yield { kind: 'removed', target: file, before: entry.type };
    return;
  }
  if (typeOf(stats) !== entry.type) {
    yield changed(file, 'type', entry.type, typeOf(stats));
    return;
  }
  const hasNewMode = 'mode' in entry && entry.mode !== modeOf(stats);
  if (hasNewMode) yield changed(file, 'mode', printMode(entry.mode), printMode(modeOf(stats)));
  try {
    yield* differencesInside(file, entry, stats, signal);
  } catch (error) {
    // The new mode keeps us out, and has been reported.
    if (!hasNewMode || !isDenied(error)) throw error;
  }
}

async function* differencesInside(
  file: string,
  entry: FileEntry,
  stats: Stats,
  signal?: AbortSignal,
): AsyncGenerator<StateChange> {
  if (entry.type === 'link') {
    const target = await targetOf(file);
    if (target !== entry.target) yield changed(file, 'target', entry.target, target);
  } else if (entry.type === 'file') {
    const before = Buffer.from(entry.content, 'base64');
    const after = stats.size > MAX_BYTES ? undefined : await unlessMissing(readFile(file));
    if (after?.equals(before)) return;
    yield changed(file, 'content', fingerprint(before), after ? fingerprint(after) : `${stats.size} bytes`);
  } else if (entry.type === 'folder') {
    for (const child of entry.entries) yield* differences(path.join(file, child.name), child, signal);
    for (const name of await newNamesIn(file, entry.entries)) {
      const added = await look(joinBytes(file, name));
      if (added) yield { kind: 'added', target: path.join(file, name.toString()), after: typeOf(added) };
    }
  }
}
