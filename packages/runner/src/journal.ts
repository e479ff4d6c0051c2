/**
 * A run's record of what it wrote to an output folder. The next run removes that, and nothing else. Each run has a
 * journal of its own in each output folder, so that runs which share one need no lock.
 */

import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { unlessFails } from '@paneproof/model';
import type { FoundFile } from '@paneproof/state';

const JOURNAL_NAME = /^\.paneproof-run-(\d+)-[0-9a-f-]{36}\.jsonl$/;

/** Each `name` is a path from the output folder, with slashes. */
export type JournalEntry =
  /** A test's folder, which did not exist as the test started. `inPlaceOf` is its usual name, if that was taken. */
  | { type: 'folder'; name: string; inPlaceOf?: string }
  /** A path that a test was given to write to. Of a run that is killed, no more is known. */
  | { type: 'path'; name: string }
  /** Takes the place of all other entries as the run ends: the stamp of each file that it leaves, by name. */
  | { type: 'end'; stamps: Record<string, string> };

export function newJournalName(): string {
  return `.paneproof-run-${process.pid}-${randomUUID()}.jsonl`;
}

/** The process that writes this journal. Nothing if the name is not a journal's. */
export function pidOfJournal(name: string): number | undefined {
  const pid = JOURNAL_NAME.exec(name)?.[1];
  return pid === undefined ? undefined : Number(pid);
}

/** Differs once someone edits or replaces the file. */
export function stampOf({ stats }: FoundFile): string {
  return stats.isDirectory() ? 'folder' : `${stats.size} ${stats.mtimeNs}`;
}

export function lineOf(entry: JournalEntry): string {
  return `${JSON.stringify(entry)}\n`;
}

export function addToJournal(journal: string, entry: JournalEntry): void {
  // A test that writes nothing must pass on a full or read-only disk. One that writes gets its own error.
  unlessFails('writing the journal', () => {
    mkdirSync(path.dirname(journal), { recursive: true });
    appendFileSync(journal, lineOf(entry));
  });
}

export function readJournal(journal: string): JournalEntry[] {
  let text = '';
  try {
    text = readFileSync(journal, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  return text.split('\n').flatMap((line) => {
    try {
      const entry = JSON.parse(line);
      return (entry.type === 'end' ? entry.stamps : typeof entry.name === 'string') ? [entry] : [];
    } catch {
      // A kill or a full disk cut this line short.
      return [];
    }
  });
}
