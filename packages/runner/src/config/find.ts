import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { invalid } from '@paneproof/model';
import type { Config, ConfigSource } from './types.js';

const CONFIG_NAMES = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((extension) => `paneproof.config.${extension}`);

/** The config file in a folder, if it has one. */
export function configFileIn(folder: string): string | undefined {
  return CONFIG_NAMES.map((name) => path.join(folder, name)).find(existsSync);
}

/** `config` is a config file, or a folder that may hold one. */
export function findConfig(config = '.', tsconfig: string | undefined, overrides: Config): ConfigSource {
  const place = existing('--config', config);
  const isFolder = statSync(place).isDirectory();
  const configDir = isFolder ? place : path.dirname(place);
  return {
    file: isFolder ? configFileIn(place) : place,
    configDir,
    tsconfig: tsconfig ? existing('--tsconfig', tsconfig) : [path.join(configDir, 'tsconfig.json')].find(existsSync),
    overrides,
  };
}

/** Links are resolved, as they are in the stacks that give a test its location. */
function existing(option: string, file: string): string {
  if (existsSync(file)) return realpathSync(file);
  throw invalid(`${option}: ${path.resolve(file)} does not exist`);
}
