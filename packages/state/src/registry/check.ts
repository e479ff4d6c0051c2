import { messageOf, type RegistryKey, type RegistryState, type RegistryValue } from '@paneproof/model';
import { Allowance } from '../store/allowance.js';
import { asBase64, asList, asRecord, asText, asWholeNumber, checkUnique, damaged } from '../store/untrusted.js';
import { folded, isKeyName, parseKey, printKey } from './named-keys.js';

const LARGEST_TYPE = 0xffffffff;

/** A copy of JSON from elsewhere, if it is sound. Throws `INVALID_FILE` or `LIMIT_EXCEEDED`. */
export function checkRegistryState(json: unknown): RegistryState {
  const allowance = new Allowance();
  const roots = asList(asRecord(json, 'registry').roots, 'registry.roots').map((each) => {
    const root = asRecord(each, 'an item of registry.roots');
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
  const key = asRecord(json, path);
  allowance.take(path, depth);
  if (key.link === true) return { link: true, values: [], keys: [] };
  const values = asList(key.values, `the values of ${path}`).map((each) => checkValue(each, path));
  for (const { data } of values) allowance.take(path, depth, Buffer.byteLength(data, 'base64'));
  const keys = asList(key.keys, `the subkeys of ${path}`).map((each) => {
    const name = asText(asRecord(each, `a subkey of ${path}`).name, `a name in ${path}`);
    if (!isKeyName(name)) throw damaged(`${JSON.stringify(name)} in ${path} is not a plain key name`);
    return { name, ...checkKey(each, `${path}\\${name}`, depth + 1, allowance) };
  });
  for (const named of [values, keys]) {
    const names = named.map(({ name }) => folded(name));
    checkUnique(names, path);
  }
  return { values, keys };
}

function checkValue(json: unknown, path: string): RegistryValue {
  const value = asRecord(json, `a value of ${path}`);
  const name = asText(value.name, `the name of a value of ${path}`);
  const what = `${JSON.stringify(name)} in ${path}`;
  const type = asWholeNumber(value.type, LARGEST_TYPE, `the type of ${what}`);
  return { name, type, data: asBase64(value.data, `the data of ${what}`) };
}
