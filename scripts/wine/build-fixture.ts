/** Cross-compiles the C fixtures into the cache, each once for a given state of its sources. */
import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ensureBuilt } from './cache.js';
import { run } from './run.js';
import type { Wine } from './wine.js';

interface Recipe {
  output: string;
  /** Folders, each compiled whole, and single files, under `fixtures/`. A folder's subfolders are not included. */
  sources: readonly string[];
  flags: readonly string[];
  libraries: readonly string[];
}

const RECIPES = {
  win32: {
    output: 'form.exe',
    sources: ['win32/'],
    flags: ['-mwindows', '-municode'],
    libraries: ['comctl32', 'comdlg32', 'ole32', 'uuid'],
  },
} satisfies Record<string, Recipe>;

export type FixtureName = keyof typeof RECIPES;

const FIXTURES = fileURLToPath(new URL('../../fixtures/', import.meta.url));
const SOURCE_FILE = /\.(c|h|rc|def|manifest)$/;
const FLAGS = ['-std=gnu2x', '-O1', '-Wall', '-Wextra', '-Werror', '-DUNICODE', '-D_UNICODE', '-DCOBJMACROS'];
const KEY_LENGTH = 12;

/** Resolves to the Linux path of the built program or DLL. */
export async function buildFixture(wine: Wine, name: FixtureName): Promise<string> {
  const recipe: Recipe = RECIPES[name];
  const files = (await Promise.all(recipe.sources.map(listSources))).flat();
  const hash = createHash('sha256').update(JSON.stringify([recipe, FLAGS]));
  for (const file of files) hash.update(await readFile(file));
  const folder = join(wine.home, 'fixtures', `${name}-${hash.digest('hex').slice(0, KEY_LENGTH)}`);
  await ensureBuilt(folder, () => compile(wine, recipe, files, folder));
  return join(folder, recipe.output);
}

async function listSources(source: string): Promise<string[]> {
  const path = join(FIXTURES, source);
  if (!source.endsWith('/')) return [path];
  const names = (await readdir(path)).filter((name) => SOURCE_FILE.test(name));
  return names.sort().map((name) => join(path, name));
}

async function compile(wine: Wine, recipe: Recipe, files: readonly string[], folder: string): Promise<void> {
  const inputs = files.filter((file) => /\.(c|def)$/.test(file));
  const script = files.find((file) => file.endsWith('.rc'));
  if (script) {
    const resources = join(folder, 'resources.o');
    await run(wine.resourceCompiler, ['--codepage=65001', script, resources], { cwd: join(script, '..') });
    inputs.push(resources);
  }
  const libraries = recipe.libraries.map((library) => `-l${library}`);
  const output = ['-o', join(folder, recipe.output)];
  await run(wine.compiler, [
    ...FLAGS,
    ...recipe.flags,
    '-isystem',
    wine.uiaHeaders,
    ...output,
    ...inputs,
    ...libraries,
  ]);
}
