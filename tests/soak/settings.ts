/** What the command tells the runner's workers, and what they write down for it. */
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

export interface Settings {
  runs: number;
  seed: number;
  /** Regular expressions for the names of forms, and of scenarios. */
  forms: string;
  grep: string;
  /** One run in this many has a kill; none with 0. */
  killEvery: number;
  /** For the journals, and for the traces of failed runs. */
  output: string;
  /** A new folder, which is the runner's TMPDIR. */
  temporary: string;
}

export const SETTINGS_VARIABLE = 'PANEPROOF_SOAK';

export function readSettings(): Settings {
  const text = process.env[SETTINGS_VARIABLE];
  if (!text) throw new Error('Start these tests with: npm run soak');
  return JSON.parse(text);
}

/** Several processes may add to it, and one that dies loses nothing. */
export function journal<Entry>(output: string, name: string) {
  const file = path.join(output, `${name}.jsonl`);
  return {
    add: (entry: Entry) => appendFileSync(file, `${JSON.stringify(entry)}\n`),
    read: (): Entry[] =>
      (existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : []).map((line) => JSON.parse(line)),
  };
}
