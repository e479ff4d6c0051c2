import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { invalid, invalidFile, messageOf } from '@paneproof/model';

/** Throws unless a recording can go there without harm. */
export function checkOutFile(file: string, { mayReplace }: { mayReplace: boolean }): void {
  if (!/\.([cm]?ts|m?js)$/.test(file)) throw invalid(`${file} is no name for a test. Use one such as save.spec.ts.`);
  const stats = cannotWrite(file, () => statSync(file, { throwIfNoEntry: false }));
  if (stats && !stats.isFile()) throw invalidFile(`${file} is a folder`);
  if (stats && !mayReplace)
    throw invalidFile(`${file} exists already. Choose another name, or replace it with --force.`);
}

/** The file is whole whenever the recorder is stopped. */
export function writeOutFile(file: string, source: string): void {
  const temporary = path.join(path.dirname(file), `.${randomUUID()}.tmp`);
  cannotWrite(file, () => {
    mkdirSync(path.dirname(file), { recursive: true });
    try {
      writeFileSync(temporary, source);
      renameSync(temporary, file);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}

function cannotWrite<T>(file: string, body: () => T): T {
  try {
    return body();
  } catch (error) {
    throw invalidFile(`cannot write ${file}: ${messageOf(error)}`, { cause: error });
  }
}
