import { PaneproofError } from '@paneproof/model';

const MEBIBYTE = 1024 * 1024;

/** A state is held in memory and saved as one JSON text. Files and the registry each get this much. */
export const MAX_BYTES = 64 * MEBIBYTE;
export const MAX_ENTRIES = 10_000;
export const MAX_DEPTH = 100;

/** Counts what a state holds against the limits. */
export class Allowance {
  #bytes = 0;
  #entries = 0;

  /** Counts one file, folder, link, key or value, which is `depth` levels inside what was named. */
  take(target: string, depth: number, bytes = 0): void {
    this.#bytes += bytes;
    this.#entries += 1;
    if (this.#bytes > MAX_BYTES) throw exceeded(`${MAX_BYTES / MEBIBYTE} MiB`, target);
    if (this.#entries > MAX_ENTRIES) throw exceeded(`${MAX_ENTRIES} entries`, target);
    if (depth > MAX_DEPTH) throw exceeded(`${MAX_DEPTH} levels`, target);
  }
}

function exceeded(limit: string, target: string): PaneproofError {
  return new PaneproofError(
    'LIMIT_EXCEEDED',
    `a state holds at most ${limit}, and ${target} goes past that. Name only what the test changes.`,
  );
}
