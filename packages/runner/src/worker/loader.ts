/** Loads the user's TypeScript and JavaScript, in ESM and CommonJS projects alike. */

import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { isRecord } from '@paneproof/model';
import { register as registerForImport } from 'tsx/esm/api';
import { withPlaceOfSyntaxError } from './syntax.js';

const require = createRequire(import.meta.url);
const OWN_ENTRIES = ['paneproof', 'paneproof/test'];

export function startLoader(tsconfig: string | undefined): void {
  // In a CommonJS project tsx would compile a second copy of our entries, which knows nothing of this run. It leaves
  // alone what `require` has already seen.
  for (const entry of OWN_ENTRIES) require(entry);

  // Its `require` side takes the tsconfig only from the environment, which the apps under test must not inherit.
  const inherited = process.env.TSX_TSCONFIG_PATH;
  if (tsconfig) process.env.TSX_TSCONFIG_PATH = tsconfig;
  (require('tsx/cjs/api') as typeof import('tsx/cjs/api')).register();
  registerForImport({ tsconfig });
  if (inherited === undefined) delete process.env.TSX_TSCONFIG_PATH;
  else process.env.TSX_TSCONFIG_PATH = inherited;
}

export function loadModule(file: string): Promise<Record<string, unknown>> {
  return import(pathToFileURL(file).href).catch((error: unknown) => {
    throw withPlaceOfSyntaxError(error, file);
  });
}

export async function loadDefault(file: string): Promise<unknown> {
  const exported = (await loadModule(file)).default;
  // Compiled to CommonJS, a default export is one level further down.
  return isRecord(exported) && exported.__esModule ? exported.default : exported;
}
