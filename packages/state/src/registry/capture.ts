import { invalid, type RegistryDriver, type RegistryKey, type RegistryState } from '@paneproof/model';
import { Allowance } from '../store/allowance.js';
import { available, type KeyPath, parseKeys, printKey, refuseLinkAbove } from './named-keys.js';

/** Reads the named keys under HKCU, with their values and subkeys, into plain JSON. A key need not exist. */
export async function captureRegistry(
  registry: RegistryDriver | undefined,
  keys: readonly string[],
): Promise<RegistryState> {
  const allowance = new Allowance();
  const roots: RegistryState['roots'] = [];
  for (const path of parseKeys(keys)) {
    await refuseLinkAbove(available(registry), path);
    const key = (await captureKey(available(registry), path, 0, allowance)) ?? null;
    if (key?.link) throw invalid(`${printKey(path)} is a link, and no link is followed`);
    roots.push({ path: printKey(path), key });
  }
  return { roots };
}

async function captureKey(
  registry: RegistryDriver,
  path: KeyPath,
  depth: number,
  allowance: Allowance,
): Promise<RegistryKey | undefined> {
  const found = await registry.read(path);
  if (!found) return undefined;
  allowance.take(printKey(path), depth);
  if (found.link) return { link: true, values: [], keys: [] };
  for (const { data } of found.values) allowance.take(printKey(path), depth, Buffer.byteLength(data, 'base64'));
  const keys: RegistryKey['keys'] = [];
  for (const name of found.keys) {
    const key = await captureKey(registry, [...path, name], depth + 1, allowance);
    if (key) keys.push({ name, ...key });
  }
  return { values: found.values, keys };
}
