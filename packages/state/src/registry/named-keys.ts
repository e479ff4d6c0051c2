/** Which keys a caller may name, and how their names compare. */
import { invalid, type RegistryDriver, unsupported } from '@paneproof/model';

/** The names that lead down from HKEY_CURRENT_USER. */
export type KeyPath = readonly string[];

/** As reg.exe, PowerShell and the Registry Editor's address bar write it. */
const HIVE = /^(?:Computer\\)?(?:HKCU:?|HKEY_CURRENT_USER)(?:\\|$)/i;
const LONGEST_KEY_NAME = 255;
/** Windows' own link, to the user's second hive. */
const CLASSES: KeyPath = ['Software', 'Classes'];

export function printKey(key: KeyPath): string {
  return ['HKCU', ...key].join('\\');
}

/** The registry ignores letter case, one character at a time: to it, ß is not SS. */
export function folded(name: string): string {
  return name.replace(/[\s\S]/g, (letter) => (letter.toUpperCase().length === 1 ? letter.toUpperCase() : letter));
}

export function isKeyName(name: string): boolean {
  return name !== '' && name.length <= LONGEST_KEY_NAME && !name.includes('\\') && !name.includes('\0');
}

/** Whether `inner` is `outer` or lies below it. */
export function holds(outer: KeyPath, inner: KeyPath): boolean {
  return outer.length <= inner.length && outer.every((name, at) => folded(name) === folded(inner[at] ?? ''));
}

export function parseKey(text: unknown): KeyPath {
  const refuse = (problem: string): never => {
    const advice = 'Name a key such as HKCU\\Software\\Maker\\App.';
    throw invalid(`the registry key ${String(text)} ${problem}. ${advice}`);
  };
  if (typeof text !== 'string' || !HIVE.test(text)) return refuse('is not under HKCU');
  const below = text.replace(HIVE, '').replace(/\\$/, '');
  if (below === '') refuse("is all of the user's settings");
  const key = below.split('\\');
  return key.every(isKeyName) ? key : refuse('has an empty or impossible name in it');
}

/** The named keys, without those that another of them holds. */
export function parseKeys(names: readonly string[]): KeyPath[] {
  if (!Array.isArray(names)) throw invalid('registry must be a list of keys');
  const keys: KeyPath[] = [];
  for (const key of names.map(parseKey).sort((first, second) => first.length - second.length)) {
    if (!keys.some((outer) => holds(outer, key))) keys.push(key);
  }
  return keys;
}

export function available(registry: RegistryDriver | undefined): RegistryDriver {
  if (registry) return registry;
  throw unsupported('only Windows has a registry. Name the settings files in `files`.');
}

/** A link above the key could lead anywhere, even into another hive. */
export async function refuseLinkAbove(registry: RegistryDriver, key: KeyPath): Promise<void> {
  for (let length = 1; length < key.length; length++) {
    const above = key.slice(0, length);
    if (holds(above, CLASSES) || !(await registry.read(above))?.link) continue;
    throw invalid(`${printKey(above)} is a link, and no link is followed`);
  }
}
