import type { RegistryDriver, RegistryKey, RegistryState, RegistryValue, StateChange } from '@paneproof/model';
import { available, folded, type KeyPath, parseKey, printKey } from './named-keys.js';
import { isSameValue, printValue } from './values.js';

/** How the registry differs from the state. A value's name is the change's `property`. */
export async function diffRegistry(registry: RegistryDriver | undefined, state: RegistryState): Promise<StateChange[]> {
  const changes: StateChange[] = [];
  for (const { path, key } of state.roots)
    for await (const change of differences(available(registry), parseKey(path), key)) changes.push(change);
  return changes;
}

function kindOf({ link }: { link?: boolean }): string {
  return link ? 'link' : 'key';
}

async function* differences(
  registry: RegistryDriver,
  path: KeyPath,
  before: RegistryKey | null,
): AsyncGenerator<StateChange> {
  const target = printKey(path);
  const now = await registry.read(path);
  if (!now || !before) {
    if (now) yield { kind: 'added', target, after: kindOf(now) };
    if (before) yield { kind: 'removed', target, before: kindOf(before) };
    return;
  }
  if (kindOf(before) !== kindOf(now)) {
    yield { kind: 'changed', target, property: 'type', before: kindOf(before), after: kindOf(now) };
  }
  if (before.link || now.link) return;
  yield* valueDifferences(target, before.values, now.values);
  for (const key of before.keys) yield* differences(registry, [...path, key.name], key);
  const known = new Set(before.keys.map(({ name }) => folded(name)));
  for (const name of now.keys) if (!known.has(folded(name))) yield* differences(registry, [...path, name], null);
}

function* valueDifferences(target: string, old: RegistryValue[], now: RegistryValue[]): Generator<StateChange> {
  const place = ({ name }: RegistryValue) => ({ target, property: name || '(Default)' });
  const unmatched = new Map(now.map((value) => [folded(value.name), value]));
  for (const value of old) {
    const found = unmatched.get(folded(value.name));
    unmatched.delete(folded(value.name));
    if (isSameValue(value, found)) continue;
    const before = printValue(value);
    yield found
      ? { kind: 'changed', ...place(value), before, after: printValue(found) }
      : { kind: 'removed', ...place(value), before };
  }
  for (const value of unmatched.values()) yield { kind: 'added', ...place(value), after: printValue(value) };
}
