import { messageOf, type RegistryKey, type RegistryState } from '@paneproof/model';
import { z } from 'zod';
import { Allowance } from '../store/allowance.js';
import { base64, checkUnique, damaged, parse, systemText } from '../store/untrusted.js';
import { folded, isKeyName, parseKey, printKey } from './named-keys.js';

const LARGEST_TYPE = 0xffffffff;

const REGISTRY = z.object({ roots: z.object({ path: z.unknown(), key: z.unknown() }).array() });
/** One level of it, since the depth must be limited on the way down. */
const KEY = z.object({
  link: z.boolean().optional(),
  values: z.object({ name: systemText, type: z.int().min(0).max(LARGEST_TYPE), data: base64 }).array(),
  keys: z.looseObject({ name: systemText }).array(),
});

/** A copy of JSON from elsewhere, if it is sound. Throws `INVALID_FILE` or `LIMIT_EXCEEDED`. */
export function checkRegistryState(json: unknown): RegistryState {
  const allowance = new Allowance();
  const roots = parse(REGISTRY, json, 'registry').roots.map((root) => {
    const path = asKeyPath(root.path);
    return { path, key: root.key === null ? null : checkKey(root.key, path, 0, allowance) };
  });
  checkUnique(
    roots.map(({ path }) => folded(path)),
    'registry.roots',
  );
  return { roots };
}

function asKeyPath(value: unknown): string {
  try {
    return printKey(parseKey(value));
  } catch (error) {
    throw damaged(messageOf(error));
  }
}

function checkKey(json: unknown, path: string, depth: number, allowance: Allowance): RegistryKey {
  const { link, values, keys } = parse(KEY, json, `${path}: key`);
  allowance.take(path, depth);
  if (link) return { link, values: [], keys: [] };
  for (const { data } of values) allowance.take(path, depth, Buffer.byteLength(data, 'base64'));
  for (const named of [values, keys])
    checkUnique(
      named.map(({ name }) => folded(name)),
      path,
    );
  const below = keys.map(({ name, ...inner }) => {
    if (!isKeyName(name)) throw damaged(`${JSON.stringify(name)} in ${path} is not a plain key name`);
    return { name, ...checkKey(inner, `${path}\\${name}`, depth + 1, allowance) };
  });
  return { values, keys: below };
}
