import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const FIXTURES = fileURLToPath(new URL('../../fixtures/', import.meta.url));
const KEY_LENGTH = 12;

/** The paths of single files under `fixtures/`, and of the matching files in its folders, which end in a slash. */
export async function listSources(sources: readonly string[], pattern: RegExp): Promise<string[]> {
  const list = async (source: string): Promise<string[]> => {
    const path = join(FIXTURES, source);
    if (!source.endsWith('/')) return [path];
    const names = (await readdir(path)).filter((name) => pattern.test(name));
    return names.sort().map((name) => join(path, name));
  };
  return (await Promise.all(sources.map(list))).flat();
}

/** Changes whenever a build of these files with these settings would. */
export async function keyOfSources(files: readonly string[], settings: unknown): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify(settings));
  for (const file of files) hash.update(await readFile(file));
  return hash.digest('hex').slice(0, KEY_LENGTH);
}
