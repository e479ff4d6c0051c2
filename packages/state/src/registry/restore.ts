import {
  invalid,
  type RegistryDriver,
  type RegistryKey,
  type RegistryRoot,
  type RegistryState,
} from '@paneproof/model';
import { Attempts, type PreparedRestore } from '../store/prepared-restore.js';
import { diffRegistry } from './diff.js';
import {
  available,
  folded,
  holds,
  type KeyPath,
  parseKey,
  parseKeys,
  printKey,
  refuseLinkAbove,
} from './named-keys.js';
import { isSameValue } from './values.js';

/** Checks a restore of `namedKeys`, and writes nothing. Each must have been captured, or lie below a key that was. */
export async function prepareRegistryRestore(
  registry: RegistryDriver | undefined,
  state: RegistryState | undefined,
  namedKeys: readonly string[],
): Promise<PreparedRestore> {
  const { checkRegistryState } = await import('./check.js');
  const { roots } = checkRegistryState(state ?? { roots: [] });
  const chosen: RegistryRoot[] = [];
  for (const path of parseKeys(namedKeys)) {
    await refuseLinkAbove(available(registry), path);
    chosen.push({ path: printKey(path), key: capturedAt(roots, path) });
  }
  return {
    diff: () => diffRegistry(registry, { roots: chosen }),
    async run(signal) {
      const attempts = new Attempts(signal);
      for (const { path, key } of chosen) {
        await attempts.attempt(path, async () => {
          // The app has run on since the check.
          await refuseLinkAbove(available(registry), parseKey(path));
          await restoreKey(available(registry), parseKey(path), key, attempts);
        });
      }
      attempts.throwIfAnyFailed();
    },
  };
}

function capturedAt(roots: readonly RegistryRoot[], path: KeyPath): RegistryKey | null {
  const root = roots.find((each) => holds(parseKey(each.path), path));
  if (!root) {
    const held = roots.map((each) => each.path).join(', ') || 'no registry keys';
    throw invalid(`${printKey(path)} was not captured. The state holds ${held}.`);
  }
  let key = root.key;
  for (const step of path.slice(parseKey(root.path).length)) {
    if (key?.link) throw invalid(`${printKey(path)} was not captured: it is behind a link`);
    key = key?.keys.find(({ name }) => folded(name) === folded(step)) ?? null;
  }
  return key;
}

/** Fixes only what differs, so a run that was killed is finished by the next. */
async function restoreKey(registry: RegistryDriver, path: KeyPath, wanted: RegistryKey | null, attempts: Attempts) {
  let now = await registry.read(path);
  if (wanted?.link) {
    if (now?.link) return;
    throw new Error('a registry link cannot be made again');
  }
  if (now?.link) {
    await registry.deleteKey(path);
    now = undefined;
  }
  if (wanted && !now) await registry.createKey(path);

  const below = new Map<string, [string, RegistryKey | null]>();
  for (const name of now?.keys ?? []) below.set(folded(name), [name, null]);
  for (const key of wanted?.keys ?? []) below.set(folded(key.name), [key.name, key]);
  for (const [name, key] of below.values()) {
    await attempts.attempt(printKey([...path, name]), () => restoreKey(registry, [...path, name], key, attempts));
  }
  if (!wanted) {
    if (now) await registry.deleteKey(path);
    return;
  }

  const found = new Map(now?.values.map((value) => [folded(value.name), value]));
  const kept = new Set(wanted.values.map(({ name }) => folded(name)));
  for (const [name, value] of found) if (!kept.has(name)) await registry.deleteValue(path, value.name);
  for (const value of wanted.values) {
    if (!isSameValue(value, found.get(folded(value.name)))) await registry.setValue(path, value);
  }
}
