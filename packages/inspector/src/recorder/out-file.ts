import { mkdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { invalid, invalidFile, messageOf } from '@paneproof/model';
import { writeWhole } from '@paneproof/state';

/** Throws unless a recording can go there without harm. */
export function checkOutFile(file: string, { mayReplace }: { mayReplace: boolean }): void {
  if (!/\.([cm]?ts|m?js)$/.test(file)) throw invalid(`${file} is no name for a test. Use one such as save.spec.ts.`);
  const stats = orCannotWrite(file, () => statSync(file, { throwIfNoEntry: false }));
  if (stats && !stats.isFile()) throw invalidFile(`${file} is a folder`);
  if (stats && !mayReplace)
    throw invalidFile(`${file} exists already. Choose another name, or replace it with --force.`);
}

/** The file is whole whenever the recorder is stopped. */
export function writeOutFile(file: string, source: string): void {
  orCannotWrite(file, () => {
    mkdirSync(path.dirname(file), { recursive: true });
    writeWhole(file, source);
  });
}

function orCannotWrite<T>(file: string, body: () => T): T {
  try {
    return body();
  } catch (error) {
    throw invalidFile(`cannot write ${file}: ${messageOf(error)}`, { cause: error });
  }
}
