/** Each desktop has a home folder of its own, so what was captured in one belongs in that of the next. */
import path from 'node:path';
import type { FilesState } from '@paneproof/model';
import { realPathOf, stepsInto } from './named-paths.js';

/** The same state, with the paths in the home folder of its capture moved into this one. */
export async function inHome(state: FilesState, home: string): Promise<FilesState> {
  if (state.home === undefined || state.home === home) return state;
  const roots = [];
  for (const root of state.roots) {
    const steps = stepsInto(state.home, root.path);
    const moved = steps && path.join(home, ...steps);
    roots.push(moved ? { ...root, path: moved, realPath: await realPathOf(moved) } : root);
  }
  return { home, roots };
}
